"""The notation of one action, such as `p3 cbr 200` or `d db Jc3d5c`."""

from typing import Final, NamedTuple

from engine.errors import MalformedError, quoted
from engine.pack import STANDARD_PACK
from lab.phh.amounts import Amount, parse_amount

MAX_PLAYERS: Final = 23
"""The most that one pack can deal to: 23 pairs of hole cards, and the board."""

_SEATS: Final = {f"p{seat + 1}": seat for seat in range(MAX_PLAYERS)}
_CARDS: Final = {name.lower(): card for card, name in enumerate(STANDARD_PACK.names)}


class Action(NamedTuple):
    verb: str
    """`dh`, `db`, `f`, `cc`, `cbr`, `sm` for a show, `muck`, or nothing for a bare remark."""
    seat: int = 0
    amount: Amount = 0
    cards: tuple[int | None, ...] = ()
    """None stands for an unknown card. A show with no cards shows the cards that were dealt."""


REMARK: Final = Action("")
# Most actions are one of these, so they are looked up before anything is parsed.
_PLAIN: Final = {
    f"{player} {verb}": Action(verb, seat)
    for player, seat in _SEATS.items()
    for verb in ("f", "cc")
}


def parse_action(text: object) -> Action:
    if not isinstance(text, str):
        raise MalformedError("An action must be text.")
    return _PLAIN.get(text) or _parse_words(text.partition("#")[0].lower().split())


def _parse_words(words: list[str]) -> Action:
    match words:
        case ["d", "dh", player, *cards] if cards:
            return Action("dh", _seat(player), 0, _cards(cards))
        case ["d", "db", *cards] if cards:
            return Action("db", 0, 0, _cards(cards))
        case [player, "cbr", amount]:
            return Action("cbr", _seat(player), parse_amount(amount))
        case [player, "f" | "cc" as verb]:
            return Action(verb, _seat(player))
        case [player, "sm"]:
            return Action("muck", _seat(player))
        case [player, "sm", *cards]:
            return Action("sm", _seat(player), 0, () if cards == ["-"] else _cards(cards))
        case []:
            return REMARK
    raise MalformedError(
        "Unknown action. Actions look like: d dh p1 AsKd, d db 2c3d4h, p1 f, p1 cc, p1 cbr 300, "
        "p1 sm AsKd."
    )


def _seat(player: str) -> int:
    if player not in _SEATS:
        raise MalformedError(f"Unknown player {quoted(player)}. Players are p1, p2 and so on.")
    return _SEATS[player]


def _cards(words: list[str]) -> tuple[int | None, ...]:
    text = "".join(words).replace("10", "t")
    cards = []
    for start in range(0, len(text), 2):
        name = text[start : start + 2]
        card = _CARDS.get(name)
        if card is None and not (len(name) == 2 and "?" in name):
            raise MalformedError(f"Unknown card {quoted(name.capitalize())}.")
        cards.append(card)
    return tuple(cards)
