"""Commands for a table that has not been dealt: sitting, seeds and standing up."""

from contextlib import suppress

from common.refusals import RefusedError
from engine.errors import CommitmentError, IllegalError, MalformedError, VersionError, quoted
from engine.fairdeal import digest
from engine.game import Game
from table.draft import Draft
from table.events import Ending, Kind, Player
from table.state import Status, Table


def seat_of(table: Table, player: Player | None) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise RefusedError("not_seated", "You are watching this table, not sitting at it.", 403)
    return seat


def bot_label(game: Game, name: str) -> str:
    """In a request, unlike a record, an unknown bot is a slip and no matter of versions."""
    with suppress(VersionError):
        if (bot := game.bot(name)).is_offered:
            return bot.label
    offered = ", ".join(each.label for each in game.bots.values())
    raise MalformedError(f"Unknown bot {quoted(name)}. {game.title} has {offered}.")


def check_nobody_blocked(table: Table, blocked: set[int]) -> None:
    if any(chair.player and chair.player.id in blocked for chair in table.chairs):
        raise RefusedError("blocked", "You cannot sit with somebody at this table.", 403)


def sit(
    draft: Draft, player: Player, seed_hash: str, seed: str = "", replace: bool = False
) -> None:
    """Takes a seat. For a player who has one it does nothing, unless they ask to `replace` their
    seed, or a reseed has cleared it."""
    table = draft.table
    seat = table.chair_of(player)
    undealt = table.status in (Status.WAITING, Status.SEEDING)
    if seat is not None and (old_hash := table.chairs[seat].seed_hash):
        if not (undealt and replace and seed_hash != old_hash):
            return
        if table.status == Status.SEEDING:
            draft.reseed()
    if player.id in table.unwelcome:
        raise RefusedError("kicked", "The host has removed you from this table.", 403)
    if seat is None:
        seat = table.free_chair()
    if seat is None or not undealt:
        raise RefusedError("full", "There is no free seat. You can watch.", 409)
    draft.add(Kind.SIT, seat, seed_hash, player)
    if player.id == table.terms.opener != table.host and not table.terms.public:
        draft.add(Kind.HOST, player=player)
    if seed:
        _add_seed(draft, Kind.TRUST, seat, seed)


def give_seed(draft: Draft, player: Player, seed: str) -> None:
    seat = seat_of(draft.table, player)
    if draft.table.chairs[seat].seed == seed:
        return
    if draft.table.status != Status.SEEDING:
        raise IllegalError("Seeds are taken only while the status is seeding.")
    _add_seed(draft, Kind.SEED, seat, seed)


def leave(draft: Draft, player: Player) -> None:
    seat = draft.table.chair_of(player)
    if seat is None or draft.table.ending:
        return
    if draft.table.play:
        raise IllegalError("The cards are dealt. To leave now, resign.")
    stand(draft, seat)


def stand(draft: Draft, seat: int) -> None:
    """A player goes, and the room closes if it has no purpose without them."""
    if _closes_without(draft.table, seat):
        draft.add(Kind.STAND, seat)
        draft.finish(Ending.NEVER_DEALT)
    else:
        free_the_chair(draft, seat)


def free_the_chair(draft: Draft, seat: int) -> None:
    hashes_were_final = draft.table.status == Status.SEEDING
    draft.add(Kind.STAND, seat)
    if hashes_were_final:
        draft.reseed()


def _closes_without(table: Table, seat: int) -> bool:
    terms = table.terms
    others = [table.chairs[other] for other in table.people() if other != seat]
    if terms.is_rematch:
        is_wanted = any(c.seated or (c.player and c.player.id == terms.opener) for c in others)
        return len(others) < 2 or not is_wanted
    # A visitor who comes and goes does not close a room whose opener has yet to sit.
    return not others and (terms.public or table.host is not None)


def _add_seed(draft: Draft, kind: Kind, seat: int, seed: str) -> None:
    if digest(seed) != draft.table.chairs[seat].seed_hash:
        raise CommitmentError("That seed does not match the hash that you gave.")
    draft.add(kind, seat, seed)
