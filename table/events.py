"""What can happen at a table. Each event is one row of the log, and these values are stored."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    SEATS = "seats"  # text: how many there are
    TERMS = "terms"  # the rules or the rating changed; the match's row has the new ones
    HOST = "host"
    BOT = "bot"  # text: the bot's label
    HOLD = "hold"  # the seat is kept for a player who has yet to sit
    SIT = "sit"  # text: the hash of the player's seed
    SEED = "seed"  # text: the seed
    TRUST = "trust"  # text: a seed that came with `sit`, before the seating was final
    STAND = "stand"
    EJECT = "eject"  # kicked before the deal
    RESEED = "reseed"  # text: the new commitment
    DEAL = "deal"
    MOVE = "move"  # text: the move
    NEXT = "next"
    PACE = "pace"  # text: the pause that the player wants of bots, in percent
    AWAY = "away"
    BACK = "back"  # text: the process that has the player's socket
    COVER = "cover"  # text: the house bot's label
    RETURN = "return"
    RESIGN = "resign"  # text: the house bot's label
    KICK = "kick"  # text: the house bot's label; player: its account
    FORFEIT = "forfeit"  # a host gave up their place by kicking, and plays on
    OUTAGE = "outage"
    ABANDON = "abandon"  # the seat was still covered when the table closed
    STOP = "stop"
    FINISH = "finish"  # text: an Ending
    REMATCH = "rematch"  # text: the new room's id
    WITHDRAW = "withdraw"  # the rematch's room closed undealt, so it is no longer offered


ATTENDANCE_KINDS = {Kind.COVER, Kind.RETURN, Kind.RESIGN, Kind.ABANDON, Kind.KICK, Kind.FORFEIT}


class Ending(StrEnum):
    TARGET = "target"
    STOPPED = "stopped"
    RESIGNATION = "resignation"
    ABANDONED = "abandoned"
    NEVER_DEALT = "never_dealt"
    RESTORED = "restored"  # It was in play when the backup was taken.


class Player(NamedTuple):
    id: int
    name: str
    kind: str


class Event(NamedTuple):
    kind: Kind
    at: float
    seat: int = -1
    text: str = ""
    player: Player | None = None
