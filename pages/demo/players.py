"""The demo players. Each is an account labelled `demo`, moved by one of the game's bots."""

import secrets
from collections.abc import Callable

from accounts.models import User
from accounts.users import house_account
from engine.fairdeal import digest
from games.store import player_of
from table import playing, seating
from table.draft import Draft, Wait
from table.events import Player
from table.state import Status, Table

NAMES = ("Aspen", "Birch", "Cedar", "Elm", "Juniper", "Larch", "Maple", "Oak", "Pine", "Willow")


def demo_players() -> list[User]:
    return [house_account(f"Demo {name}", User.Kind.DEMO) for name in NAMES]


def take_a_step(draft: Draft, user: User) -> Wait | None:
    """Does the next thing that the table is waiting for from this player, as a person would."""
    table, player = draft.table, player_of(user)
    seat = table.seat_of(player)
    if table.status == Status.WAITING and seat is None:
        seed = secrets.token_hex(16)
        seating.sit(draft, player, digest(seed), seed)
    elif seat is not None and seat in table.awaited():
        return _answer(draft, player, seat)
    return None


def play_alone(draft: Draft, users: list[User], until: Callable[[Table], object]) -> None:
    """Plays a table inside one draft, with nobody watching and so no pauses."""
    while not until(draft.table):
        for user in users:
            draft.table.waiting_since = 0
            take_a_step(draft, user)
            draft.settle()
        if not draft.table.ending:
            playing.move_bot(draft)
            draft.settle()


def _answer(draft: Draft, player: Player, seat: int) -> Wait | None:
    play = draft.table.play
    if play is None or draft.table.status == Status.BETWEEN:
        return playing.next_hand(draft, player)
    game = play.match.game
    styles = [bot for bot in game.bots.values() if not bot.searches]
    style = styles[player.id % len(styles)]
    seats = range(draft.table.terms.seats)
    if due := play.match.due([style if each == seat else None for each in seats]):
        return playing.move(draft, player, draft.table.seq, game.format_move(due[1]))
    return None
