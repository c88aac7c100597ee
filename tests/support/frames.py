"""Holds real frames to the types from which the browser's are made."""

from typing import get_args

import msgspec

from common.server_messages import ServerMessage

TYPES = {
    name: kind
    for kind in get_args(ServerMessage)
    for name in get_args(kind.__annotations__["type"])
}


def checked(frame):
    """msgspec refuses a field that is missing or wrong, and drops one that is not declared."""
    assert msgspec.convert(frame, TYPES[frame["type"]]) == frame
    return frame
