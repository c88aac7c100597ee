"""Making reports and appeals."""

from accounts.models import User
from chat.models import Message
from common.limits import Limit
from common.locks import exclusive
from common.refusals import RefusedError
from common.text import clean_line
from engine.shapes import Json
from games.models import Match
from moderation import evidence
from moderation.models import Action, Report, mention

LONGEST_TEXT = 1000
REPORTS = Limit("reports", count=10, seconds=600)


def report(
    reporter: User,
    subject: User,
    typed: str,
    message: Message | None = None,
    match: Match | None = None,
) -> Report:
    text = clean_line(typed, "A report", LONGEST_TEXT)
    if subject == reporter or subject.kind == User.Kind.BOT:
        raise RefusedError("illegal", "A report is about another person.")
    if match and not evidence.has_sat(subject, match):
        raise RefusedError("illegal", f"{subject.name} did not play in that match.")
    REPORTS.spend(reporter.pk)
    if message:
        kind, lines = Report.Kind.MESSAGE, evidence.around(reporter, message)
        kind_of_room, _, key = message.room.partition(":")
        match = None if kind_of_room == "dm" else Match.objects.filter(pk=key).first()
    elif match:
        kind, lines = Report.Kind.MATCH, evidence.at_table(reporter, subject, match.pk)
    else:
        kind, lines = Report.Kind.PERSON, evidence.between(reporter, subject)
    about = {"kind": kind, "subject": subject, "message": message, "match": match}
    chat = evidence.copied(lines, message)
    with exclusive(f"report:{subject.pk}"):
        same = reporter.reports_made.filter(text=text, is_open=True, **about)
        # A form that is sent twice makes one report. If the subject has written more since, the
        # same text makes a new report, so that the new messages are copied.
        if made := next((each for each in same if message or _holds(each, chat, subject)), None):
            return made
        made = Report.objects.create(reporter=reporter, text=text, chat=chat, **about)
        made.quoted.set({line.author_id for line in lines})
        return made


def open_case(moderator: User, subject: User) -> Report:
    text = f"Opened by {mention(moderator)}."
    with exclusive(f"report:{subject.pk}"):
        return Report.objects.get_or_create(
            kind=Report.Kind.PERSON, subject=subject, reporter=None, text=text, is_open=True
        )[0]


def appeal(user: User, action: Action, typed: str) -> Report:
    if action.subject != user or not action.stands or action.kind == Action.Kind.CLOSE:
        raise RefusedError("forbidden", "There is nothing of yours to appeal there.", 403)
    fields = {"kind": Report.Kind.APPEAL, "subject": user, "reporter": user}
    text = clean_line(typed, "An appeal", LONGEST_TEXT)
    made, is_new = Report.objects.get_or_create(appealed=action, defaults=fields | {"text": text})
    if not is_new and made.text != text:
        raise RefusedError("illegal", "That has been appealed already.", 409)
    return made


def signal(subject: User, text: str, match: Match) -> None:
    """Makes an automatic report, unless the same one is already open."""
    open_signals = Report.objects.filter(kind=Report.Kind.SIGNAL, subject=subject, is_open=True)
    if not open_signals.filter(text=text).exists():
        Report.objects.create(kind=Report.Kind.SIGNAL, subject=subject, text=text, match=match)


def _holds(report: Report, chat: list[Json], subject: User) -> bool:
    return all(line in report.chat for line in chat if line["user_id"] == subject.pk)
