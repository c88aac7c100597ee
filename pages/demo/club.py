"""A demo's club: one finished event for its season table, and an arena that is in play."""

import time
from contextlib import suppress

from accounts.models import User
from clubs.events import creating, director, entries, organising, tables
from clubs.events.models import Event
from clubs.membership import access, roster
from clubs.membership.models import Club
from common.refusals import RefusedError
from engine.catalog import GAMES
from games import store
from pages.demo.players import demo_players, play_alone
from table.draft import Draft
from verify.matches import verify_match

IN_THE_ARENA = 5


def fill_club() -> None:
    organiser, *members = demo_players()
    club = access.clubs_of(organiser).first()
    if club is None:
        club = roster.found(organiser, "Demo card club")
        roster.describe(organiser, club, None, "Join in, and play the demo players.", public=True)
        for member in members:
            roster.join(member, club, "")
        _play_out(_start(club, members, name="Opening night", format="rounds", rounds=2))
    players = members[:IN_THE_ARENA]
    arena = club.events.filter(status=Event.Status.RUNNING).first()
    if arena is None:
        _start(club, players, name="All-day arena", format="arena", minutes=creating.MOST_MINUTES)
        return
    # They may have missed a table while the demo was stopped.
    with suppress(RefusedError):
        for player in players:
            entries.join(player, arena.pk)


def _start(club: Club, players: list[User], **fields: object) -> Event:
    game = next(iter(GAMES.values()))
    usual = {"club": club.pk, "game": game.name, "rules": game.one_hand_rules(), "casual": True}
    event = creating.create(club.author, creating.NewEvent.model_validate(usual | fields))
    for player in players:
        entries.join(player, event.pk)
    organising.start(club.author, event.pk)
    return event


def _play_out(event: Event) -> None:
    while pairings := list(tables.with_players(tables.unsettled(event))):
        for pairing in pairings:
            draft = Draft(store.load(str(pairing.match_id)), time.time())
            users = [sitting.entrant.user for sitting in pairing.sittings.all()]
            play_alone(draft, users, until=lambda table: table.ending)
            store.commit([draft])
            verify_match(draft.table.terms.id)
        director.advance(event.pk)
