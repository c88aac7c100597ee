"""A pack of cards, and the standard one of 52."""

from __future__ import annotations

from typing import Final

from engine.errors import MalformedError, quoted
from engine.native import i64, vec
from engine.shapes import as_word


class Pack:
    """A pack of cards. A card is an integer: its index in `names`.

    `cards` lists the whole pack, with any duplicates, in the order from which the fair deal
    shuffles it.

    >>> STANDARD_PACK.parse_card("10H")
    38
    >>> STANDARD_PACK.spell([0, 38])
    ['Ac', 'Th']
    """

    def __init__(self, names: list[str], cards: list[int], suits: str) -> None:
        self.names = names
        self.cards = cards
        self.in_order = vec[i64](cards)
        self.suits = suits
        self._by_name = {name.lower(): card for card, name in enumerate(names)}

    def parse_card(self, value: object) -> int:
        card = self._by_name.get(as_word(value, "A card").replace("10", "t"))
        if card is None:
            raise MalformedError(f"Unknown card {quoted(value)}.")
        return card

    def parse_suit(self, value: object) -> int:
        letter = as_word(value, "A suit or colour")
        if len(letter) != 1 or letter not in self.suits:
            raise MalformedError(f"Expected one of {', '.join(self.suits)}, not {quoted(value)}.")
        return self.suits.index(letter)

    def spell(self, cards: list[int]) -> list[str]:
        return [self.names[card] for card in cards]


STANDARD_PACK: Final = Pack(
    [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"], list(range(52)), "cdhs"
)
"""A card is `rank * 4 + suit`."""
