"""Replays a hand history to its result, and notes whatever its reader should know."""

from collections import deque
from decimal import Decimal
from typing import NamedTuple

from engine.errors import IllegalError
from engine.shapes import as_object
from lab.phh.actions import MAX_PLAYERS
from lab.phh.amounts import MAX_AMOUNT, NOISE, Amount, from_chips
from lab.phh.history import History, read_history
from lab.phh.lenient import LenientPlayback
from lab.phh.strict import Playback

__all__ = ["Outcome", "Playback", "finishing_stacks", "outcome_of", "play", "replay_hand"]


class Outcome(NamedTuple):
    """Lists are in the file's player order and money."""

    stacks: list[Amount | None]
    """None for a stack that was not known. In an unfinished hand, the chips not yet bet."""
    net: list[Amount]
    notes: list[str]
    unfinished: bool


def replay_hand(fields: object) -> Outcome:
    return outcome_of(play(read_history(fields)), fields)


def finishing_stacks(fields: object) -> list[Amount | None]:
    """In the file's player order and money. A hand that stops early has none, and raises."""
    playback = play(read_history(fields))
    if playback.unfinished:
        raise IllegalError(playback.unfinished)
    return _stacks(playback)


def play(history: History) -> Playback:
    """The hand played to its end: by our rules, or if they refuse it, by pokerkit's."""
    strict = Playback(history)
    try:
        deque(strict.positions(), maxlen=0)
    except IllegalError as refusal:
        return _play_leniently(strict, refusal)
    return strict


def outcome_of(playback: Playback, fields: object) -> Outcome:
    history, stacks = playback.history, _stacks(playback)
    notes = [*history.notes, *playback.notes()]
    claimed = as_object(fields, "A hand").get("finishing_stacks")
    if claimed is not None and not _agree(stacks, claimed):
        is_readable = isinstance(claimed, list) and all(map(_is_amount, claimed))
        given = f" ({', '.join(map(str, claimed))[:300]})" if is_readable else ""
        notes.append(f"The file's own finishing_stacks{given} differ from what its actions give.")
    net = [from_chips(chips, history.scale) for chips in playback.hand.gains()]
    return Outcome(stacks, net, notes, playback.unfinished is not None)


def _play_leniently(strict: Playback, refusal: IllegalError) -> Playback:
    lenient = LenientPlayback(strict.history)
    try:
        deque(lenient.positions(), maxlen=0)
    except IllegalError:
        # Report the strict rules' error, unless the lenient ones got further without guessing. An
        # error after a guessed fold is probably caused by the guess.
        if lenient.taken > strict.taken and not lenient.has_guessed_a_fold:
            raise
        raise refusal from None
    lenient.refusal = str(refusal)
    return lenient


def _stacks(playback: Playback) -> list[Amount | None]:
    history = playback.history
    return [
        None if is_unknown else from_chips(chips, history.scale)
        for chips, is_unknown in zip(playback.hand.stacks(), history.unknown_stacks, strict=True)
    ]


def _agree(stacks: list[Amount | None], claimed: object) -> bool:
    if not isinstance(claimed, list) or len(claimed) != len(stacks):
        return False
    return all(
        ours is None or (_is_amount(theirs) and ours - NOISE <= theirs <= ours + NOISE)
        for ours, theirs in zip(stacks, claimed, strict=True)
    )


def _is_amount(value: object) -> bool:
    if isinstance(value, Decimal):
        return not value.is_nan()
    return isinstance(value, int) and abs(value) <= MAX_PLAYERS * MAX_AMOUNT
