"""Rule options: what a game offers, how they are checked, and how they are put in words."""

from __future__ import annotations

import json
from typing import Final

from engine.errors import MalformedError, quoted
from engine.shapes import as_object, whole_if_it_is

RuleValue = bool | int | str | None
Rules = dict[str, RuleValue]
MOST_HANDS: Final = 1000


def spell(value: RuleValue) -> str:
    """A value as it is written in a ruleset's name or a form."""
    return value if isinstance(value, str) else json.dumps(value)


def unspell(text: str) -> object:
    try:
        return json.loads(text.lower())
    except (ValueError, RecursionError):
        return text


class Option:
    """One rule that a table may choose. `choices` pairs each value with its meaning in words.

    >>> draw = Option("draw", "Drawing", 1, [(1, "Draw one card"), (3, "Draw three cards")])
    >>> check_rules([draw], {})
    {'draw': 1}
    >>> ruleset_name(check_rules([draw], {"draw": 3})), draw.describe(3)
    ('draw=3', 'Draw three cards')
    """

    def __init__(
        self, name: str, title: str, default: RuleValue, choices: list[tuple[RuleValue, str]]
    ) -> None:
        self.name = name
        self.title = title
        self.default = default
        self.choices = choices
        self.changes_play = True

    def check(self, value: object) -> RuleValue:
        value = value.strip().lower() if isinstance(value, str) else whole_if_it_is(value)
        for choice, _ in self.choices:
            # Compare the types too, because in Python `True == 1`.
            if type(choice) is type(value) and choice == value:
                return choice
        raise MalformedError(f"The rule {self.name} is {self.allowed()}, not {quoted(value)}.")

    def allowed(self) -> str:
        return " or ".join([spell(choice) for choice, _ in self.choices])

    def describe(self, value: RuleValue) -> str:
        return dict(self.choices)[value]


class Switch(Option):
    """An on-or-off rule that is off by default. It is described only when it is on."""

    def __init__(self, name: str, words: str, changes_play: bool = True) -> None:
        super().__init__(name, words, False, [(False, ""), (True, words)])
        self.changes_play = changes_play


class Target(Option):
    """The score that ends a match, or None for an open-ended run."""

    def __init__(self, default: int, highest: int, suggested: list[int]) -> None:
        values: list[RuleValue] = [1, *suggested, None]
        super().__init__("target", "Length", default, [(v, _target_words(v)) for v in values])
        self.highest = highest

    def check(self, value: object) -> RuleValue:
        value = whole_if_it_is(value)
        if isinstance(value, int) and not isinstance(value, bool) and 1 <= value <= self.highest:
            return value
        return super().check(value)

    def allowed(self) -> str:
        return f"from 1 to {self.highest}, or null"

    def describe(self, value: RuleValue) -> str:
        return _target_words(value)


class Hands(Option):
    """The number of hands after which a match ends, if nobody has won it sooner."""

    def __init__(self, suggested: list[int]) -> None:
        super().__init__("hands", "Number of hands", None, [])
        values: list[RuleValue] = [None, *suggested]
        self.choices = [(value, self.describe(value)) for value in values]

    def check(self, value: object) -> RuleValue:
        value = whole_if_it_is(value)
        return value if type(value) is int and 1 <= value <= MOST_HANDS else super().check(value)

    def allowed(self) -> str:
        return f"from 1 to {MOST_HANDS}, or null"

    def describe(self, value: RuleValue) -> str:
        return f"End after {hands_in_words(value)}" if value else "No limit"


def hands_in_words(count: RuleValue) -> str:
    return "one hand" if count == 1 else f"{count} hands"


def _target_words(target: RuleValue) -> str:
    if target is None:
        return "Open-ended: stop when you like"
    return "One hand" if target == 1 else f"To {target} points"


def check_rules(options: list[Option], given: object) -> Rules:
    """Every rule's value, with the defaults filled in."""
    known = {option.name: option for option in options}
    rules = {option.name: option.default for option in options}
    for name, value in as_object(given, "The rules").items():
        option = known.get(name.strip().lower())
        if option is None:
            raise MalformedError(f"Unknown rule {quoted(name)}. The rules are {', '.join(known)}.")
        rules[option.name] = option.check(value)
    return rules


def ruleset_name(changed: Rules) -> str:
    parts = [
        name if changed[name] is True else f"{name}={spell(changed[name])}"
        for name in sorted(changed)
    ]
    return "+".join(parts) or "standard"


def parse_ruleset(name: str) -> dict[str, object]:
    """The rules in a ruleset's name. A query string turns `+` into a space, so either will do."""
    parts = [part.partition("=") for part in name.lower().replace("+", " ").split()]
    return {rule: unspell(value or "true") for rule, _, value in parts if rule != "standard"}
