"""Carries out moderation actions and undoes them.

Each makes its change and adds a row to the audit log in one transaction, and notifies its subject.
"""

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import presence, users
from accounts.models import User
from accounts.names import made_up_name, skeleton
from chat.writing import announce_change
from common.locks import exclusive
from common.refusals import RefusedError
from common.text import clean_line
from engine.shapes import Json
from games import exits
from games.models import Match
from moderation import evidence
from moderation.models import Action, Refund, Report
from ratings.models import Placing
from ratings.queries import results_of
from verify.matches import set_voided

Kind = Action.Kind
LONGEST_REASON = 500
SANCTIONS = {
    Kind.MUTE: "muted_until",
    Kind.BAR: "barred_until",
    Kind.BAN: "banned_until",
    Kind.TIME_OUT: "timed_out_until",
}


def take(action: Action, reason: str) -> Action:
    """Carries out an unsaved action, and saves it. An automatic action has no moderator."""
    action.reason = clean_line(reason, "A reason", LONGEST_REASON)
    subject = action.subject
    with exclusive(f"moderate:{subject.pk}"):
        if action.undoes and Action.objects.filter(undoes=action.undoes).exists():
            raise RefusedError("illegal", "That has been undone already.", 409)
        action.detail = {} if action.undoes else _carry_out(action)
        action.save()
        if action.undoes:
            _reverse(action.undoes)
        if told_to(subject).filter(pk=action.pk).exists():
            _update_account(subject)
    if action.kind in (Kind.BAR, Kind.BAN):
        exits.end_rated_play(subject)
    if action.kind == Kind.BAN:
        exits.leave_every_table(subject)
    return action


def told_to(user: User) -> QuerySet[Action]:
    """The actions that a user may see. That includes the closing of their own appeal, but not the
    closing of somebody's report against them."""
    is_closing = Q(kind=Kind.CLOSE) | Q(undoes__kind=Kind.CLOSE)
    return user.actions_against.exclude(is_closing & Q(report__appealed=None))


def refundable(cheat: User) -> QuerySet[Match]:
    """The rated matches in which they placed above or level with somebody."""
    beaten = Placing.objects.filter(entry=OuterRef("entry"), place__gte=OuterRef("place"))
    won = cheat.placings.filter(Exists(beaten.exclude(user=cheat)))
    return Match.objects.filter(pk__in=won.values("entry__match_key"))


def _carry_out(action: Action) -> Json:
    """Returns what an undo will need."""
    subject, report = action.subject, action.report
    if action.kind == Kind.RENAME:
        subject.refresh_from_db()
        old_name = subject.name
        users.name_as_near_as_possible(subject, made_up_name())
        return {"old_name": old_name, "new_name": subject.name}
    if action.kind == Kind.REFUND:
        return _void(subject, [match.pk for match in refundable(subject)])
    if action.kind in (Kind.VOID, Kind.REMOVE_SCORE) and report and report.match:
        return _void(subject, [report.match.pk])
    _hide_or_close(action, done=True)
    return {}


def _reverse(action: Action) -> None:
    if action.kind == Kind.RENAME and action.subject.is_active:
        users.name_as_near_as_possible(action.subject, action.detail["old_name"])
    # A match that another action has also voided stays void, unless that too has been undone.
    others = Action.objects.filter(detail__has_key="matches", undone_by=None)
    still_void = {
        key for detail in others.values_list("detail", flat=True) for key in detail["matches"]
    }
    restored = sorted(set(action.detail.get("matches", [])) - still_void)
    for match_id in restored:
        set_voided(match_id, False)
    _tell_opponents(action.subject, restored, taken_back=True)
    _hide_or_close(action, done=False)
    # An appeal against the action has got what it asked for, so it is closed.
    for appeal in Report.objects.filter(appealed=action, is_open=True):
        _set_open(appeal, False)


def _hide_or_close(action: Action, *, done: bool) -> None:
    report = action.report
    if report and action.kind == Kind.HIDE and report.message:
        hides = Action.objects.filter(kind=Kind.HIDE, report__message=report.message)
        report.message.hidden = done or hides.filter(undone_by=None).exists()
        report.message.save(update_fields=["hidden"])
        announce_change(report.message, witness=report.reporter)
    elif report and action.kind == Kind.CLOSE:
        _set_open(report, not done)


def _set_open(report: Report, is_open: bool) -> None:
    Report.objects.filter(pk=report.pk).update(is_open=is_open)
    report.refresh_from_db()
    evidence.drop_the_deleted(report)


def _tell_opponents(subject: User, match_ids: list[str], *, taken_back: bool) -> None:
    """Stores the refund notices. They are read from the rating changes, so call this while the
    matches count: before a void, or after it is undone."""
    sign = 1 if taken_back else -1
    placings = results_of(match_ids)
    others = User.objects.filter(pk__in={user_id for _, user_id in placings}, is_active=True)
    told = set(others.exclude(pk=subject.pk).values_list("pk", flat=True))
    Refund.objects.bulk_create(
        Refund(user_id=user, match_id=match, change=sign * placing.change, taken_back=taken_back)
        for (match, user), placing in placings.items()
        if user in told
    )
    User.objects.filter(pk__in=told).update(has_notice=True)
    for user_id in told:
        presence.tell(user_id, presence.COUNT_AGAIN)


def _void(subject: User, match_ids: list[str]) -> Json:
    _tell_opponents(subject, match_ids, taken_back=False)
    for match_id in match_ids:
        set_voided(match_id, True)
    return {"matches": match_ids}


def _update_account(user: User) -> None:
    """Recomputes the sanction fields of a user's row from the actions that have not been undone."""
    in_force = Action.objects.filter(subject=user, undone_by=None)
    fields = in_force.aggregate(
        **{field: Max("until", filter=Q(kind=kind)) for kind, field in SANCTIONS.items()}
    )
    renames = in_force.filter(kind=Kind.RENAME, subject__is_active=True)
    fields["forbidden_names"] = [skeleton(rename.detail["old_name"]) for rename in renames]
    silences = in_force.filter(kind__in=(Kind.MUTE, Kind.BAN), until__gt=timezone.now())
    fields["silenced_at"] = silences.values_list("taken_at", flat=True).last()
    User.objects.filter(pk=user.pk).update(has_notice=True, **fields)
    presence.tell(user.pk, presence.RECHECK_ACCOUNT)
