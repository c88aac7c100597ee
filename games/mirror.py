"""Copies what pages query from a table onto its Match and Seat rows. A move changes none of it."""

from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from common import statements
from engine.attendance import Attendance
from engine.fairdeal import digest
from games.models import Match, Seat
from table.draft import Draft
from table.events import Dealt, Moved, Readied, Stepped, TurnedUp
from table.ring import Purse, RingTable
from table.state import Table
from table.terms import Source, Terms

UNMIRRORED = {Moved, Readied, Dealt, Stepped, TurnedUp}


def needs_mirror(draft: Draft) -> bool:
    is_undealt = draft.before.play is None
    return is_undealt or not UNMIRRORED.issuperset(map(type, draft.events))


def mirror(draft: Draft) -> None:
    before, table = draft.before, draft.table
    if fields := _changed_fields(draft):
        statements.update(Match, {"id": table.terms.id}, **fields)
    if table.chairs is before.chairs and table.ending == before.ending:
        return
    added = []
    for number, (old, new) in enumerate(zip_longest(_seats(before), _seats(table))):
        row: dict[str, Any] = {"match_id": table.terms.id, "number": number}
        if new is None and old is not None:
            Seat.objects.filter(**row).delete()
        elif new is not None and old is None:
            added.append(Seat(**row, **new))
        elif new is not None and new != old:
            statements.update(Seat, row, **new)
    statements.insert(*added)


def columns_of(terms: Terms) -> dict[str, Any]:
    """The reverse of `Match.terms`, apart from the id, the opener and the time of opening."""
    stored = {"absence": terms.absence, "hosting": terms.hosting, "reveal": terms.reveal}
    return {
        "source": terms.source.value,
        "public": terms.public,
        "policies": {name: policy and {**vars(policy)} for name, policy in stored.items()},
        "time_control": {**vars(terms.time_control)},
        "game": terms.game.name,
        "engine": terms.game.engine_version,
        "rules": terms.game.changed_rules(terms.rules),
        "seat_count": terms.seats,
        "rated": terms.rated,
        "is_run": terms.is_run,
    }


def _changed_fields(draft: Draft) -> dict[str, Any]:
    before, table = draft.before, draft.table
    fields: dict[str, Any] = {}
    if table.master != before.master:
        fields.update(master=table.master, commitment=digest(table.master))
    if table.terms != before.terms:
        fields.update(columns_of(table.terms))
    if table.host_stays and not before.host_stays:
        fields.update(staying_host_id=table.host)
    if (seeker := _seeker(table)) != _seeker(before):
        fields.update(seeker_id=seeker)
    if table.play and not before.play:
        fields.update(dealt_at=datetime.fromtimestamp(draft.now, UTC))
    if table.ending and not before.ending:
        fields.update(ending=table.ending, finished_at=datetime.fromtimestamp(draft.now, UTC))
        fields.update(code="", invite="")
        if table.play:
            fields.update(scores=table.final_scores(), verdict=Match.Verdict.PENDING)
    return fields


def _seeker(table: Table) -> int | None:
    if table.terms.source != Source.LOBBY or table.play or table.ending:
        return None
    people = [chair.player.id for chair in table.chairs if chair.player]
    is_open = people and table.free_chairs() and not any(chair.bot for chair in table.chairs)
    return people[0] if is_open else None


def _seats(table: Table) -> list[dict[str, Any] | None]:
    if isinstance(table, RingTable):
        return [_ledger_row(table, purse) for purse in table.purses]
    return [
        {
            "user_id": (chair.kicked or chair.player).id,
            "bot": "" if chair.kicked else chair.bot,
            "kicked": chair.kicked is not None,
            "process": "" if table.ending else chair.process,
            **_outcome(table, number),
        }
        if chair.player
        else None
        for number, chair in enumerate(table.chairs)
    ]


def _ledger_row(table: RingTable, purse: Purse) -> dict[str, Any]:
    """A ring game has a Seat for everybody who has sat, so that it stays in their history."""
    seat = table.seat_of(purse.player)
    is_open = not table.ending
    return {
        "user_id": purse.player.id,
        "kicked": purse.player.id in table.kicked_users,
        "process": table.chairs[seat].process if is_open and seat is not None else "",
        "departure": "resigned" if is_open and seat is None else "",
        "place": None if is_open or table.play is None else table.place_of(purse),
    }


def _outcome(table: Table, seat: int) -> dict[str, Any]:
    play, places = table.play, table.places()
    if play and places:
        return outcome(play.attendance, places, seat)
    # Until the end, only a departure that playing on cannot undo is stored.
    is_final = play is None or play.attendance.has_quit(seat)
    return {"departure": (table.departure(seat) or "") if is_final else ""}


def outcome(attendance: Attendance, places: list[int], seat: int) -> dict[str, Any]:
    return {
        "place": places[seat],
        "departure": attendance.departure(seat) or "",
        "bot_moves": attendance.bot_moves(seat),
    }
