"""The rules that a table of Hold'em may choose."""

from __future__ import annotations

from typing import Final, cast

from engine.rules import Hands, Option, RuleValue
from engine.shapes import whole_if_it_is


class Count(Option):
    """A whole number from `step` to `highest`, in steps. `words` puts one in a sentence."""

    def __init__(
        self,
        name: str,
        title: str,
        default: int,
        suggested: list[int],
        highest: int,
        step: int = 1,
    ) -> None:
        super().__init__(name, title, default, [])
        self.highest = highest
        self.step = step
        self.choices = [(value, self.words(value)) for value in suggested]

    def words(self, value: int) -> str:
        raise NotImplementedError

    def check(self, value: object) -> RuleValue:
        value = whole_if_it_is(value)
        if type(value) is int and self.step <= value <= self.highest and value % self.step == 0:
            return value
        return super().check(value)

    def allowed(self) -> str:
        kind = "an even" if self.step == 2 else "a whole"
        return f"{kind} number from {self.step} to {self.highest}"

    def describe(self, value: RuleValue) -> str:
        return self.words(cast(int, value))


class Stack(Count):
    def words(self, value: int) -> str:
        return "One chip each" if value == 1 else f"{value:,} chips each"


class Blind(Count):
    def words(self, value: int) -> str:
        return f"Blinds of {value // 2:,} and {value:,} to start"


class Level(Count):
    def words(self, value: int) -> str:
        period = "hand" if value == 1 else f"{value:,} hands"
        return f"In a freeze-out, blinds double every {period}"

    def check(self, value: object) -> RuleValue:
        return None if value is None else super().check(value)

    def allowed(self) -> str:
        return f"{super().allowed()}, or null"

    def describe(self, value: RuleValue) -> str:
        return "The blinds never double" if value is None else super().describe(value)


class Ante(Count):
    def words(self, value: int) -> str:
        return f"An ante of {value:,} from everybody" if value else "No ante"

    def allowed(self) -> str:
        return f"a whole number from 0 to {self.highest}"


OPTIONS: Final = [
    Option(
        "freeze-out",
        "Length",
        True,
        [(True, "Until one player has all the chips"), (False, "Open-ended: stop when you like")],
    ),
    Stack("stack", "Chips", 1500, [200, 500, 1500, 5000], highest=1_000_000_000),
    Blind("blind", "Blinds", 20, [10, 20, 50, 100], highest=1_000_000_000, step=2),
    Level("level", "Pace", 10, [3, 5, 10, 20], highest=1_000_000),
    Ante("ante", "Ante", 0, [0, 1, 2, 5, 10], highest=1_000_000_000),
    Hands([5, 10, 20, 50, 100]),
]
