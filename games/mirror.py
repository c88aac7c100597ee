"""Copies what pages query from a table onto its Match and Seat rows. A move changes none of it."""

from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from engine.fairdeal import digest
from games.models import Match, Seat
from table.draft import Draft
from table.events import Kind
from table.state import Table

UNMIRRORED = (Kind.MOVE, Kind.NEXT, Kind.DEAL)


def needs_mirror(draft: Draft) -> bool:
    is_first_deal = draft.before.play is None
    return is_first_deal or any(event.kind not in UNMIRRORED for event in draft.events)


def mirror(draft: Draft) -> None:
    before, table = draft.before, draft.table
    if fields := _changed_fields(draft):
        Match.objects.filter(pk=table.terms.id).update(**fields)
    if table.chairs is before.chairs and table.ending == before.ending:
        return
    for number, (old, new) in enumerate(zip_longest(_seats(before), _seats(table))):
        row = Seat.objects.filter(match_id=table.terms.id, number=number)
        if new is None and old is not None:
            row.delete()
        elif new is not None and old is None:
            Seat.objects.create(match_id=table.terms.id, number=number, **new)
        elif new is not None and new != old:
            row.update(**new)


def _changed_fields(draft: Draft) -> dict[str, Any]:
    before, table = draft.before, draft.table
    fields: dict[str, Any] = {}
    if table.master != before.master:
        fields.update(master=table.master, commitment=digest(table.master))
    if (terms := table.terms) != before.terms:
        fields.update(rules=terms.game.changed_rules(terms.rules), seat_count=terms.seats)
        fields.update(rated=terms.rated, is_run=terms.is_run)
    if table.play and not before.play:
        fields.update(dealt_at=datetime.fromtimestamp(draft.now, UTC))
    if table.ending and not before.ending:
        fields.update(ending=table.ending, finished_at=datetime.fromtimestamp(draft.now, UTC))
        fields.update(code="", invite="")
        if table.play:
            fields.update(scores=table.play.match.scores, verdict=Match.Verdict.PENDING)
    return fields


def _seats(table: Table) -> list[dict[str, Any] | None]:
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


def _outcome(table: Table, seat: int) -> dict[str, Any]:
    if table.play is None or (places := table.places()) is None:
        return {}
    attendance = table.play.attendance
    return {
        "place": places[seat],
        "departure": attendance.departure(seat) or "",
        "bot_moves": attendance.bot_moves(seat),
    }
