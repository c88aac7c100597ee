"""The routes of clubs."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router
from typing_extensions import TypedDict

from accounts.api import Person, Who
from accounts.visitors import known_user, visitor
from clubs.events import seasons
from clubs.membership import access, roster
from clubs.membership.models import Club, Member
from common.api import OPTIONAL_BODY, Answer, JsonBody, Made
from common.fields import Fields, Flag, Text, between, choice
from common.text import clean_line
from engine.shapes import Json
from games.answers import Rules
from games.links import shareable_origin
from moderation import reports
from ratings.game_field import Game

LONGEST_COMPLAINT = 500
LISTED_EVENTS = 100
router = Router()


class ClubMember(Person):
    role: Literal["organiser", "member"]


class SeasonRow(Person):
    place: int
    points: int
    events: int
    wins: int


class ClubAnswer(Answer):
    """Only members are told `invite` and `invite_url`. `chat` names its chat room, `events` has the
    ids of its latest events, and `standings` is the table of the current `season`."""

    id: str
    name: str
    about: str
    public: bool
    url: str
    invite: str | None
    invite_url: str | None
    chat: str
    house_rules: dict[str, Json]
    members: list[ClubMember]
    events: list[str]
    season: int
    standings: list[SeasonRow]


class NewClub(Fields):
    name: Text


@router.post("clubs", response=ClubAnswer)
def found(request: HttpRequest, body: JsonBody[NewClub]) -> HttpResponse:
    """Found a private club, with yourself as its organiser."""
    return _answer(request, roster.found(known_user(request), body.name))


class ClubName(TypedDict):
    id: str
    name: str


class OwnClubs(Answer):
    clubs: list[ClubName]


@router.get("clubs", response=OwnClubs)
def own_clubs(request: HttpRequest) -> HttpResponse:
    """The clubs that you are in."""
    return JsonResponse({"clubs": list(access.clubs_of(known_user(request)).values("id", "name"))})


@router.get("clubs/{str:club_id}", response=ClubAnswer, auth=None)
def club_details(request: HttpRequest, club_id: str) -> HttpResponse:
    """A public club, or one that you are in."""
    return _answer(request, access.find_club(club_id, visitor(request)))


class Invitation(Fields):
    invite: Text = ""
    """A public club needs none."""


@router.post("clubs/{str:club_id}/join", response=ClubAnswer, openapi_extra=OPTIONAL_BODY)
def join(request: HttpRequest, club_id: str, body: JsonBody[Invitation]) -> HttpResponse:
    """Join a club. Joining again changes nothing."""
    user = known_user(request)
    club = access.find_club(club_id, user, body.invite)
    roster.join(user, club, body.invite)
    return _answer(request, club)


@router.post("clubs/{str:club_id}/leave", response=Answer)
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    """Leave a club, and any of its events that you are in."""
    user = known_user(request)
    roster.leave(user, access.find_club(club_id, user))
    return JsonResponse({})


class NewRole(Who):
    role: Annotated[str, choice(Member.Role.values)]


@router.post("clubs/{str:club_id}/members", response=ClubAnswer)
def set_role(request: HttpRequest, club_id: str, body: JsonBody[NewRole]) -> HttpResponse:
    """For an organiser: change a member's role. A removal also replaces the invite."""
    user = known_user(request)
    club = access.find_club(club_id, user)
    roster.set_role(user, club, body.find(), body.role)
    return _answer(request, club)


class Description(Fields):
    name: Text | None = None
    about: Text | None = None
    public: Flag | None = None


@router.post("clubs/{str:club_id}/settings", response=ClubAnswer, openapi_extra=OPTIONAL_BODY)
def describe(request: HttpRequest, club_id: str, body: JsonBody[Description]) -> HttpResponse:
    """For an organiser: change the club's name, its description, or who may see it."""
    user = known_user(request)
    club = access.find_club(club_id, user)
    roster.describe(user, club, body.name, body.about, body.public)
    return _answer(request, club)


class HouseRules(Fields):
    game: Game
    rules: Rules = {}


@router.post("clubs/{str:club_id}/rules", response=ClubAnswer)
def save_rules(request: HttpRequest, club_id: str, body: JsonBody[HouseRules]) -> HttpResponse:
    """For an organiser: save the rules that the club's events of one game use by default."""
    user = known_user(request)
    club = access.find_club(club_id, user)
    roster.save_house_rules(user, club, body.game, body.game.rules(body.rules))
    return _answer(request, club)


@router.post("clubs/{str:club_id}/invite", response=ClubAnswer)
def replace_invite(request: HttpRequest, club_id: str) -> HttpResponse:
    """For an organiser: make a new invite. The old one stops working."""
    user = known_user(request)
    club = access.find_club(club_id, user)
    roster.replace_invite(user, club)
    return _answer(request, club)


class NewSeason(Fields):
    season: Annotated[int, between(1, 9999)]
    """One more than the current season."""


@router.post("clubs/{str:club_id}/season", response=ClubAnswer)
def start_season(request: HttpRequest, club_id: str, body: JsonBody[NewSeason]) -> HttpResponse:
    """For an organiser: close the season table and start a new one."""
    user = known_user(request)
    club = access.find_club(club_id, user)
    roster.start_season(user, club, body.season)
    return _answer(request, club)


class Complaint(Fields):
    text: Text

    def about(self, what: str) -> str:
        """The report quotes the words, since their author may change them."""
        return f"About {what}: {clean_line(self.text, 'A report', LONGEST_COMPLAINT)}"


@router.post("clubs/{str:club_id}/report", response=Made)
def report(request: HttpRequest, club_id: str, body: JsonBody[Complaint]) -> HttpResponse:
    """Report a club's name or description. The report is against whoever wrote them."""
    user = known_user(request)
    club = access.find_club(club_id, user)
    text = body.about(f"the club “{club.name}” ({club.about or 'no description'})")
    return JsonResponse({"id": reports.report(user, club.author, text).pk})


def _answer(request: HttpRequest, club: Club) -> HttpResponse:
    origin = shareable_origin(request).url
    belongs = access.role_of(visitor(request), club.pk) in access.BELONGING
    members = access.members_of(club).select_related("user").order_by("pk")
    events = club.events.order_by("-created_at").values_list("pk", flat=True)
    return JsonResponse(
        {
            "id": club.pk,
            "name": club.name,
            "about": club.about,
            "public": club.public,
            "url": origin + club.get_absolute_url(),
            "invite": club.invite if belongs else None,
            "invite_url": origin + club.invite_path if belongs else None,
            "chat": club.chat_room,
            "house_rules": club.house_rules,
            "members": [
                {"user_id": m.user_id, "name": m.user.name, "role": m.role} for m in members
            ],
            "events": list(events[:LISTED_EVENTS]),
            "season": club.season,
            "standings": seasons.table(club, club.season),
        }
    )
