"""Counts how often each person in a match chose the best move, judged by what they could see."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from engine.chance import Mulberry32
from engine.record import Record, read_action
from engine.replay import Replay
from engine.search import Expert, Imagination

DEALS = 96
"""Each move is tried on this many imagined deals."""
MOST_DECISIONS = 60
"""Of more than this, each seat has an even sample judged."""
MOST_MOVES = 5000
"""Only this many moves from the start of a match are looked at."""
CLEAR_LEAD = 1.5
"""In standard errors. A move that trails the best by less counts as just as good."""
HARD_LEAD = 2.5
HARD_DECISIONS = 40
"""How many of a person's latest hard decisions in one game decide whether they are flagged."""
SUSPECT_SHARE = 0.85


@dataclass
class Tally:
    decisions: int = 0
    best_moves: int = 0
    hard_decisions: int = 0
    """Those in which the obvious move, which is a plain bot's, is far from the best."""
    hard_best_moves: int = 0


def tally_best_moves(record: Record, deals: int = DEALS) -> list[Tally]:
    """By seat. Nothing is counted for a bot, or for a move that a bot made for somebody."""
    tallies = [Tally() for _ in record.bots]
    expert = cast(Expert | None, record.game.bots.get("expert"))
    if expert is None or deals < 2:
        return tallies
    plain, chance = record.game.bots.get("medium", record.game.usual_bot), Mulberry32(0)
    chosen, replay = _sample(record, expert), Replay(record)
    for index in chosen:
        while replay.match.actions < index:
            replay.step()
        seat, move = read_action(record, record.actions[index])
        view = replay.upcoming().hand.view(seat)
        obvious = plain.choose(view, chance)
        moves = list(dict.fromkeys([*expert.candidates(view), move, obvious]))
        trails = _trails(expert.imagine(view), moves, deals, chance)
        is_best = trails[move] <= CLEAR_LEAD
        # With few deals most moves look as good as the best, which must not get anybody flagged.
        is_hard = trails[obvious] > HARD_LEAD and deals >= DEALS
        tallies[seat].decisions += 1
        tallies[seat].best_moves += is_best
        tallies[seat].hard_decisions += is_hard
        tallies[seat].hard_best_moves += is_hard and is_best
    return tallies


def matches_the_expert(newest_first: Iterable[tuple[int, int]]) -> bool:
    """Takes each match's hard decisions, and in how many of them the person chose the best move."""
    faced = found = 0
    for decisions, best in newest_first:
        faced, found = faced + decisions, found + best
        if faced >= HARD_DECISIONS:
            return found >= SUSPECT_SHARE * faced
    return False


def _sample(record: Record, expert: Expert) -> list[int]:
    """The numbers of the actions to judge, in order."""
    game, replay = record.game, Replay(record)
    by_seat: list[list[int]] = [[] for _ in record.bots]
    for index, action in enumerate(record.actions[:MOST_MOVES]):
        (seat, move), hand = read_action(record, action), replay.upcoming().hand
        is_own_turn = replay.attendance.bots[seat] is None and seat == hand.turn
        may_judge = not game.is_aside(move) and hand.actions <= game.longest_reviewed_hand
        if is_own_turn and may_judge and len(expert.candidates(hand.view(seat))) > 1:
            by_seat[seat].append(index)
        replay.step()
    return sorted(
        own[number * len(own) // min(len(own), MOST_DECISIONS)]
        for own in by_seat
        for number in range(min(len(own), MOST_DECISIONS))
    )


def _trails(
    imagination: Imagination, moves: list[int], deals: int, chance: Mulberry32
) -> dict[int, float]:
    """By how many standard errors each move trails the one that did best."""
    worths: dict[int, list[int]] = {move: [] for move in moves}
    for _ in range(deals):
        imagined, bot_key = imagination.deal(chance), chance.next()
        for move in moves:
            worths[move].append(imagination.worth(imagination.try_out(imagined, move, bot_key)))
    best = max(worths.values(), key=sum)
    return {
        move: _in_standard_errors([top - own for top, own in zip(best, worths[move], strict=True)])
        for move in moves
    }


def _in_standard_errors(gaps: list[int]) -> float:
    mean = statistics.fmean(gaps)
    variance = statistics.fmean((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
    return float(mean / max(variance**0.5, 1e-9))
