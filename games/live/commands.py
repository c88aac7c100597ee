"""What a client may send, and the command that each message stands for."""

from functools import partial

from accounts import friends, sanctions, users
from accounts.models import User
from accounts.names import BOT_NAMES
from common.database import DatabaseThreads
from common.parsing import parse_object
from common.refusals import RefusedError
from engine.errors import MalformedError, quoted
from engine.fairdeal import as_digest, as_seed, digest
from engine.shapes import Json, as_flag, as_text, as_whole, as_word
from games import clashes
from games.live.room import Room
from games.store import player_of
from table import deadlines, hosting, pace, playing, seating
from table.draft import Command, Draft
from table.events import Player

MAX_MESSAGE_LENGTH = 8192
PLAIN_COMMANDS = {
    "leave": seating.leave,
    "stop": playing.stop,
    "resign": playing.resign,
    "return": playing.come_back,
    "start": hosting.start_early,
}
MESSAGE_TYPES = (
    *("ping", "chat", "move", "sit", "seed", "call_bot", "rules", "add_bots", "kick", "pace"),
    "next",
    *PLAIN_COMMANDS,
)

_threads = DatabaseThreads("seating", count=2)


def read_message(text: str | None) -> tuple[str, Json]:
    """A frame's type and its fields."""
    if text is None:
        raise MalformedError("Messages are JSON in text frames.")
    if len(text) > MAX_MESSAGE_LENGTH:
        raise RefusedError("too_large", f"A message is at most {MAX_MESSAGE_LENGTH} characters.")
    message = parse_object(text.removeprefix("\ufeff"), "A message")
    kind = as_word(message.get("type"), "`type`")
    if kind not in MESSAGE_TYPES:
        raise MalformedError(f"Unknown message type {quoted(kind)}.")
    return kind, message


async def command_for(kind: str, message: Json, player: Player, room: Room) -> Command:
    match kind:
        case "move":
            seq = as_whole(message.get("seq"), "`seq`")
            text = as_text(message.get("move"), "`move`")
            return partial(playing.move, player=player, seq=seq, text=text)
        case "seed":
            return partial(seating.give_seed, player=player, seed=as_seed(message.get("seed")))
        case "next":
            hand = _optional_whole(message, "hand")
            return partial(playing.next_hand, player=player, hand=hand)
        case "call_bot":
            return partial(deadlines.call_bot, player=player, up_since=room.heartbeat.up_since())
        case "rules":
            return partial(hosting.set_rules, player=player, rules=message.get("rules"))
        case "add_bots":
            level = as_word(message.get("bot", room.table.terms.game.usual_bot.name), "`bot`")
            accounts = await _threads.run(_bot_accounts)
            return partial(hosting.fill_with_bots, player=player, level=level, accounts=accounts)
        case "pace":
            percent = as_whole(message.get("percent"), "`percent`")
            return partial(pace.ask, player=player, percent=percent)
        case "kick":
            seat = as_whole(message.get("seat"), "`seat`")
            user_id = _optional_whole(message, "user_id")
            accounts = await _threads.run(_bot_accounts)
            return partial(
                hosting.kick, player=player, seat=seat, accounts=accounts, user_id=user_id
            )
    return partial(PLAIN_COMMANDS[kind], player=player)


async def sit_command(message: Json, user: User, room: Room, by_token: bool) -> Command:
    """A page sits down by itself, but a program chooses each table that it sends `sit` to."""
    seed = "" if message.get("seed") is None else as_seed(message["seed"])
    seed_hash = as_digest(message.get("seed_hash") or (seed and digest(seed)), "`seed_hash`")
    replace = as_flag(message.get("replace", False), "`replace`")
    several_tables = as_flag(message.get("several_tables", by_token), "`several_tables`")
    blocked = await _threads.run(_prepare_to_sit, user)

    def sit(draft: Draft) -> None:
        table = draft.table
        if table.seat_of(player_of(user)) is None:
            if table.terms.public:
                sanctions.check_may_seek(user)
            elif table.terms.rated:
                sanctions.check_may_play_rated(user)
            seating.check_nobody_blocked(table, blocked)
        seating.sit(draft, player_of(user), seed_hash, seed, replace)

    def sit_and_arrive(draft: Draft) -> None:
        sit(draft)
        room.note_presence(draft)

    if several_tables or not room.table.terms.clocked:
        return sit_and_arrive
    table = await _threads.run(clashes.sit_at_one_table, user, room.table.terms.id, sit)
    await room.follow(table.position, [])
    return room.note_presence


def _optional_whole(message: Json, field: str) -> int | None:
    return None if message.get(field) is None else as_whole(message[field], f"`{field}`")


def _prepare_to_sit(user: User) -> set[int]:
    user.refresh_from_db()
    return friends.blocked_with(user)


def _bot_accounts() -> list[Player]:
    return [player_of(users.bot_account(number)) for number in range(len(BOT_NAMES))]
