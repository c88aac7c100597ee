"""Who may judge a report, and what they may do about it."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from accounts.repeats import one_at_a_time
from common.refusals import RefusedError
from common.text import clean_line
from moderation.actions import LONGEST_REASON, SANCTIONS, refundable, take
from moderation.models import Action, Report

Kind = Action.Kind
SAME_LENGTH = timedelta(minutes=1)


def kinds_for(report: Report) -> list[Action.Kind]:
    kinds = [Kind.WARN, Kind.MUTE, Kind.BAR, Kind.BAN, Kind.RENAME, Kind.REFUND]
    if report.subject.kind == User.Kind.BOT:
        kinds = []
    elif report.subject.kind == User.Kind.DELETED:
        kinds.remove(Kind.RENAME)
    if report.message:
        kinds.append(Kind.HIDE)
    if report.match and report.match.has_record:
        kinds.append(Kind.REMOVE_SCORE if report.match.is_run else Kind.VOID)
    return [*kinds, Kind.CLOSE] if report.is_open else []


def conflict(moderator: User, report: Report) -> str | None:
    """Why this moderator may not judge the case, if they may not."""
    played = report.match and report.match.seats.filter(user=moderator).exists()
    if moderator in (report.subject, report.reporter) or played:
        return "You cannot judge a case of your own."
    if report.appealed and report.appealed.moderator == moderator:
        return "Somebody else must hear an appeal against your decision."
    if report.subject.is_staff and not moderator.is_superuser:
        return "Only an administrator can judge staff."
    return None


def act(moderator: User, report: Report, kind: str, reason: str, until: datetime | None) -> Action:
    """Takes an action on a report. If the form is sent twice, it returns the first action."""
    _check_may_judge(moderator, report)
    reason = clean_line(reason, "A reason", LONGEST_REASON)
    with one_at_a_time(f"judge:{report.subject_id}"):
        report.refresh_from_db()
        alike = report.actions.filter(moderator=moderator, reason=reason, undone_by=None)
        earlier = next((each for each in alike.filter(undoes=None) if each.kind == kind), None)
        if earlier and _is_repeated(earlier, until):
            return earlier
        return _act(moderator, report, kind, reason, until)


def _is_repeated(earlier: Action, until: datetime | None) -> bool:
    if earlier.until:
        now = timezone.now()
        if until is None or earlier.until < now:
            return False
        length = earlier.until - earlier.taken_at
        return until == earlier.until or abs(length - (until - now)) < SAME_LENGTH
    if earlier.kind == Kind.RENAME:
        return bool(earlier.detail.get("new_name") == earlier.subject.name)
    if earlier.kind == Kind.REFUND:
        return not refundable(earlier.subject).filter(voided=False).exists()
    return True


def _act(moderator: User, report: Report, kind: str, reason: str, until: datetime | None) -> Action:
    if not report.is_open:
        raise RefusedError("illegal", "This case has been closed, so nothing was done.", 409)
    if kind not in kinds_for(report):
        raise RefusedError("illegal", "That cannot be done on this report.")
    if kind == Kind.REFUND and refundable(report.subject).filter(seats__user=moderator).exists():
        raise RefusedError("forbidden", "That would refund a match of your own.", 403)
    if kind in SANCTIONS and until is None:
        raise RefusedError("malformed", "Say for how long.")
    action = Action(kind=kind, subject=report.subject, moderator=moderator, report=report)
    action.until = until if kind in SANCTIONS else None
    return take(action, reason)


def undo(moderator: User, report: Report, action: Action, reason: str) -> Action:
    _check_may_judge(moderator, report)
    if action.report and action.moderator != moderator:
        _check_may_judge(moderator, action.report)
    if action.subject != report.subject or action.kind == Kind.UNDO:
        raise RefusedError("illegal", "That cannot be undone here.")
    reason = clean_line(reason, "A reason", LONGEST_REASON)
    fields = {"kind": Kind.UNDO, "undoes": action, "moderator": moderator, "report": report}
    with one_at_a_time(f"judge:{report.subject_id}"):
        earlier = Action.objects.filter(reason=reason, **fields).first()
        return earlier or take(Action(subject=action.subject, **fields), reason)


def still_binding(undone: Action) -> Action | None:
    """Another sanction of the same kind that stays in force after this one is undone, if any."""
    alike = undone.subject.actions_against.filter(kind=undone.kind, undone_by=None)
    return alike.filter(until__gt=timezone.now()).order_by("until").last()


def _check_may_judge(moderator: User, report: Report) -> None:
    if not moderator.has_perm("moderation.moderate"):
        raise RefusedError("forbidden", "You are not a moderator.", 403)
    if why := conflict(moderator, report):
        raise RefusedError("forbidden", why, 403)
