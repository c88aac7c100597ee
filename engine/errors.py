"""The ways in which a move or a record can be wrong."""

import unicodedata
from typing import ClassVar


class GameError(Exception):
    """The message is fit to show to a player, and `code` is part of the public interface."""

    code: ClassVar[str] = "error"


class MalformedError(GameError):
    """Not a record, or an unknown word, card or rule."""

    code: ClassVar[str] = "malformed"


class IllegalError(GameError):
    """Well-formed, but not allowed now."""

    code: ClassVar[str] = "illegal"


class CommitmentError(GameError):
    """A secret does not match the hash that was shown for it."""

    code: ClassVar[str] = "commitment"


class ScoreError(GameError):
    """A claimed score is not what the moves give."""

    code: ClassVar[str] = "score"


class VersionError(GameError):
    """An unknown format, engine or bot."""

    code: ClassVar[str] = "version"


def quoted(value: object) -> str:
    """Somebody's input, made short and printable for an error message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of over 4,300 digits.
        return "a huge number"
    return text if len(text) <= 40 else text[:39] + "…"


def stray_character(character: str) -> str:
    """A sentence that names the character at which a parser stopped.

    It is empty for plain ASCII.
    """
    if character.isascii() and (character.isprintable() or character.isspace()):
        return ""
    name = unicodedata.name(character, "control character").lower()
    return f" There is a {name} (U+{ord(character):04X}) there. Retype it as plain text."
