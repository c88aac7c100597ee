"""What a name may be, and how one is made up."""

import secrets
import unicodedata

from confusable_homoglyphs import confusables

from common.refusals import RefusedError

MAX_NAME_LENGTH = 24
LONGEST_TYPED = 500
"""Longer input is cut off first, because normalising can make text eighteen times as long."""
BOT_SUFFIX = "_bot"
PLANTS = ("fern", "moss", "ivy", "reed", "sage", "hazel", "clover", "rowan", "bramble")
BOT_NAMES = [plant + BOT_SUFFIX for plant in PLANTS]
# These letters are invisible. They would let two names look the same, or a name look empty.
BLANK_LETTERS = "\u115f\u1160\u034f"

MOODS = (
    "Amber Bold Brisk Calm Canny Cheery Clever Dapper Eager Fair Gentle Golden Hardy Jolly Keen "
    "Lively Lucky Mellow Merry Nimble Plucky Proud Quick Quiet Rosy Silver Steady Sunny Swift "
    "Witty Agile Breezy Bright Cosy Crafty Daring Dusky Frosty Gallant Hearty Honest Humble Jaunty "
    "Kindly Loyal Misty Noble Patient Polite Rapid Snowy Spry Stately Tidy Velvet Wise"
)
CREATURES = (
    "Badger Bear Fox Frog Hare Koala Lemur Lynx Moose Otter Owl Panda Puffin Raven Seal Tiger"
)
"""Each is also a face that a player can have."""


def tidy(typed: str) -> str:
    text = typed[:LONGEST_TYPED].replace("\ufeff", "")
    return " ".join(unicodedata.normalize("NFKC", text).split())


def name_key(name: str) -> str:
    """The form in which names are compared: two names with the same key are the same name.

    Unprintable characters become `?`, so they never reach the database.

    >>> name_key("  ADA   Lovelace ")
    'ada lovelace'
    """
    return "".join(c if c.isprintable() else "?" for c in tidy(name).casefold())


def skeleton(name: str) -> str:
    """A form in which names that look alike are equal, by Unicode's table of confusable letters.

    >>> skeleton("B0b_Smith") == skeleton("bob smith")
    True
    """
    letters = unicodedata.normalize("NFD", _latin_lookalikes(tidy(name)))
    plain = "".join(c for c in letters.casefold() if not _is_ignored(c))
    # Case is ignored, so i counts as I, and I looks like both l and 1.
    return plain.translate(str.maketrans("0i1", "oll")).replace("rn", "m")


def clean_name(typed: str) -> str:
    name = tidy(typed)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise RefusedError("bad_name", f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    if not name[0].isalnum() or not all(map(_belongs_in_a_name, name)):
        raise RefusedError(
            "bad_name", "A name starts with a letter or digit, and may have spaces and - _ . '"
        )
    has_suffix = _latin_lookalikes(name).casefold().replace("0", "o").endswith(BOT_SUFFIX)
    if has_suffix or skeleton(name) in map(skeleton, BOT_NAMES):
        raise RefusedError("bad_name", f"Names that end in {BOT_SUFFIX} belong to the bots.")
    return name


def proper_name(name: str) -> str:
    """What a page calls an account, beside a mark that says if it is a bot.

    >>> proper_name("fern_bot"), proper_name("ada")
    ('Fern', 'ada')
    """
    return name.removesuffix(BOT_SUFFIX).capitalize() if name in BOT_NAMES else name


def made_up_name() -> str:
    return f"{secrets.choice(MOODS.split())} {secrets.choice(CREATURES.split())}"


def numbered(name: str, digits: int) -> str:
    suffix = str(10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1)))
    return name[: MAX_NAME_LENGTH - digits] + suffix


def _belongs_in_a_name(character: str) -> bool:
    is_writing = unicodedata.category(character)[0] in "LMN" and character not in BLANK_LETTERS
    return is_writing or character in " -_.'’"


def _latin_lookalikes(name: str) -> str:
    def lookalike(character: str) -> str:
        found = [] if character.isascii() else confusables.is_confusable(character) or []
        glyphs = [glyph["c"] for each in found for glyph in each["homoglyphs"]]
        return next((glyph for glyph in glyphs if glyph.isascii()), character)

    return "".join(map(lookalike, name))


def _is_ignored(character: str) -> bool:
    """Whether a skeleton leaves the character out: a separator, Latin accent or variation selector.

    The marks of other scripts are kept, because there they change the letter.
    """
    return (
        character in " -_.'’"
        or "\u0300" <= character <= "\u036f"
        or "\ufe00" <= character <= "\ufe0f"
    )
