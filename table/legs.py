"""Commands with which a tournament runs a table of Hold'em. No message of a client leads here."""

from collections.abc import Sequence

from engine.legs import read_leg
from table import events
from table.draft import Draft
from table.state import Status


def set_opening(draft: Draft, stacks: Sequence[int], button: int | None = None) -> None:
    """The table will start from these chips. A seat with none is not dealt in.

    Call it in the transaction that opens the room, so that it is shown before any seed is given.
    """
    if draft.table.status != Status.WAITING:
        raise ValueError("The opening must be set before the players have sat down.")
    _set(draft, {"hand": 1, "stacks": list(stacks), "button": button})


def set_blinds(draft: Draft, blind: int, ante: int = 0) -> None:
    """From the next hand on, this is the big blind. Asking twice changes nothing."""
    table = draft.table
    latest = {**table.terms.rules, **(table.legs[-1] if table.legs else {})}
    if not table.ending and (latest["blind"], latest["ante"]) != (blind, ante):
        _set(draft, {**table.next_leg(), "hand": table.next_hand, "blind": blind, "ante": ante})


def call_last_hand(draft: Draft) -> None:
    """Ends the match as soon as no hand is in play. An undealt table plays one hand first."""
    if not (draft.table.ending or draft.table.is_last_hand):
        draft.add(events.LastHandCalled())


def _set(draft: Draft, leg: events.LegFields) -> None:
    terms = draft.table.terms
    read_leg(leg, terms.game, terms.rules, terms.seats)
    draft.change_terms({"rated": False})
    draft.add(events.LegSet(leg))
