"""The `state` message. It lists what a viewer may see; nothing is made by deleting secrets."""

from engine import long_hands
from engine.fairdeal import digest
from engine.game import NOBODY
from engine.shapes import Json
from table.audience import audience_in_words
from table.deadlines import Schedule
from table.events import Player
from table.notes import notes_for, stints_of
from table.state import Table, Terms


def table_state(table: Table) -> Json:
    """What holds from `table.only_moves_since` on, and so need not be made again for each move."""
    terms = table.terms
    # Only while they can change, since every move sends a state.
    words = {} if table.play else _terms_in_words(terms)
    notes = _notes(table)
    return words | {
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
        "commitment": digest(table.master),
        "reseeds": table.reseeds,
        "master": table.master if table.ending else None,
        "seats": [_seat(table, seat, note) for seat, note in enumerate(notes)],
        "ending": table.ending or None,
        "stopped_by": table.stopped_by,
        "places": table.places(),
        "rematch": table.rematch and {"seat": table.rematch[0], "id": table.rematch[1]},
    }


def turn_state(table: Table, now: float, up_since: float) -> Json:
    schedule = Schedule(table, up_since)
    return {
        "seq": table.seq,
        "awaited": table.awaited(),
        "clock": _seconds_until(schedule.clock_runs_out(), now),
        "bank": round(schedule.bank_left(), 1) if table.terms.bank else None,
        "call_bot_in": _seconds_until(schedule.bot_may_be_called(), now),
        "away": [
            {"seat": seat, "cover_in": _seconds_until(at, now)} for seat, at in schedule.covers()
        ],
    }


def viewer_state(table: Table, player: Player | None) -> Json:
    seat, play = table.seat_of(player), table.play
    legal: list[str] = []
    if play and seat is not None and not table.ending and not play.attendance.has_quit(seat):
        legal = long_hands.legal(play.match, seat)
    viewer = NOBODY if seat is None else seat
    return {
        "seat": seat,
        "held": seat is None and table.chair_of(player) is not None,
        "kicked": player is not None and player.id in table.unwelcome,
        "pace": None if seat is None else table.chairs[seat].pace,
        "legal": legal,
        "view": long_hands.view(play.match, viewer) if play else {"hand": []},
    }


def _terms_in_words(terms: Terms) -> Json:
    return {
        "rules_in_words": terms.game.rules_in_words(terms.rules),
        "audience": audience_in_words(rated=terms.rated, public=terms.public, is_run=terms.is_run),
    }


def _notes(table: Table) -> list[str | None]:
    if table.play and (places := table.places()):
        return notes_for(stints_of(table.play.attendance), table.play.match.scores, places)
    return [None] * table.terms.seats


def _place_on_leaving(table: Table, seat: int) -> int | None:
    play = table.play
    if play is None or table.ending or not table.chairs[seat].is_person:
        return None
    return play.attendance.place_on_leaving(seat, table.terms.game.house_bot, play.match.merits())


def _seat(table: Table, seat: int, note: str | None) -> Json:
    chair, play = table.chairs[seat], table.play
    replaced = chair.kicked
    return {
        "user_id": chair.player and chair.player.id,
        "name": chair.player and chair.player.name,
        "kind": chair.player and chair.player.kind,
        "bot": chair.bot or None,
        "seated": chair.seated,
        "seed_hash": chair.seed_hash or None,
        # Seeds show all at once, or the last to give one could choose whether to.
        "seed": (chair.seed or None) if play else None,
        "seeded": bool(chair.seed),
        "present": bool(chair.bot or chair.process),
        "covered": bool(play and play.attendance.is_covered(seat)),
        "resigned": bool(play and play.attendance.has_quit(seat)),
        "gone": bool(play and chair.is_person and play.attendance.has_gone(seat)),
        "out": table.is_out(seat),
        "ready": chair.ready,
        "replaced": replaced and {"user_id": replaced.id, "name": replaced.name},
        "departure": play and play.attendance.departure(seat),
        "place_on_leaving": _place_on_leaving(table, seat),
        "note": note,
    }


def _seconds_until(moment: float | None, now: float) -> float | None:
    return None if moment is None else round(max(0.0, moment - now), 1)
