"""A puzzle as it is stored: how to reach its position, and the figures that answer it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from engine.catalog import find_game
from engine.fairdeal import Deal
from engine.game import Game
from engine.match import Match, start_match
from engine.shapes import Json
from lab.puzzles.games import KINDS
from lab.puzzles.judging import Solution
from lab.puzzles.position import Position


class Row(NamedTuple):
    """A `judging.Figure`, spelled and rounded."""

    move: str
    gain: float
    wins: float
    error: float
    is_right: int


@dataclass
class Puzzle:
    """Its seeds give away the hidden cards, so show only `question` and `explanation`."""

    game: str
    id: str
    engine: int
    rules: Json
    seats: int
    master: str
    actions: str
    """This hand's so far, as in "0 play 7s,1 draw"."""
    tempting: str
    figures: list[Row]
    later_hand: Json = field(default_factory=dict)
    """For a position from somebody's match: its hand's `seeds`, `number`, `scores` and `dealer`."""

    def __post_init__(self) -> None:
        self.figures = [Row(*row) for row in self.figures]

    @classmethod
    def at(cls, match: Match, name: str, solution: Solution) -> Self:
        game, spell = match.game, match.game.format_move
        is_plain = match.number == 1 and not match.deal.seeds
        later_hand = {
            "seeds": match.deal.seeds,
            "number": match.number,
            "scores": match.scores,
            "dealer": match.hand.dealer(),
        }
        return cls(
            game.name,
            name,
            game.engine_version,
            game.changed_rules(match.rules),
            len(match.scores),
            match.deal.master,
            spell_actions(match),
            spell(solution.tempting),
            [
                Row(spell(move), round(gain, 1), round(wins, 3), round(error, 2), int(is_right))
                for move, gain, wins, error, is_right in solution.figures
            ],
            {} if is_plain else later_hand,
        )

    @property
    def rule_book(self) -> Game:
        return find_game(self.game, self.engine)

    @cached_property
    def match(self) -> Match:
        """The position. Copy it before making a move."""
        match = self._deal()
        for action in filter(None, self.actions.split(",")):
            seat, _, move = action.partition(" ")
            match.play(int(seat), match.game.parse_move(move))
        return match

    def position(self) -> Position:
        hand = self.match.hand
        return KINDS[self.game].position(self.rule_book, hand.view(hand.turn))

    def question(self) -> Json:
        """What the seat on turn can see. The match's score is no part of a puzzle."""
        match, seat = self.match, self.match.hand.turn
        return {
            "seat": seat,
            "seats": self.seats,
            "rules": self.rules,
            "view": match.view(seat) | {"number": 1, "scores": [0] * self.seats},
            "legal": match.legal(seat),
        }

    def counts_as(self, text: str) -> str:
        """The move in `figures` that this one stands for. A move that is not legal is refused."""
        game = self.rule_book
        move = game.parse_move(text)
        self.match.copy().play(self.match.hand.turn, move)
        return game.format_move(self.position().standing_for(move))

    def is_right(self, counted_as: str) -> bool:
        return any(row.is_right for row in self.figures if row.move == counted_as)

    def explanation(self) -> Json:
        position, parse = self.position(), self.rule_book.parse_move
        best, tempting = parse(self.figures[0].move), parse(self.tempting)
        # Rounded once, so that the sentence and the page's table give the same percentage.
        rows = [row._replace(wins=round(row.wins, 2)) for row in self.figures]
        wins = {parse(row.move): row.wins for row in rows}
        return {
            "best": self.figures[0].move,
            "tempting": self.tempting,
            "theme": position.theme(best, tempting),
            "reason": position.reason(best, tempting, wins),
            "unit": position.unit,
            "assumptions": position.assumptions,
            "figures": [
                {"move": move, "gain": gain, "wins": won, "error": error, "right": bool(is_right)}
                for move, gain, won, error, is_right in rows
            ],
        }

    def _deal(self) -> Match:
        game, later = self.rule_book, self.later_hand
        rules, deal = game.rules(self.rules), Deal(self.master, later.get("seeds", []))
        if not later:
            return start_match(game, rules, self.seats, deal)
        number, scores = later["number"], later["scores"]
        hand = game.deal_from(later["dealer"], rules, number, scores, deal.shuffler(number))
        return Match(game, rules, deal, hand, scores)


def spell_actions(match: Match) -> str:
    return ",".join(f"{seat} {match.game.format_move(move)}" for seat, move in match.hand_actions)
