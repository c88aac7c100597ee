"""The copy of the chat that a case holds, and what becomes of it when an account is deleted."""

from datetime import UTC, datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from chat.access import direct_room, find_access
from chat.models import Message
from common.parsing import LAST_ID
from common.refusals import RefusedError
from engine.shapes import Json
from games.models import LogEntry, Match
from games.table_chat import rooms_of
from moderation.models import Report
from table.events import Kicked, Sat, Stood

MESSAGES_AROUND = 5
LATEST_MESSAGES = 20
LATEST_TABLES = 20
AFTER_A_KICK = timedelta(seconds=30)
"""A message sent together with a kick can be stored just after it, and may still be reported."""


def has_sat(user: User, match: Match) -> bool:
    """Somebody who stood up or was kicked before the deal has no seat, but is in the log."""
    return match.seats.filter(user=user).exists() or match.log.filter(user_id=user.pk).exists()


def reportable_message(reporter: User, message_id: int) -> Message:
    message = Message.objects.filter(pk=message_id).first() if 0 < message_id <= LAST_ID else None
    if message is None or not _seen_by(reporter, message.room).filter(pk=message.pk).exists():
        raise RefusedError("not_found", "There is no such message.", 404)
    return message


def around(reporter: User, message: Message) -> list[Message]:
    seen = _seen_by(reporter, message.room)
    before = _latest(seen.filter(pk__lt=message.pk), MESSAGES_AROUND)
    return [*before, message, *seen.filter(pk__gt=message.pk).order_by("pk")[:MESSAGES_AROUND]]


def at_table(reporter: User, subject: User, match_id: str) -> list[Message]:
    room = rooms_of(match_id)[0]
    lines = _latest(_seen_by(reporter, room))
    if all(line.author != subject for line in lines):
        lines += _latest(_seen_by(reporter, room, AFTER_A_KICK).filter(author=subject))
    return sorted(set(lines), key=lambda line: line.pk)[-LATEST_MESSAGES:]


def between(reporter: User, subject: User) -> list[Message]:
    """Their direct messages, or else the last table at which the reporter heard from the other."""
    if lines := _latest(_seen_by(reporter, direct_room(reporter, subject))):
        return lines
    sat = LogEntry.objects.filter(match=OuterRef("match"), user_id=subject.pk)
    shared = LogEntry.objects.filter(Exists(sat), user_id=reporter.pk).order_by("-at")
    for match_id in shared.values_list("match_id", flat=True)[:LATEST_TABLES]:
        lines = at_table(reporter, subject, match_id)
        if any(line.author == subject for line in lines):
            return lines
    return []


def copied(messages: list[Message], reported: Message | None) -> list[Json]:
    return [
        {
            "user_id": message.author_id,
            "name": message.author.name,
            "at": f"{message.sent_at:%d %b %H:%M}",
            "text": message.text,
            "earlier": message.earlier,
            "deleted": message.deleted,
            "reported": message == reported,
        }
        for message in messages
    ]


def forget(user: User) -> None:
    """Removes a user who has just been deleted from every report that involves or quotes them."""
    quoting = user.reports_quoting.values("pk")
    cases = Report.objects.filter(Q(subject=user) | Q(reporter=user) | Q(pk__in=quoting))
    for report in cases.select_for_update():
        drop_the_deleted(report)


def drop_the_deleted(report: Report) -> None:
    """Removes deleted users from a report's copy of the chat. Their names are replaced at once.
    Their messages are kept as evidence until the case is closed."""
    ids = {report.subject_id, report.reporter_id, *(line["user_id"] for line in report.chat)}
    deleted = User.objects.filter(pk__in=[each for each in ids if each], kind=User.Kind.DELETED)
    gone: dict[int | None, str] = dict(deleted.values_list("pk", "name"))
    for line in report.chat:
        line["name"] = gone.get(line["user_id"], line["name"])
    if not report.is_open:
        # A line with no id is by somebody who was deleted before lines had ids.
        kept = [line for line in report.chat if line["user_id"] not in (None, *gone)]
        report.chat = [] if report.subject_id in gone else kept
        if report.reporter_id in gone:
            report.text = ""
    report.save(update_fields=["chat", "text"])


def _latest(messages: QuerySet[Message], count: int = LATEST_MESSAGES) -> list[Message]:
    return list(messages.order_by("-pk")[:count])[::-1]


def _seen_by(user: User, room: str, grace: timedelta = timedelta()) -> QuerySet[Message]:
    """Only somebody who is in a room, or was at the time, can hand its messages to a moderator."""
    messages = Message.objects.filter(room=room).select_related("author")
    if find_access(user, room):
        return messages
    match_id = room.partition(":")[2]
    left_at = _left_at(user, match_id) if room == rooms_of(match_id)[0] else None
    return messages.filter(sent_at__lte=left_at + grace) if left_at else messages.none()


def _left_at(user: User, match_id: str) -> datetime | None:
    log = LogEntry.objects.filter(match=match_id)
    sat = log.filter(user_id=user.pk, kind=Sat.kind).last()
    if sat is None:
        return None
    partings = log.filter(kind__in=(Kicked.kind, Stood.kind), seat=sat.seat)
    left = partings.filter(position__gt=sat.position).first()
    return datetime.fromtimestamp(left.at, UTC) if left else None
