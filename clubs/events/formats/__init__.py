"""The three formats. Each is a `Format`, which the director and the pages know only as that."""

from clubs.events.formats.arena import Arena
from clubs.events.formats.base import Format
from clubs.events.formats.freeze_out import FreezeOut
from clubs.events.formats.rounds import Rounds
from clubs.events.models import Event

FORMATS: dict[str, type[Format]] = {
    Event.Format.ARENA: Arena,
    Event.Format.ROUNDS: Rounds,
    Event.Format.FREEZE_OUT: FreezeOut,
}


def format_of(event: Event) -> Format:
    return FORMATS[event.format](event)
