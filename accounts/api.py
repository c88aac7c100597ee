from itertools import chain

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from accounts import friends, tokens
from accounts.models import User
from accounts.users import named_user
from accounts.visitors import api_route, known_user, new_guest
from common.parsing import json_body
from common.refusals import RefusedError
from engine.errors import MalformedError
from engine.shapes import Json, as_text, as_word

TIES = {
    "befriend": friends.befriend,
    "unfriend": friends.unfriend,
    "block": friends.block,
    "unblock": friends.unblock,
}


@api_route("POST")
def create_guest(request: HttpRequest) -> HttpResponse:
    guest = new_guest(request, as_text(json_body(request).get("name", ""), "`name`"))
    return JsonResponse({"token": tokens.issue_api_token(guest)} | _person(guest))


@api_route("POST")
def create_personal_link(request: HttpRequest) -> HttpResponse:
    if "Authorization" in request.headers:
        # The session that it opens would outlive the token.
        raise RefusedError("forbidden", "A personal link is made from a page, not a token.", 403)
    secret = tokens.issue_personal_link(known_user(request))
    path = reverse("personal-link", args=[secret])
    return JsonResponse({"path": path, "minutes": tokens.LINK_MINUTES})


@api_route("GET")
def me(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    return JsonResponse({"id": user.pk, "kind": user.label} | _person(user))


@api_route("GET")
def list_friends(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    mutual = list(friends.friends_of(user))
    others = {
        "asking": list(friends.requests_to(user)),
        "asked": list(friends.requests_from(user)),
        "blocked": list(friends.blocked_by(user)),
    }
    return JsonResponse(
        {
            "friends": [_person(friend) | {"online": friend.is_online} for friend in mutual],
            **{tie: [other.name for other in people] for tie, people in others.items()},
            "user_ids": {other.name: other.pk for other in chain(mutual, *others.values())},
        }
    )


@api_route("POST")
def change_tie(request: HttpRequest) -> HttpResponse:
    user, body = known_user(request), json_body(request)
    change = TIES.get(as_word(body.get("do"), "`do`"))
    if change is None:
        raise MalformedError(f"`do` is one of {', '.join(TIES)}.")
    other = named_user(body)
    change(user, other)
    return JsonResponse({"relation": friends.relation(user, other) or None})


def _person(user: User) -> Json:
    return {"user_id": user.pk, "name": user.name}
