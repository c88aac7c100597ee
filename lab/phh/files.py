"""From the bytes of a .phh or .phhs file to the fields of each hand in it, one hand at a time."""

import io
import json
import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import BinaryIO, Final, NamedTuple, TextIO

from engine.errors import MalformedError, stray_character
from engine.shapes import Json

MAX_FILE_BYTES: Final = 32 * 1024 * 1024
"""For `read_hands`, which holds every hand at once."""
MAX_HAND_LENGTH: Final = 2 * 1024 * 1024

_KEY: Final = r"""[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+"""
_HEADER: Final = re.compile(rf"[ \t]*\[{_KEY}\][ \t]*(?:#.*)?$")
_ACTIONS: Final = re.compile(r"""^[ \t]*["']?actions["']?[ \t]*=""", re.MULTILINE)
# tomllib needs time and memory that grow with the square of a dotted key's length.
_DEEP_KEY: Final = re.compile(rf"(?:\.{_KEY}){{32}}")
_STRING_OR_COMMENT: Final = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|(?P<basic>\\?\Z))'''
    r"""|'''.*?(?:'{3,5}|(?P<literal>\Z))"""
    r"""|"(?:\\.|[^"\\])*"?|'[^']*'?|#.*""",
    re.DOTALL,
)
_PLACE: Final = re.compile(r"\(at line (\d+), column (\d+)\)$")


class HandText(NamedTuple):
    """One hand as its file has it. Nothing is parsed until `fields` is called."""

    text: str
    line: int
    """Where it starts in the file."""
    parsed: Json | None = None
    """For a hand above the first header, which had to be parsed to know that it is one."""

    def fields(self) -> object:
        if self.parsed is not None:
            return self.parsed
        return next(iter(_parse(self.text, self.line).values()))


def read_hands(data: bytes) -> list[object]:
    if len(data) > MAX_FILE_BYTES:
        raise MalformedError(f"A file of hands is at most {MAX_FILE_BYTES >> 20} MiB.")
    return [hand.fields() for hand in split_hands(as_text(io.BytesIO(data)))]


def as_text(file: BinaryIO) -> TextIO:
    """Decodes UTF-8, UTF-16 or UTF-32 as it is read, by the rule that `json.loads` uses on records.

    The rule suits TOML too, since both start with an ASCII character. Bytes of any other encoding
    are replaced: only names and remarks go beyond ASCII, so no amount changes.
    """
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")


def split_hands(file: TextIO, first_line: int = 1) -> Iterator[HandText]:
    """What the file holds decides whether it is one hand or many, and its name does not."""
    sections = _sections(file, first_line)
    top = next(sections)
    document = _parse(top.text, top.line)
    if "actions" in document or "variant" in document:
        yield top._replace(parsed=document)
        # Tables after one hand are its own extra fields, unless they are hands pasted under it.
        yield from (section for section in sections if _ACTIONS.search(section.text))
        return
    inline = (HandText("", 1, value) for value in document.values() if isinstance(value, dict))
    hands = chain(inline, sections)
    if (first := next(hands, None)) is None:
        raise MalformedError("There is no hand in this file.")
    yield first
    yield from hands


def _sections(file: TextIO, first_line: int) -> Iterator[HandText]:
    """What lies above the first header, such as `[1]`, and then each header with its lines."""
    lines: list[str] = []
    start, length, open_quotes = first_line, 0, ""
    for number, read in enumerate(iter(lambda: file.readline(MAX_HAND_LENGTH + 1), ""), start):
        # Files that were joined keep the byte order mark of each.
        line = read.removeprefix("\ufeff")
        if not open_quotes and _HEADER.match(line):
            yield HandText("".join(lines), start)
            lines, start, length = [], number, 0
        elif open_quotes or '"""' in line or "'''" in line:
            open_quotes = _left_open(open_quotes + " " + line)
        lines.append(line)
        length += len(line)
        if length > MAX_HAND_LENGTH:
            raise MalformedError(
                f"The hand at line {start:,} is over {MAX_HAND_LENGTH:,} characters long."
            )
    yield HandText("".join(lines), start)


def _left_open(line: str) -> str:
    """The quotes of a string that runs on into the next line, if one does."""
    for token in _STRING_OR_COMMENT.finditer(line):
        if token.lastgroup:
            return token[0][:3]
    return ""


def _parse(text: str, first_line: int) -> Json:
    if _DEEP_KEY.search(text):
        raise MalformedError(f"The hand at line {first_line:,} has a key of over 32 dotted parts.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        reason = _explained(str(error), text, first_line)
        raise MalformedError(f"This is not TOML, as PHH must be: {reason}") from None


def _explained(error: str, text: str, first_line: int) -> str:
    """With the line counted in the whole file, and the character named if it is an odd one."""
    place = _PLACE.search(error)
    if place is None:
        return f"{error}."
    line, column = int(place[1]), int(place[2])
    culprit = text.split("\n")[line - 1][column - 1 : column]
    where = f"(at line {first_line + line - 1}, column {column})"
    return f"{error[: place.start()]}{where}.{stray_character(culprit)}"
