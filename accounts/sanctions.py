"""Enforces sanctions: mutes, bars from rated play, bans, and time-outs from matchmaking.

Moderation stores the end of each sanction on the `User` row. Other apps call the checks here, so
they need not import moderation.
"""

from datetime import UTC, datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from common.refusals import RefusedError

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


def how_long(until: datetime) -> str:
    return "for good" if until >= FOR_GOOD else f"until {until.day} {until:%B %Y, %H:%M} UTC"


def address_hash(address: str) -> str:
    """A keyed hash of an IP address. It shows that two accounts share one, without storing it."""
    return salted_hmac("fairhand.address", address, algorithm="sha256").hexdigest()[:32]


def note_address(user: User, address: str) -> None:
    # The address of a muted or banned account is frozen. Otherwise its owner could visit somebody
    # else's network, and new accounts there would be muted too.
    if not user.is_silenced and user.address != (mark := address_hash(address)):
        user.address = mark
        user.save(update_fields=["address"])


def check_not_banned(user: User) -> None:
    _check(user.banned_until, "banned", "You are banned")


def check_may_play_rated(user: User) -> None:
    check_not_banned(user)
    _check(user.barred_until, "barred", "You are barred from rated play")


def check_may_seek(user: User) -> None:
    check_may_play_rated(user)
    _check(user.timed_out_until, "timed_out", "For leaving games, you are out of matchmaking")


def check_may_speak(user: User) -> None:
    check_not_banned(user)
    _check(user.muted_until, "muted", "You are muted")
    # A muted guest could clear their cookies to get a new account. So accounts that were made at
    # the same address after the mute are muted too. Older accounts there are not.
    now = timezone.now()
    silenced = User.objects.filter(Q(muted_until__gt=now) | Q(banned_until__gt=now))
    if user.address and silenced.filter(address=user.address, silenced_at__lt=user.joined_at):
        message = "An account at your address is muted, so new accounts there are too."
        raise RefusedError("muted", message, 403)


def _check(until: datetime | None, code: str, words: str) -> None:
    if until and until > timezone.now():
        message = f"{words} {how_long(until)}. Your account page says why, and takes an appeal."
        raise RefusedError(code, message, 403)
