"""The socket that every page opens: direct messages, invitations, alerts and counts."""

from collections import Counter
from collections.abc import Collection

from django.db import Error as DatabaseError

from accounts import friends, presence
from accounts.consumers import UNAVAILABLE, UserConsumer
from accounts.credentials import SESSION_ENDED, Dismissal, dismissals
from accounts.models import User
from chat import delivery, reading
from chat.access import direct_readers
from common import background, bus
from common.database import DatabaseThreads, among
from common.server_messages import PONG, Counts
from engine.shapes import Json

NO_USER = Dismissal("unauthorized", "An inbox needs a user.", SESSION_ENDED)

_thread = DatabaseThreads("inbox")


class InboxConsumer(UserConsumer):
    """A user's socket at `/ws/inbox`. It answers anything that the client sends with `pong`.

    When Ada writes to Bo, for example, Bo's inbox sends `chat` with her line, and `counts` with one
    more `unread`.
    """

    async def open(self) -> None:
        if self.user is None:
            await self.dismiss(NO_USER)
            return
        topic = presence.topic_of(self.user.pk)
        self.stack.enter_context(delivery.listening(topic, self, direct_readers))
        self.stack.enter_context(bus.listening(topic, self.on_news))
        _to_count.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.show(PONG)

    def on_news(self, news: Json) -> None:
        if news["type"] == "alert":
            background.spawn(self.show(news))
        else:
            _to_count.add(self)


def counts_of(user_ids: Collection[int]) -> dict[int, Counts]:
    """It takes three queries, for any number of users."""
    unread: Counter[int] = Counter()
    for user_id, _, count in reading.unread_by_friend(user_ids):
        unread[user_id] += count
    requests = friends.request_counts(user_ids)
    notified = User.objects.filter(pk__in=among(user_ids), has_notice=True)
    has_notice = set(notified.values_list("pk", flat=True))
    return {
        user_id: {
            "type": "counts",
            "unread": unread[user_id],
            "requests": requests.get(user_id, 0),
            "notice": user_id in has_notice,
        }
        for user_id in user_ids
    }


async def _send_counts(inboxes: list[InboxConsumer]) -> None:
    credentials = {inbox.credential for inbox in inboxes}
    try:
        ended = await _thread.run(dismissals, credentials)
        counts = await _thread.run(counts_of, {each.user_id for each in credentials})
    except DatabaseError:
        # Each page will reconnect, and gets its counts then.
        for inbox in inboxes:
            await inbox.dismiss(UNAVAILABLE)
        raise
    for inbox in set(inboxes):
        if dismissal := ended.get(inbox.credential):
            await inbox.dismiss(dismissal)
        else:
            await inbox.show(counts[inbox.credential.user_id])


_to_count = background.Batcher(_send_counts)
