"""What a change to a table means for people elsewhere. It runs in the commit's transaction."""

from django.urls import reverse

from accounts import presence
from games import log
from games.models import LogEntry, Match
from table.draft import Draft
from table.events import RematchOffered, RematchWithdrawn
from table.state import Table
from table.terms import Source


def follow_up(draft: Draft) -> None:
    before, table = draft.before, draft.table
    if table.kicked_users != before.kicked_users:
        _announce_kicks(draft)
    if before.play or before.ending:
        return
    if table.terms.source == Source.REMATCH and table.ending and not table.play:
        _withdraw_offer(draft)
    if not (table.terms.public or table.ending):
        _announce_arrivals(draft)


def _withdraw_offer(draft: Draft) -> None:
    """Tells the finished table that its rematch is off, without replaying that table's match."""
    terms = draft.table.terms
    offers = LogEntry.objects.filter(user_id=terms.opener, kind=RematchOffered.kind, text=terms.id)
    for match in Match.objects.select_for_update().filter(pk__in=offers.values("match")):
        withdrawn = [RematchWithdrawn().entry(draft.now)]
        log.advance([log.Step(match.pk, match.position, withdrawn, match.status, None)])


def _announce_arrivals(draft: Draft) -> None:
    """Tells the host and the seated players, on whatever page they are, who has sat down."""
    table = draft.table
    people = [table.chairs[seat] for seat in table.people()]
    seated = {chair.player: chair for chair in people if chair.player and chair.seated}
    waiting = {player.id for player in seated}
    if host := table.host or table.terms.opener:
        waiting.add(host)
    present = {player.id for player, chair in seated.items() if chair.process}
    for player in seated:
        if draft.before.seat_of(player) is not None:
            continue
        for user_id in waiting - present - {player.id}:
            _alert(user_id, table, player.name, "has sat down at your {} table.")


def _announce_kicks(draft: Draft) -> None:
    """A kicked player who has the table open is told there. This reaches any other page."""
    for chair in draft.before.chairs:
        if chair.player and chair.player.id in draft.table.kicked_users and not chair.process:
            _alert(chair.player.id, draft.table, "The host", "has removed you from a {} table.")


def _alert(user_id: int, table: Table, who: str, did: str) -> None:
    link = reverse("room", args=[table.terms.id])
    words = {"title": who, "text": did.format(table.terms.game.title), "label": "Go to the table"}
    presence.tell(user_id, {"type": "alert", "link": link, **words})
