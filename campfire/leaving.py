"""Leaving a table of two, where every ending needs both signatures.

The leaver signs an ending in advance, in a ballot that is reserved for it. The other player
adds the second signature, even if the leaver's phone has gone by then. Nobody's chips move without
their own signature, and silence is never taken for leaving.
"""

from campfire.ballots import LEAVE_BALLOT, PLAY_ON
from campfire.epoch import Epoch
from campfire.table import Ending, Outcome


def ending_to_sign(epoch: Epoch, seat: int) -> bytes | None:
    """What this seat should accept in the leave ballot now, as the leaver or as the other."""
    ballots = epoch.ballots
    if len(epoch.table.seats) != 2 or LEAVE_BALLOT in ballots.accepted_by(seat):
        return None
    if offer := ballots.accepted_by(1 - seat).get(LEAVE_BALLOT):
        # If this seat has accepted a different ending, the leaver may have closed with that one.
        is_free = all(accepted == offer for accepted in ballots.accepted_by(seat).values())
        is_fair = _is_fair(epoch, seat, epoch.table.read_ending(offer))
        return offer if is_free and is_fair else None
    if epoch.leavers() == {seat} and ballots.leader == PLAY_ON:
        return None if epoch.culprits() else _offer(epoch, seat).pack()
    return None


def _offer(epoch: Epoch, leaver: int) -> Ending:
    """The ending that is due, or else the one in which the leaver gives up their stake."""
    if ending := epoch.ending_due(set()):
        return ending
    hand = epoch.hand
    assert hand is not None
    # After a fold, the only step left is the other player's reveal.
    has_folded = leaver not in hand.play.betting.live
    step, outcome = (hand.step + 1, Outcome.PLAYED) if has_folded else (hand.step, Outcome.VOID)
    stacks = [player.chips for player in epoch.table.seats]
    return epoch.ending_with(step, outcome, {leaver}, set(), stacks, {leaver: hand.stake(leaver)})


def _is_fair(epoch: Epoch, seat: int, offer: Ending) -> bool:
    """Whether it gives this seat all that it could still win, and changes nothing unasked."""
    table, hand, requests, leaver = epoch.table, epoch.hand, epoch.requests, 1 - seat
    if hand is None or offer.leaving != {leaver} or offer.cheats or epoch.culprits():
        return False
    if offer.dealing not in (table.dealing, requests.dealing()):
        return False
    if offer.joiner and offer.joiner not in requests.joiners():
        return False
    if offer.outcome == Outcome.PLAYED:
        replay = hand.audit and hand.audit.replay
        return replay is not None and list(offer.stacks) == replay.stacks()
    stake = hand.stake(leaver) if hand.has_begun else 0
    return offer.stacks[seat] >= table.seats[seat].chips + stake
