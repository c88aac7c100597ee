"""The 108 cards.

Identical cards share a number, their kind: `colour * 13 + face`, with 52 and 53 for the two wilds.
"""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.native import i64, mypyc_attr, vec
from engine.pack import Pack

SKIP: Final = 10
REVERSE: Final = 11
DRAW_TWO: Final = 12
WILD: Final = 52
WILD_FOUR: Final = 53
NO_CARD: Final = -1

WILDS: Final = 0x30000000000000
ZEROS: Final = 0x8004002001
NUMBERS: Final = 0x1FF8FFC7FE3FF
COLOUR_WORDS: Final = ("red", "yellow", "green", "blue")
FACE_NAMES: Final = (*"0123456789", "skip", "rev", "+2")

PACK: Final = Pack(
    [colour + face for colour in "rygb" for face in FACE_NAMES] + ["wild", "wild4"],
    sorted([*range(WILD), *[card for card in range(WILD) if card % 13], *[WILD, WILD_FOUR] * 4]),
    "rygb",
)
_FACES: Final = bytes([*range(13)] * 4 + [WILD, WILD_FOUR])


def face(card: i64) -> i64:
    """A card's number or symbol. For a wild, it is the card itself."""
    return _FACES[card]


def of_colour(colour: i64) -> i64:
    reds: i64 = 0x1FFF
    return reds << colour * 13


def of_face(wanted: i64) -> i64:
    zeros: i64 = ZEROS
    return bits.only(wanted) if wanted >= WILD else zeros << wanted


def followers(top: i64, colour: i64) -> i64:
    """The kinds that may be played on `top` while `colour` is in play."""
    return _FOLLOWERS[top * 4 + colour]


_FOLLOWERS: Final = vec[i64](
    [
        of_colour(colour) | of_face(face(top)) | WILDS
        for top in range(WILD_FOUR + 1)
        for colour in range(4)
    ]
)


def cards_owed_for(card: i64) -> i64:
    if card == WILD_FOUR:
        return 4
    return 2 if face(card) == DRAW_TWO else 0


def card_points(card: i64) -> i64:
    if card >= WILD:
        return 50
    return i64(20) if face(card) >= SKIP else face(card)


_POINTS: Final = vec[i64]([card_points(card) for card in range(WILD_FOUR + 1)])


@mypyc_attr(acyclic=True, free_list_len=1)
class Holding:
    """One seat's cards, as four bit sets: the kinds held at least once, twice, three and four
    times.
    """

    def __init__(self) -> None:
        self.kinds: i64 = 0
        self.size: i64 = 0
        self._twice: i64 = 0
        self._thrice: i64 = 0
        self._four_times: i64 = 0

    def copy(self) -> Holding:
        twin = Holding()
        twin.kinds, twin.size = self.kinds, self.size
        twin._twice, twin._thrice, twin._four_times = self._twice, self._thrice, self._four_times
        return twin

    def add(self, card: i64) -> None:
        bit = bits.only(card)
        self._four_times |= self._thrice & bit
        self._thrice |= self._twice & bit
        self._twice |= self.kinds & bit
        self.kinds |= bit
        self.size += 1

    def remove(self, card: i64) -> None:
        others = ~bits.only(card)
        self.kinds &= self._twice | others
        self._twice &= self._thrice | others
        self._thrice &= self._four_times | others
        self._four_times &= others
        self.size -= 1

    def cards(self) -> list[int]:
        layers = [self.kinds, self._twice, self._thrice, self._four_times]
        return sorted([card for layer in layers for card in bits.members(layer)])

    def count_colour(self, colour: i64) -> i64:
        # Only wilds come more than twice.
        shift = colour * 13
        return bits.size((self.kinds >> shift & 0x1FFF) | (self._twice >> shift & 0x1FFF) << 13)

    def points(self) -> i64:
        rare = _points(self._thrice) + _points(self._four_times)
        return _points(self.kinds) + _points(self._twice) + rare


def holding_of(cards: vec[i64]) -> Holding:
    holding = Holding()
    for card in cards:
        holding.add(card)
    return holding


def _points(kinds: i64) -> i64:
    total: i64 = 0
    while kinds:
        total += _POINTS[bits.lowest(kinds)]
        kinds &= kinds - 1
    return total
