"""The `state` message. It lists what a viewer may see; nothing is made by deleting secrets."""

from typing import cast

from engine import long_hands
from engine.fairdeal import digest
from engine.game import NOBODY
from table.audience import audience_in_words
from table.deadlines import Schedule
from table.events import Player
from table.hosting import bots_offered_at, open_bot_seats
from table.message_types import (
    CardsState,
    Departure,
    LedgerRow,
    RingState,
    RoleState,
    SealedState,
    SeatState,
    State,
    TableState,
    TurnState,
    ViewerState,
)
from table.notes import NO_SHOW, notes_for, stints_of
from table.ring import RingTable
from table.sealed import SealedTable
from table.state import Table


def state_message(table: Table, player: Player | None, now: float) -> State:
    """One viewer's whole state. A room joins the same parts, but reuses those that it can."""
    return {**table_state(table), **turn_state(table, now, 0), **viewer_state(table, player, now)}


def table_state(table: Table) -> TableState:
    """The part that holds from `table.only_moves_since` on, and so can be kept between moves."""
    terms = table.terms
    state: TableState = {
        "type": "state",
        "status": table.status,
        "game": terms.game.name,
        "rules": terms.rules,
        "rated": terms.rated,
        "run": terms.is_run,
        "open_ended": terms.game.is_open_ended(terms.rules),
        "host": next(
            (seat for seat, c in enumerate(table.chairs) if c.player and c.player.id == table.host),
            None,
        ),
        "commitment": table.master and digest(table.master),
        "reseeds": table.reseeds,
        "seats": [_seat(table, seat, note) for seat, note in enumerate(_notes(table))],
        "ending": table.ending or None,
        "stopped_by": table.stopped_by,
        "places": table.places(),
    }
    if isinstance(table, RingTable):
        state["ring"], state["open_ended"] = _ring(table), True
        for seat in state["seats"]:
            # A seed here may be for a leg to come, and leaving a ring game costs no place.
            seat.update({"seed": None, "place_on_leaving": None, "note": None})
            seat["resigned"] = seat["gone"] = False
    elif isinstance(table, SealedTable):
        for seat, seed in zip(state["seats"], table.seeds, strict=True):
            seat["seed"] = seed if table.ending else None
    elif table.legs and table.legs[0]["hand"] == 1:
        state["opening"] = table.legs[0]
    if bot_seats := open_bot_seats(table):
        state["bot_seats"] = bot_seats
    if terms.game.teams:
        state["teams"] = terms.game.teams
    if table.host_stays:
        state["host_stays"] = True
    if table.play is None:  # After the deal these cannot change, and would lengthen every state.
        state["rules_in_words"] = table.rules_in_words()
        state["audience"] = audience_in_words(
            terms.reveal, rated=terms.rated, public=terms.public, is_run=terms.is_run
        )
    return state


def turn_state(table: Table, now: float, up_since: float) -> TurnState:
    schedule = Schedule(table, up_since)
    clock, call_bot = schedule.clock_runs_out(), schedule.bot_may_be_called()
    is_revealed = table.ending and table.terms.reveal.allows(now)
    state: TurnState = {
        "seq": table.seq,
        "master": table.master if is_revealed and table.master else None,
        "awaited": schedule.awaited,
        "clock": clock and _seconds_until(clock, now),
        "bank": round(schedule.bank_left(), 1) if table.terms.time_control.bank else None,
        "call_bot_in": call_bot and _seconds_until(call_bot, now),
        "away": [
            {"seat": seat, "cover_in": _seconds_until(at, now)} for seat, at in schedule.covers()
        ],
    }
    if table.play is None and (offered := bots_offered_at(table)):
        state["bots_in"] = _seconds_until(offered, now)
    return state


def viewer_state(table: Table, player: Player | None, now: float = 0) -> ViewerState:
    return {**role_state(table, player), **cards_state(table, table.seat_of(player), now)}


def role_state(table: Table, player: Player | None) -> RoleState:
    """Like `table_state`, it holds from `table.only_moves_since` on."""
    seat = table.seat_of(player)
    # A private room's id lets its holder in, and anybody can open the match before it.
    offer = table.rematch if seat is not None or table.terms.public else None
    return {
        "seat": seat,
        "rematch": {"seat": offer[0], "id": offer[1]} if offer else None,
        "is_host": table.is_host(player),
        "held": seat is None and table.chair_of(player) is not None,
        "kicked": player is not None and player.id in table.kicked_users,
        "pace": None if seat is None else table.chairs[seat].pace,
    }


def cards_state(table: Table, seat: int | None, now: float) -> CardsState:
    play = table.play
    legal: list[str] = []
    if play and seat is not None and not table.ending and not play.attendance.has_quit(seat):
        legal = long_hands.legal(play.match, seat)
    viewer = NOBODY if seat is None else table.cards_of(seat)
    is_revealed = table.terms.reveal.allows(now)
    shown = play if is_revealed or seat is not None else None
    state: CardsState = {
        "legal": legal,
        "view": long_hands.view(shown.match, viewer, is_revealed) if shown else {"hand": []},
    }
    if isinstance(table, SealedTable):
        state["sealed"], state["legal"] = _sealed(table, seat), legal if table.takes_moves() else []
    return state


def is_plain_watcher(table: Table, player: Player | None) -> bool:
    """Whether `viewer_state` is the same for them as for a visitor with no name."""
    return player is None or not (
        table.chair_of(player) is not None
        or table.is_host(player)
        or player.id in table.kicked_users
    )


def ledger_rows(table: RingTable) -> list[LedgerRow]:
    return [
        {
            "user_id": purse.player.id,
            "name": purse.player.name,
            "bought": purse.bought,
            "chips": purse.chips,
            "net": purse.net,
            "seat": table.seat_of(purse.player),
        }
        for purse in table.purses
    ]


def _ring(table: RingTable) -> RingState:
    return {
        "ledger": ledger_rows(table),
        "dealt_in": list(table.dealt_in),
        "sitting_out": [seat for seat, chair in enumerate(table.chairs) if chair.sitting_out],
        "called": list(table.called),
        "next_hand": table.next_hand,
        "last_hand": table.is_last_hand,
    }


def _sealed(table: SealedTable, seat: int | None) -> SealedState:
    return {
        "keys": table.keys if table.play else [],
        "due": [{"hand": hand, "name": name} for hand, name, owner in table.due() if owner == seat],
        "steps": [] if seat is None else table.steps_for(seat),
        "held_up": bool(table.holding_up()),
        "closing": bool(table.closing),
        "shown": [seed is not None for seed in table.seeds],
    }


def _notes(table: Table) -> list[str | None]:
    if table.play and (places := table.places()):
        merits = table.terms.game.merits(table.terms.rules, table.play.match.scores)
        return notes_for(stints_of(table.play.attendance), merits, places)
    return [NO_SHOW if chair.no_show else None for chair in table.chairs]


def _place_on_leaving(table: Table, seat: int) -> int | None:
    play = table.play
    if play is None or table.ending or not table.chairs[seat].is_person:
        return None
    return play.attendance.place_on_leaving(seat, table.terms.game.house_bot, play.match.merits())


def _seat(table: Table, seat: int, note: str | None) -> SeatState:
    chair, play = table.chairs[seat], table.play
    player, replaced = chair.player, chair.kicked
    state: SeatState = {
        "user_id": player.id if player else None,
        "name": player.name if player else None,
        "kind": player.kind if player else None,
        "bot": chair.bot or None,
        "seated": chair.seated,
        "seed_hash": chair.seed_hash or None,
        # Seeds show all at once, or the last player could read the others' and then walk away.
        "seed": (chair.seed or None) if play else None,
        "seeded": bool(chair.seed),
        "present": bool(chair.bot or chair.process),
        "covered": bool(play and play.attendance.is_covered(seat)),
        "resigned": bool(play and play.attendance.has_quit(seat)),
        "gone": bool(play and chair.is_person and play.attendance.has_gone(seat)),
        "out": table.is_out(seat),
        "ready": chair.ready,
        "replaced": {"user_id": replaced.id, "name": replaced.name} if replaced else None,
        "departure": cast("Departure | None", table.departure(seat)),
        "place_on_leaving": _place_on_leaving(table, seat),
        "note": note,
    }
    if chair.kept_for:
        state["kept_for"] = {"user_id": chair.kept_for.id, "name": chair.kept_for.name}
    return state


def _seconds_until(moment: float, now: float) -> float:
    return round(10 * max(0.0, moment - now)) / 10  # Several times quicker than `round(x, 1)`.
