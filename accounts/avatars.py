"""A player's picture: a face on a coloured disc. The drawings are in static/avatars.svg."""

from typing import NamedTuple

from accounts.models import User
from accounts.names import BOT_SUFFIX, CREATURES, PLANTS
from common.refusals import RefusedError

FACES = tuple(CREATURES.lower().split())
COLOURS = ("coral", "amber", "lime", "mint", "sky", "indigo", "lilac", "rose")


class Avatar(NamedTuple):
    face: str
    colour: str


def avatar_of(user: User) -> Avatar:
    """The user's choice, or else one drawn from their id. Only a bot has a plant's face.

    >>> avatar_of(User(pk=1)), avatar_of(User(pk=2, face="owl"))
    (Avatar(face='lynx', colour='mint'), Avatar(face='owl', colour='lilac'))
    """
    if user.kind == User.Kind.BOT and (plant := user.name.removesuffix(BOT_SUFFIX)) in PLANTS:
        return Avatar(plant, COLOURS[PLANTS.index(plant) * 3 % len(COLOURS)])
    # Friends who join together have ids that are close, and these steps keep them unalike.
    face = FACES[user.pk * 7 % len(FACES)]
    colour = COLOURS[(user.pk * 3 + user.pk // len(FACES)) % len(COLOURS)]
    return Avatar(user.face or face, user.colour or colour)


def choose(user: User, face: str, colour: str) -> None:
    if face not in FACES:
        raise RefusedError("malformed", f"The face must be one of: {', '.join(FACES)}.")
    if colour not in COLOURS:
        raise RefusedError("malformed", f"The colour must be one of: {', '.join(COLOURS)}.")
    user.face, user.colour = face, colour
    user.save(update_fields=["face", "colour"])
