"""What an app above `games` changes about the tables that it opens, by their `Source`."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from accounts.models import User
from engine.shapes import Json
from games.models import Match


class Button(TypedDict):
    """A `link` opens the address `to`, a `post` posts to it, and a `copy` copies `to` as text."""

    label: str
    kind: Literal["link", "post", "copy"]
    to: str


class Sheet(TypedDict):
    """The end of the result sheet of a ladder match, a daily deal or an event's match.

    The first of the `buttons` is the main one. `verdict` replaces the usual words for a valid
    match. While `pending` is true there is more to come, so ask again.
    """

    notes: list[str]
    buttons: list[Button]
    verdict: NotRequired[str]
    pending: NotRequired[bool]


class RatingChange(NamedTuple):
    rating_after: float
    change: float


class OwnRatings(NamedTuple):
    changes: dict[tuple[str, int], RatingChange]
    """By match id and user id."""
    awaited: set[str]
    """The valid matches that have yet to be rated. Their verdicts are shown as pending, since
    programs take a rating change as final once there is a verdict."""


class Hooks(NamedTuple):
    """An app adds its hooks in `ready()`:

    HOOKS[Source.EVENT] = Hooks(no_rematch="The event chooses your next table.", sheet=back_link)
    """

    label: str = ""
    """Names the kind of table in the room's heading."""
    rated_as: Callable[[Match], str] | None = None
    """Any words that it gives replace "Rated" or "Not rated" at the table."""
    no_rematch: str = ""
    """If set, a rematch is refused with this sentence."""
    resigning: str = ""
    """What resigning costs, for the question that comes before it."""
    page_data: Callable[[Match], Json] | None = None
    """More data for the scripts of the room's page and the replay's."""
    sheet: Callable[[Match, User | None], Sheet] | None = None
    """Replaces the offer of a rematch. It is called with a match that has ended, dealt or not, and
    with whoever is looking, both before and after the verdict."""
    ratings: Callable[[Sequence[Match]], OwnRatings] | None = None
    """For a source that has ratings of its own."""
    seat_ratings: Callable[[Match], dict[int, tuple[float, bool]]] | None = None
    """The ratings to show at the seats, by user id, and whether each is provisional."""


HOOKS: dict[str, Hooks] = {}


def hooks_of(match: Match) -> Hooks:
    return HOOKS.get(match.source, Hooks())


def sheet_of(match: Match, viewer: User | None) -> Sheet | None:
    sheet = hooks_of(match).sheet
    return sheet(match, viewer) if sheet and match.ending else None


def own_ratings(matches: Sequence[Match]) -> OwnRatings:
    found = OwnRatings({}, set())
    for source, hooks in HOOKS.items():
        if hooks.ratings and (own := [match for match in matches if match.source == source]):
            changes, awaited = hooks.ratings(own)
            found.changes.update(changes)
            found.awaited.update(awaited)
    return found
