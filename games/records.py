"""A match's record, written out from its log."""

from accounts.models import User
from engine.record import RECORD_FORMAT
from engine.shapes import Json
from games import store
from games.models import LogEntry, Match
from table.events import ATTENDANCE_KINDS, Event, Kind

RECORDED_EVENTS = ATTENDANCE_KINDS | {Kind.STOP}


def build_records(matches: list[Match]) -> dict[str, Json | None]:
    return {match.pk: build_record(match, log) for match, log in _logs(matches).items()}


def _logs(matches: list[Match]) -> dict[Match, list[Event]]:
    entries = LogEntry.objects.filter(match__in=matches).order_by("match_id", "position")
    rows = list(entries.values_list("match_id", "kind", "at", "seat", "text", "user_id"))
    users = User.objects.in_bulk({row[5] for row in rows if row[5]})
    logs: dict[str, list[Event]] = {match.pk: [] for match in matches}
    for match_id, kind, at, seat, text, user in rows:
        player = store.player_of(users[user]) if user else None
        logs[match_id].append(Event(Kind(kind), at, seat, text, player))
    return {match: logs[match.pk] for match in matches}


def players_at_the_deal(match: Match, log: list[Event]) -> list[int | None]:
    sitting = {e.seat: e.player.id for e in log if e.kind in (Kind.SIT, Kind.BOT) and e.player}
    return [sitting.get(seat) for seat in range(match.seat_count)]


def build_record(match: Match, log: list[Event] | None = None) -> Json:
    """It holds `master`, so it may leave the server only once the match has ended.

    The engine is not consulted: a damaged log still gives a record, for a replay to fault.
    """
    seats: dict[int, Json] = {}
    seeds: dict[int, str] = {}
    actions: list[list[object]] = []
    events: list[list[object]] = []
    log = store.read_log(match.pk) if log is None else log
    for event in log:
        if event.kind == Kind.MOVE:
            actions.append([event.seat, event.text])
        elif event.kind in RECORDED_EVENTS:
            bot = [event.text] if event.text else []
            events.append([len(actions), event.seat, event.kind.value, *bot])
        elif event.kind == Kind.STAND:
            seats.pop(event.seat, None)
            seeds.pop(event.seat, None)
        elif event.kind in (Kind.SEED, Kind.TRUST):
            seeds[event.seat] = event.text
        elif event.kind in (Kind.SIT, Kind.BOT) and event.player:
            detail = "bot" if event.kind == Kind.BOT else "seed_hash"
            seats[event.seat] = {"name": event.player.name, detail: event.text}
    return {
        "format": RECORD_FORMAT,
        "game": match.game,
        "engine": match.engine,
        "rules": match.rules,
        "seats": [seats[seat] for seat in sorted(seats)],
        "deal": {
            "commitment": match.commitment,
            "master": match.master,
            "seeds": [seeds[seat] for seat in sorted(seeds)],
        },
        "actions": actions,
        "events": events,
        "hands": sum(event.kind == Kind.DEAL for event in log) or None,
        "scores": match.scores,
    }
