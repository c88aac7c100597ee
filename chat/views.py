from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import friends
from accounts.users import find_user, user_by_id
from accounts.visitors import known_user
from chat import reading
from chat.access import direct_room


@login_required
def friends_page(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    unread = reading.unread_from_friends(user)
    context = {
        "friends": sorted(unread.items(), key=lambda pair: (not pair[1], not pair[0].is_online)),
        "asking": friends.requests_to(user),
        "asked": friends.requests_from(user),
        "blocked": friends.blocked_by(user),
    }
    template = "friend_lists" if "lists" in request.GET else "friends"
    return render(request, f"chat/{template}.html", context)


@login_required
def conversation(request: HttpRequest, user_id: int = 0, name: str = "") -> HttpResponse:
    user, other = known_user(request), find_user(name) if name else user_by_id(user_id)
    context = {
        "other": other,
        "room": direct_room(user, other),
        "is_blocked": friends.relation(user, other) == "blocked",
    }
    return render(request, "chat/conversation.html", context)
