"""A match deals hands and keeps the score."""

from __future__ import annotations

from engine.chance import Mulberry32
from engine.errors import IllegalError
from engine.fairdeal import Deal
from engine.game import NO_MOVE, Bot, Game, Hand
from engine.legs import Leg
from engine.native import i64, mypyc_attr, vec
from engine.playout import next_action, play_seated
from engine.rules import Rules
from engine.shapes import Json

__all__ = ["Deal", "Match", "start_match"]


@mypyc_attr(acyclic=True, free_list_len=1)
class Match:
    """A match in play: the current hand, and the scores so far. `start_match` makes one.

    Moves are integers, which `Game.parse_move` makes from text. When a hand is over, call
    `next_hand`, until `over` is true.

    >>> from engine.catalog import find_game
    >>> game = find_game("eights")
    >>> match = start_match(game, game.rules({"target": 1}), 2, Deal("a secret", ["Ada's seed"]))
    >>> match.view(0)["top"], match.legal(0)
    ('Ts', ['play Td', 'draw'])
    >>> match.play(0, game.parse_move("play Td"))
    >>> match.play_out([game.bot("easy@1"), game.bot("medium@1")])
    >>> match.over, match.scores
    (True, [0, 42])
    """

    def __init__(self, game: Game, rules: Rules, deal: Deal, hand: Hand, scores: list[int]) -> None:
        self.game = game
        self.rules = rules
        self.deal = deal
        self.hand = hand
        self.scores = scores
        self.number = 1
        self.actions: i64 = 0
        self.over = False
        self.bot_key: i64 = 0
        self.hand_actions: list[tuple[int, int]] = []
        """The (seat, move) pairs that `play` has made in this hand."""
        self.leg: Leg | None = None
        """The latest leg, in a match that has any."""

    def copy(self) -> Match:
        twin = Match(self.game, self.rules, self.deal, self.hand.copy(), self.scores)
        twin.number = self.number
        twin.actions = self.actions
        twin.over = self.over
        twin.bot_key = self.bot_key
        twin.hand_actions.extend(self.hand_actions)
        twin.leg = self.leg
        return twin

    def next_hand(self, leg: Leg | None = None) -> None:
        """Deals the next hand. If it needs no move, it is scored at once, and may end the match."""
        if self.over:
            raise IllegalError("The match is over.")
        if not self.hand.is_over():
            raise IllegalError("This hand is still being played.")
        if leg is not None:
            self.leg, self.rules = leg, self.rules | leg.rules
            self.scores = leg.stacks or self.scores
            self.deal = _with_seeds_of(leg, self.deal)
        if self.is_ring() and len(self.seats_in()) < 2:
            raise IllegalError("A hand needs two players who have chips.")
        self.number += 1
        self.hand_actions = []
        shuffler = self.deal.shuffler(self.number)
        self.bot_key = shuffler.bot_key
        self.hand = self.game.deal_after(self.hand, self.rules, self.number, self.scores, shuffler)
        self._score_if_over()

    def is_ring(self) -> bool:
        """Whether players come, go and rebuy, so that winning every chip ends nothing."""
        return self.leg is not None and self.leg.players is not None

    def legal(self, seat: int) -> list[str]:
        return [self.game.format_move(move) for move in self.hand.legal(seat)]

    def play(self, seat: int, move: int) -> None:
        """Makes a move, or raises IllegalError and changes nothing."""
        hand = self.hand
        objection = "The hand is over." if hand.is_over() else hand.objection(seat, move)
        if objection is not None:
            raise IllegalError(objection)
        hand.apply(seat, move)
        self.actions += 1
        self.hand_actions.append((seat, move))
        self._score_if_over()

    def supply_cards(self, holes: list[list[int]], board: list[int]) -> None:
        """See `Hand.supply_cards`."""
        self.hand.supply_cards(holes, board)
        self._score_if_over()

    def due(self, bots: list[Bot | None], search: bool = True) -> tuple[int, int] | None:
        """The next (seat, move) that a bot makes, or None if no bot has a move.

        `bots` has the bot for each seat, or None for a person. With `search=False` the answer is
        always quick, and a move that would need a search is returned as SEARCH.
        """
        seated = vec[Bot | None](bots)
        seat, move = next_action(self.hand, seated, self.bot_key, Mulberry32(0), search)
        return None if move == NO_MOVE else (seat, move)

    def play_out(self, bots: list[Bot | None]) -> None:
        """Lets the bots play until the hand ends or a person must move.

        Their moves are not checked.
        """
        self.play_seated(vec[Bot | None](bots))

    def play_seated(self, bots: vec[Bot | None]) -> None:
        """`play_out` for compiled callers, which make the `vec` once for many hands."""
        hand = self.hand
        if not hand.is_over():
            self.actions -= hand.actions
            play_seated(hand, bots, self.bot_key)
            self.actions += hand.actions
            self._score_if_over()

    def merits(self) -> list[int]:
        """Each seat's score with ties broken, turned so that more is always better."""
        return self.hand.break_ties(self.game.merits(self.rules, self.scores))

    def seats_in(self) -> list[int]:
        return self.game.seats_in(self.rules, self.scores)

    def view(self, seat: int, show_seed: bool = True) -> Json:
        """The seat's view, with the score. A hand's result shows once it is scored.

        So does the hand's seed, unless the game or `show_seed=False` holds it back.
        """
        view = self.hand.view(seat).to_json()
        view["number"] = self.number
        view["scores"] = self.scores
        scored = self.hand.is_over()
        view["result"] = self.hand.result() if scored else None
        revealed = show_seed and scored and (self.over or self.game.shows_hand_seeds())
        view["hand_seed"] = self.deal.seed_of(self.number) if revealed else None
        if self.leg is not None and self.leg.players is not None:
            view["players"] = self.leg.players
        return view

    def _score_if_over(self) -> None:
        if self.hand.is_over():
            scores = self.hand.gains()
            for seat in range(len(scores)):
                scores[seat] = scores[seat] + self.scores[seat]  # Compiled, `+=` is slower.
            self.scores = scores
            hands = self.rules.get("hands")
            is_last = self.deal.layout is not None or (hands is not None and hands == self.number)
            self.over = is_last or (self.game.is_won(self.rules, scores) and not self.is_ring())


def start_match(game: Game, rules: Rules, seats: int, deal: Deal, leg: Leg | None = None) -> Match:
    scores = game.opening_scores(rules, seats)
    if leg is not None:
        rules, scores, deal = rules | leg.rules, leg.stacks or scores, _with_seeds_of(leg, deal)
    shuffler = deal.shuffler(1)
    if leg is not None and leg.button is not None:
        hand = game.deal_from(leg.button, rules, 1, scores, shuffler)
    elif deal.layout is None:
        hand = game.deal(rules, 1, scores, shuffler)
    else:
        hand = game.set_up(rules, seats, deal.layout, shuffler)
    match = Match(game, rules, deal, hand, scores)
    match.bot_key = shuffler.bot_key
    match.leg = leg
    match._score_if_over()
    return match


def _with_seeds_of(leg: Leg, deal: Deal) -> Deal:
    return deal if leg.seeds is None else Deal(deal.master, leg.seeds)
