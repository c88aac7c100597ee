"""What one peer's page draws. Like every view, it is built from what the viewer may see.

A *scene* has the fields of the site's state message that the poker board draws, under the same
names. table.messages cannot build it, because that needs a match which knows every card.
"""

from campfire.ballots import LEAVE_BALLOT
from campfire.dealing.deal import bodies
from campfire.epoch import Epoch
from campfire.hand import Hand
from campfire.peer import Peer
from campfire.table import MOST_SEATS, STARTING_CHIPS, Outcome, Player
from campfire.wire import Kind
from engine.game import NOBODY
from engine.holdem import moves
from engine.pack import STANDARD_PACK
from engine.shapes import Json

AWAY_AFTER_TICKS = 8


def table_view(peer: Peer) -> Json | None:
    """None until a table has been found."""
    if peer.ledger is None:
        return None
    epoch, seat = peer.epoch, peer.seat
    table, hand, names = epoch.table, epoch.hand, epoch.table.names
    named, awaited = peer.ledger.known_cheats(), epoch.awaited()
    leavers, switchers = epoch.leavers(), epoch.requests.switchers()
    players = []
    for number, player in enumerate(table.seats + table.absent):
        is_seated, against = number < len(table.seats), epoch.requests.against(number, epoch.step)
        players.append(
            {
                "name": names[number],
                "chips": player.chips,
                "is_you": player.key == peer.key,
                "is_seated": is_seated,
                "is_leaving": number in leavers,
                "has_rebought": player.key in table.rebought,
                "wants_to_switch": number in switchers,
                "is_away": is_seated and _is_away(peer, player),
                "is_awaited": number in awaited,
                "is_named": player.key in named,
                "votes": len(against),
                "has_your_vote": seat in against,
            }
        )
    last = epoch if epoch.audit and seat is not None else peer.ledger.last_hand(peer.key)
    in_play = hand if hand and hand.has_begun and not hand.audit else None
    return {
        "position": epoch.position,
        "number": table.hand,
        "dealing": table.dealing.name.lower(),
        "dealer": table.button if hand else None,
        "seat": seat,
        "players": players,
        "majority": table.majority,
        "is_full": len(table.seats) == MOST_SEATS,
        "wants_a_seat": peer.wants_a_seat,
        "is_in_showdown": peer.is_in_showdown,
        "starting_chips": STARTING_CHIPS,
        "is_ready": peer.ready_for >= table.hand + bool(epoch.audit),
        "switchers": len(switchers),
        "wants_to_switch": seat in switchers,
        "scene": in_play and _scene(peer, in_play, leavers, is_in_play=True),
        "last": last and last.hand and _last_hand(peer, last, last.hand),
    }


def _is_away(peer: Peer, player: Player) -> bool:
    return peer.silence(player.key) > AWAY_AFTER_TICKS


def _scene(peer: Peer, hand: Hand, left: set[int], *, is_in_play: bool) -> Json:
    table, seat = hand.table, hand.table.seat_of(peer.key)
    replay = hand.audit and hand.audit.replay
    play = replay or hand.play.copy()
    if seat is not None and not replay:
        play.reveal(seat, peer.holes(hand))
    view = play.view(NOBODY if seat is None else seat).to_json()
    view |= {"number": table.hand, "scores": view["stacks"], "turn": hand.mover}
    view["result"] = replay.result() if replay else None
    may_move = seat is not None and hand is peer.epoch.hand and peer.is_on_turn
    return {
        "view": view,
        "seats": [
            {
                "name": table.names[number],
                "kind": None,
                "bot": None,
                "resigned": number in left,
                "present": not (is_in_play and _is_away(peer, player)),
            }
            for number, player in enumerate(table.seats)
        ],
        "seat": seat,
        "legal": [moves.spell(move) for move in play.legal(play.turn)] if may_move else [],
    }


def _last_hand(peer: Peer, epoch: Epoch, hand: Hand) -> Json:
    table, ending = epoch.table, epoch.ending
    is_void = ending.outcome == Outcome.VOID if ending else bool(epoch.culprits())
    left = set(ending.leaving - ending.cheats) if ending else set()
    scene = _scene(peer, hand, left, is_in_play=False)
    if is_void:
        scene["view"]["result"] = None
    gains = ending and [ending.stacks[n] - player.chips for n, player in enumerate(table.seats)]
    return {
        "scene": scene,
        "dealing": table.dealing.name.lower(),
        "is_void": is_void,
        "gains": gains,
        "left": sorted(left),
        "cheats": sorted(epoch.culprits() | (ending.cheats if ending else set())),
        "check": _check(epoch, hand),
    }


def _check(epoch: Epoch, hand: Hand) -> Json:
    audit, ending = hand.audit, epoch.ending
    secrets = hand.deal.secrets(hand.said) if audit else {}
    deck = STANDARD_PACK.spell(audit.deck) if audit else []
    signed_for = ending and (ending.outcome, list(ending.stacks))
    if epoch.signature_log.proofs:
        verdict = "two-faced"
    elif audit is None:
        verdict = "unrevealed" if ending and ending.outcome == Outcome.VOID else "waiting"
    elif audit.replay is None:
        verdict = "tampered"
    else:
        is_agreed = signed_for in (None, (Outcome.PLAYED, audit.replay.stacks()))
        # A leaver's void ending may cross with the end of the hand. Both players have signed it.
        is_leave = any(vote.step == LEAVE_BALLOT for vote in epoch.ballots.certificate)
        is_conceded = (
            is_leave and len(epoch.table.seats) == 2 and ending and ending.outcome == Outcome.VOID
        )
        verdict = "pass" if is_agreed or is_conceded else "overruled"
    return {
        "verdict": verdict,
        "commitments": [
            [seat, commitment.hex(), secrets[seat].hex() if seat in secrets else None]
            for seat, commitment in bodies(hand.said, Kind.COMMITMENT).items()
        ],
        "seeds": [[seat, seed.hex()] for seat, seed in bodies(hand.said, Kind.SEED).items()],
        "deck": deck,
        "dealt": [[deck[p] for p in hand.deal.hole_places(s)] for s in hand.deal.seats if deck],
        "moves": len(hand.moves),
        "signatures": len(epoch.ballots.certificate),
    }
