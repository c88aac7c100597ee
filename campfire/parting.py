"""Leaving a table of two, where every ending needs both signatures.

The leaver signs an ending in advance, in a ballot that is kept for the purpose. The other player
adds the second signature, even if the leaver's phone has gone by then. Nobody's chips move without
their own signature, and silence is never taken for leaving.
"""

from campfire.ballots import PARTING_BALLOT, PLAY_ON
from campfire.chapter import Chapter
from campfire.table import Ending, Outcome


def ending_to_sign(chapter: Chapter, seat: int) -> bytes | None:
    """What this seat should accept in the parting ballot now, as the leaver or as the other."""
    ballots = chapter.ballots
    if len(chapter.table.seats) != 2 or PARTING_BALLOT in ballots.accepted_by(seat):
        return None
    if offer := ballots.accepted_by(1 - seat).get(PARTING_BALLOT):
        # If this seat has accepted a different ending, the leaver may have closed with that one.
        is_free = all(accepted == offer for accepted in ballots.accepted_by(seat).values())
        is_fair = _is_fair(chapter, seat, chapter.table.read_ending(offer))
        return offer if is_free and is_fair else None
    if chapter.wishes.leavers(chapter.step) == {seat} and ballots.leader == PLAY_ON:
        return None if chapter.culprits() else _offer(chapter, seat).pack()
    return None


def _offer(chapter: Chapter, leaver: int) -> Ending:
    """The ending that is due, or else the one in which the leaver gives up their stake."""
    if ending := chapter.ending_due(set()):
        return ending
    hand = chapter.hand
    assert hand is not None
    # After a fold, the only step left is the other player's reveal.
    has_folded = leaver not in hand.play.betting.live
    step, outcome = (hand.step + 1, Outcome.PLAYED) if has_folded else (hand.step, Outcome.VOID)
    stacks = [player.chips for player in chapter.table.seats]
    return chapter.ending_with(step, outcome, {leaver}, set(), stacks, {leaver: hand.stake(leaver)})


def _is_fair(chapter: Chapter, seat: int, offer: Ending) -> bool:
    """Whether it gives this seat all that it could still win, and changes nothing unasked."""
    table, hand, wishes, leaver = chapter.table, chapter.hand, chapter.wishes, 1 - seat
    if hand is None or offer.leaving != {leaver} or offer.cheats or chapter.culprits():
        return False
    if offer.dealing not in (table.dealing, wishes.dealing()):
        return False
    if offer.joiner and offer.joiner not in wishes.joiners():
        return False
    if offer.outcome == Outcome.PLAYED:
        replay = hand.audit and hand.audit.replay
        return replay is not None and list(offer.stacks) == replay.stacks()
    stake = hand.stake(leaver) if hand.has_begun else 0
    return offer.stacks[seat] >= table.seats[seat].chips + stake
