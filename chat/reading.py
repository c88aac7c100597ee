"""Messages as one reader may see them."""

from collections import Counter

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts import friends
from accounts.models import User
from chat.access import access_to, direct_room, find_access
from chat.models import Membership, Message
from chat.writing import EMOJI, QUICK_PHRASES
from common.refusals import RefusedError
from engine.shapes import Json

PAGE_SIZE = 40


def history(user: User, room: str, before: int) -> Json:
    access = access_to(user, room)
    messages = _visible_to(user).filter(room=room, pk__lt=before).order_by("-pk")
    page = list(messages[: PAGE_SIZE + 1])
    membership = _membership(user, room)
    return {
        "messages": [_spelled(message, user) for message in reversed(page[:PAGE_SIZE])],
        "more": len(page) > PAGE_SIZE,
        "unread": unread_counts(user, [room]).get(room, 0),
        "muted": membership.muted,
        "may_write": access.may_write,
        "among_strangers": bool(access.strangers),
        "own_free_text": membership.free_text,
        "free_text": access.allows_free_text(room),
        "phrases": QUICK_PHRASES,
        "emoji": EMOJI,
    }


def find_message(user: User, message_id: int) -> Message:
    message = Message.objects.filter(pk=message_id).first()
    if message is None or find_access(user, message.room) is None:
        raise RefusedError("not_found", "There is no such message.", 404)
    return message


def delivery(user: User, news: Json) -> Json | None:
    """What a socket should pass on for this news, if its user may see it."""
    if news["type"] == "chat_room":
        return news if find_access(user, news["room"]) else None
    message = _visible_to(user).filter(pk=news["id"]).first()
    if message is None or find_access(user, message.room) is None:
        return None
    if _membership(user, message.room).muted and message.author_id != user.pk:
        return None
    return {"type": news["type"]} | _spelled(message, user)


def unread_counts(user: User, rooms: list[str]) -> dict[str, int]:
    """Muted rooms have none."""
    own = Membership.objects.filter(user=user)
    read_up_to = Subquery(own.filter(room=OuterRef("room")).values("read_up_to"))
    unread = (
        _visible_to(user)
        .filter(room__in=rooms, pk__gt=Coalesce(read_up_to, 0), deleted=False, hidden=False)
        .exclude(Q(author=user) | Q(room__in=own.filter(muted=True).values("room")))
    )
    return dict(unread.prefetch_related(None).values_list("room").annotate(Count("pk")))


def unread_from_friends(user: User) -> dict[User, int]:
    rooms = {friend: direct_room(user, friend) for friend in friends.friends_of(user)}
    counts = unread_counts(user, list(rooms.values()))
    return {friend: counts.get(room, 0) for friend, room in rooms.items()}


def _visible_to(user: User) -> QuerySet[Message]:
    messages = Message.objects.exclude(author__in=friends.blocked_by(user))
    return messages.select_related("author").prefetch_related("reactions")


def _membership(user: User, room: str) -> Membership:
    return Membership.objects.filter(user=user, room=room).first() or Membership()


def _spelled(message: Message, reader: User) -> Json:
    removed = "hidden" if message.hidden else "deleted" if message.deleted else None
    reactions = [] if removed else list(message.reactions.all())
    return {
        "id": message.pk,
        "room": message.room,
        "user_id": message.author_id,
        "name": message.author.name,
        "own": message.author_id == reader.pk,
        "text": "" if removed else message.text,
        "link": None if removed else message.link or None,
        "at": message.sent_at.isoformat(),
        "edited": bool(message.earlier),
        "removed": removed,
        "reactions": dict(Counter(reaction.emoji for reaction in reactions)),
        "own_reactions": [each.emoji for each in reactions if each.user_id == reader.pk],
    }
