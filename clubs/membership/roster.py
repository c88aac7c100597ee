"""Founding a club, changing it, and the comings and goings of its members."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone

from accounts import sanctions
from accounts.models import User
from clubs.membership import access
from clubs.membership.access import BELONGING, Role
from clubs.membership.models import LONGEST_ABOUT, LONGEST_NAME, Club, Member
from common.limits import Limit
from common.locks import exclusive
from common.refusals import RefusedError
from common.text import clean_line
from engine.game import Game
from engine.rules import Rules
from games.codes import random_code
from games.rooms import new_match_id

MOST_MEMBERS = 1000
INVITE_LENGTH = 12
NEW_CLUBS = Limit("new clubs", count=20, seconds=600)
REPEAT_WITHIN = timedelta(minutes=1)

parted = Signal()
"""Sent with `club` and `user` once somebody has left a club or been removed from it."""


def found(user: User, typed_name: str) -> Club:
    """The same name from the same founder within a minute gives the same club."""
    name = clean_line(typed_name, "A club's name", LONGEST_NAME)
    sanctions.check_may_speak(user)
    with exclusive(f"founder:{user.pk}"):
        recent = access.clubs_of(user).filter(founded_at__gt=timezone.now() - REPEAT_WITHIN)
        if club := recent.filter(author=user, name=name).first():
            return club
        NEW_CLUBS.spend(user.pk)
        invite = random_code(INVITE_LENGTH)
        club = Club.objects.create(id=new_match_id(), name=name, author=user, invite=invite)
        club.members.create(user=user, role=Role.ORGANISER)
        return club


def join(user: User, club: Club, invite: str) -> None:
    with _locked(club):
        role = access.role_of(user, club.pk)
        if role in BELONGING:
            return
        if role == Role.REMOVED:
            raise RefusedError("removed", "An organiser has removed you from this club.", 403)
        if not (club.public or access.is_invited(club, invite)):
            raise RefusedError("forbidden", "That invite is no longer good.", 403)
        _check_has_room(club)
        club.members.create(user=user)


def leave(user: User, club: Club) -> None:
    with _locked(club):
        access.members_of(club).filter(user=user).delete()
        _hand_over(club)
    parted.send(Club, club=club, user=user)


def set_role(organiser: User, club: Club, user: User, role: str) -> None:
    """Promotes, demotes, removes, or lets back in."""
    with _organised(organiser, club):
        member = club.members.filter(user=user).first()
        if member is None:
            raise RefusedError("not_found", f"{user.name} is not in this club.", 404)
        if member.role == role:
            return
        if user == organiser:
            _check_may_step_down(organiser, club, role)
        if member.role == Role.REMOVED:
            _check_has_room(club)
        member.role = role
        member.save()
        if role == Role.REMOVED:
            # Otherwise they could follow the same link again as a new guest.
            club.invite = random_code(INVITE_LENGTH)
    if role == Role.REMOVED:
        parted.send(Club, club=club, user=user)


def describe(
    organiser: User, club: Club, name: str | None, about: str | None, public: bool | None
) -> None:
    """Whatever is None stays as it is."""
    with _organised(organiser, club):
        before = club.name, club.about
        if name is not None:
            club.name = clean_line(name, "A club's name", LONGEST_NAME)
        if about is not None:
            club.about = about.strip() and clean_line(about, "A description", LONGEST_ABOUT)
        if (club.name, club.about) != before:
            sanctions.check_may_speak(organiser)
            club.author = organiser
        if public is not None:
            club.public = public


def save_house_rules(organiser: User, club: Club, game: Game, rules: Rules) -> None:
    with _organised(organiser, club):
        club.house_rules[game.name] = game.changed_rules(rules)


def replace_invite(organiser: User, club: Club) -> None:
    with _organised(organiser, club):
        club.invite = random_code(INVITE_LENGTH)


def start_season(organiser: User, club: Club, number: int) -> None:
    """The request names the new season, so sending it twice starts only one."""
    with _organised(organiser, club):
        if number not in (club.season, club.season + 1):
            raise RefusedError("illegal", f"The next season is number {club.season + 1}.", 409)
        club.season = number


def forget(user: User) -> None:
    """For an account that is being deleted. A club that others are in keeps its name."""
    for club in access.clubs_of(user):
        leave(user, club)
    user.club_places.all().delete()
    Club.objects.filter(author=user).update(about="")


def replace_banned_organisers(club: Club) -> None:
    """A club whose organisers are all banned for good would otherwise have nobody to run it."""
    if not _has_organiser(club):
        with _locked(club):
            _hand_over(club)


def _has_organiser(club: Club) -> bool:
    organisers = club.members.filter(role=Role.ORGANISER)
    return organisers.exclude(user__banned_until__gte=sanctions.FOR_GOOD).exists()


def _hand_over(club: Club) -> None:
    """Makes the longest-standing member an organiser if there is none, or closes an empty club."""
    if _has_organiser(club):
        return
    members = access.members_of(club).order_by("joined_at", "pk")
    if heir := members.exclude(user__banned_until__gte=sanctions.FOR_GOOD).first():
        Member.objects.filter(pk=heir.pk).update(role=Role.ORGANISER)
    elif not members.exists():
        # The row stays, since the club's matches must remain hidden.
        club.name, club.about, club.public = "A closed club", "", False
        club.invite = random_code(INVITE_LENGTH)


def _check_may_step_down(organiser: User, club: Club, role: str) -> None:
    if role == Role.REMOVED:
        raise RefusedError("illegal", "You cannot remove yourself. Leave the club instead.")
    if not club.members.filter(role=Role.ORGANISER).exclude(user=organiser).exists():
        raise RefusedError("illegal", "Make somebody else an organiser first.", 409)


def _check_has_room(club: Club) -> None:
    if access.members_of(club).count() >= MOST_MEMBERS:
        raise RefusedError("full", f"A club has at most {MOST_MEMBERS:,} members.", 409)


@contextmanager
def _locked(club: Club) -> Iterator[None]:
    """Reads the club again under its lock, and saves it afterwards."""
    with exclusive(f"club:{club.pk}"):
        club.refresh_from_db()
        yield
        club.save()


@contextmanager
def _organised(organiser: User, club: Club) -> Iterator[None]:
    with _locked(club):
        access.check_organises(organiser, club)
        yield
