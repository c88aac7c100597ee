"""Commands for a ring game. Moves, coming and going are those of table.playing."""

from engine.errors import CommitmentError, IllegalError
from engine.fairdeal import digest
from table import events, hosting, playing, seating
from table.draft import Draft
from table.errors import RefusedError
from table.events import Player
from table.ring import RingTable
from table.state import Status

MOST_PLAYERS = 100
"""In one evening. Every state carries the ledger."""


def ring_of(draft: Draft) -> RingTable:
    if not isinstance(draft.table, RingTable):
        raise IllegalError("That is only for a ring game.")
    return draft.table


def sit(
    draft: Draft, player: Player, seed_hash: str, seed: str = "", replace: bool = False
) -> None:
    """Takes a seat, or ends a player's sitting out. With `replace`, a player who has a seat only
    gives the seed for their next leg."""
    table = _still_open(draft)
    seat = table.seat_of(player)
    if seat is None:
        seat = _free_seat(table, player)
    elif not replace:
        come_back(draft, player)
        return
    elif seat in table.called or seed_hash == table.chairs[seat].seed_hash:
        return  # The others may already have given their seeds on the strength of this hash.
    draft.add(events.Sat(seat, player, seed_hash))
    if seed:
        give_seed(draft, player, seed)


def give_seed(draft: Draft, player: Player, seed: str) -> None:
    seat = seating.seat_of(draft.table, player)
    if draft.table.chairs[seat].seed != seed:
        if digest(seed) != _still_open(draft).chairs[seat].seed_hash:
            raise CommitmentError("That seed does not match the hash that you gave.")
        draft.add(events.SeedGiven(seat, seed))


def leave(draft: Draft, player: Player) -> None:
    """The house bot checks or folds any cards that the player holds. Their chips wait for them."""
    table = ring_of(draft)
    seat = table.chair_of(player)
    if seat is None or table.ending:
        return
    if table.play and not table.play.attendance.has_quit(seat):
        draft.add(events.Abandoned(seat))
    draft.add(events.Stood(seat))


def sit_out(draft: Draft, player: Player) -> None:
    """The player keeps their seat, finishes any hand, and is then not dealt in."""
    table = _still_open(draft)
    seat = seating.seat_of(table, player)
    if not table.chairs[seat].sitting_out:
        draft.add(events.SatOut(seat))


def come_back(draft: Draft, player: Player) -> None:
    table = _still_open(draft)
    seat = seating.seat_of(table, player)
    if table.chairs[seat].sitting_out:
        draft.add(events.SatIn(seat))
    playing.come_back(draft, player)


def rebuy(draft: Draft, player: Player) -> None:
    """Tops the player up to the buy-in. It does nothing for one who has that much."""
    table = _still_open(draft)
    seat = seating.seat_of(table, player)
    if table.is_in_hand and player.id in table.dealt_in:
        raise IllegalError("You can rebuy when this hand is over.")
    if (purse := table.purse_of(player)) and purse.chips < table.buy_in:
        draft.add(events.Rebought(seat))


def stop(draft: Draft, player: Player, after_hand: bool = False) -> None:
    table = ring_of(draft)
    if player.id != table.host:
        raise RefusedError("not_host", "Only the host can end a ring game. You can leave.", 403)
    if table.ending or table.is_last_hand:
        return
    if table.status == Status.PLAYING and not after_hand:
        raise IllegalError("A ring game stops between hands. Add `after_hand` to stop after this.")
    draft.add(events.LastHandCalled())


def kick(draft: Draft, player: Player, seat: int, user_id: int | None = None) -> None:
    if person := hosting.person_to_kick(draft.table, player, seat, user_id):
        draft.add(events.Ejected(seat))
        leave(draft, person)


def _still_open(draft: Draft) -> RingTable:
    table = ring_of(draft)
    if table.ending:
        raise IllegalError("The ring game is over.")
    return table


def _free_seat(table: RingTable, player: Player) -> int:
    seating.check_not_kicked(table, player)
    if table.purse_of(player) is None and len(table.purses) >= MOST_PLAYERS:
        raise RefusedError("full", f"A ring game takes {MOST_PLAYERS} players in all.", 409)
    free = [seat for seat, chair in enumerate(table.chairs) if chair.player is None]
    if not free:
        raise RefusedError("full", "There is no free seat. You can watch until there is.", 409)
    # Their old seat is best, and then one at which nobody else's cards lie.
    return min(free, key=lambda s: (table.dealt_in[s] != player.id, table.dealt_in[s] is not None))
