"""The routes of users and their friends."""

from itertools import chain
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from ninja import Router
from typing_extensions import TypeAliasType, TypedDict

from accounts import friends, tokens
from accounts.authentication import cookie
from accounts.models import User
from accounts.users import find_user, user_by_id
from accounts.visitors import known_user, new_guest
from common.api import OPTIONAL_BODY, Answer, JsonBody
from common.fields import Fields, Text, Whole, choice, one_required
from common.refusals import RefusedError
from engine.errors import MalformedError
from engine.shapes import Json

TIES = {
    "befriend": friends.befriend,
    "unfriend": friends.unfriend,
    "block": friends.block,
    "unblock": friends.unblock,
}
Kind = TypeAliasType("Kind", Literal["guest", "member", "program", "bot", "demo", "deleted"])
router = Router()


class Person(TypedDict):
    user_id: int
    name: str


class Who(Fields, json_schema_extra=one_required("user_id", "name")):
    """Names a person, by `user_id` or `name`. `user_id` wins, since a name can change."""

    user_id: Whole | None = None
    name: Text | None = None

    @classmethod
    def unused(cls, given: Json) -> dict[str, str]:
        return {"name": "when there is a `user_id`"} if "user_id" in given else {}

    def find(self) -> User:
        if self.user_id is not None:
            return user_by_id(self.user_id)
        if self.name is None:
            raise MalformedError("Say who, with `user_id` or `name`.")
        return find_user(self.name)


class NewGuest(Fields):
    name: Text = ""


class Guest(Person, Answer):
    """The token is shown only once."""

    token: str


@router.post("guests", response=Guest, auth=None, openapi_extra=OPTIONAL_BODY)
def create_guest(request: HttpRequest, body: JsonBody[NewGuest]) -> HttpResponse:
    """Make a guest. A name in use gains a number."""
    guest = new_guest(request, body.name)
    return JsonResponse({"token": tokens.issue_api_token(guest), **_person(guest)})


class PersonalLink(Answer):
    """The link, and how long it lasts."""

    path: str
    minutes: int


@router.post("personal-links", response=PersonalLink, auth=cookie())
def create_personal_link(request: HttpRequest) -> HttpResponse:
    """Make a link that signs another browser in, once."""
    if "Authorization" in request.headers:
        # The session that it opens would outlive the token.
        raise RefusedError("forbidden", "A personal link is made from a page, not a token.", 403)
    secret = tokens.issue_personal_link(known_user(request))
    path = reverse("personal-link", args=[secret])
    return JsonResponse({"path": path, "minutes": tokens.LINK_MINUTES})


class Me(Person, Answer):
    """`id` and `user_id` are the same."""

    id: int
    kind: Kind


@router.get("me", response=Me)
def me(request: HttpRequest) -> HttpResponse:
    """Whom the token or cookie stands for."""
    user = known_user(request)
    return JsonResponse({"id": user.pk, "kind": user.label, **_person(user)})


class Friend(Person):
    online: bool


class Friends(Answer):
    """`user_ids` has the id for each name in the four lists."""

    friends: list[Friend]
    asking: list[str]
    asked: list[str]
    blocked: list[str]
    user_ids: dict[str, int]


@router.get("friends", response=Friends)
def list_friends(request: HttpRequest) -> HttpResponse:
    """Your friends, requests and blocks."""
    user = known_user(request)
    mutual = list(friends.friends_of(user))
    others = {
        "asking": list(friends.requests_to(user)),
        "asked": list(friends.requests_from(user)),
        "blocked": list(friends.blocked_by(user)),
    }
    return JsonResponse(
        {
            "friends": [{**_person(friend), "online": friend.is_online} for friend in mutual],
            **{tie: [other.name for other in people] for tie, people in others.items()},
            "user_ids": {other.name: other.pk for other in chain(mutual, *others.values())},
        }
    )


class TieChange(Who):
    do: Annotated[str, choice(TIES)]


class Relation(Answer):
    """What the other person now is to you."""

    relation: Literal["friend", "asking", "asked", "blocked"] | None


@router.post("ties", response=Relation)
def change_tie(request: HttpRequest, body: JsonBody[TieChange]) -> HttpResponse:
    """Befriend or block somebody, or stop."""
    user, other = known_user(request), body.find()
    TIES[body.do](user, other)
    return JsonResponse({"relation": friends.relation(user, other) or None})


def _person(user: User) -> Person:
    return {"user_id": user.pk, "name": user.name}
