"""Making and changing users."""

import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts import names, passwords, presence, tokens
from accounts.models import FormerName, Token, User
from accounts.passwords import MAX_PASSWORD_LENGTH
from common import statements
from common.limits import Limit
from common.parsing import LAST_ID
from common.refusals import RefusedError
from common.statements import Argument, Statement

MOST_FORMER_HOLDERS = 4
"""How many members may have had one name. Signing in hashes the password once for each."""
MAX_EMAIL_LENGTH = 254
WRONG_PASSWORDS = Limit("wrong passwords", count=10, seconds=600)


def find_user(name: str) -> User:
    user = User.objects.filter(key=names.name_key(name)).first()
    if user is None:
        raise RefusedError("not_found", "Nobody plays under that name.", 404)
    return user


def user_by_id(user_id: int) -> User:
    user = User.objects.filter(pk=user_id).first() if 0 < user_id <= LAST_ID else None
    if user is None:
        raise RefusedError("not_found", "There is no such player.", 404)
    return user


def refresh(user: User) -> None:
    """A quicker `refresh_from_db`."""
    (fresh,) = _user(user.pk)
    vars(user).update(vars(fresh))


@Statement
def _user(user_id: Argument) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


def holders_of(name: str) -> QuerySet[User]:
    """The members who can sign in under a name: whoever has it, and those who had it."""
    key = names.name_key(name)
    ids = [
        *User.objects.filter(key=key).values_list("pk", flat=True),
        *FormerName.objects.filter(key=key).values_list("user", flat=True),
    ]
    return User.objects.filter(pk__in=ids, kind=User.Kind.MEMBER, is_active=True)


def with_password(name: str, password: str) -> User | None:
    key = names.name_key(name)
    holders = sorted(holders_of(name), key=lambda user: user.key != key)
    if not holders:
        # Hash anyway, so that the time taken does not reveal whether the name exists.
        make_password(password)
    return next((user for user in holders if user.check_password(password)), None)


def create_guest(typed_name: str = "", address_hash: str = "") -> User:
    """Makes a guest with this name, or a made-up one. If the name is taken, a number is added."""
    # As `make_password(None)`, which asks the system for each of its forty characters separately.
    guest = User(password=UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20), address=address_hash)
    if names.tidy(typed_name):
        wanted = names.clean_name(typed_name)
    else:
        wanted = names.made_up_name()
        guest.face = wanted.split()[-1].lower()  # A Merry Otter looks like one.
    name_as_near_as_possible(guest, wanted)
    return guest


def name_as_near_as_possible(user: User, wanted: str) -> None:
    user.name, digits = wanted, 2
    while not _try_to_save_name(user):
        user.name = names.numbered(wanted, digits)
        digits = min(digits + 1, 9)


def rename(user: User, typed_name: str) -> None:
    name = names.clean_name(typed_name)
    if names.skeleton(name) in user.forbidden_names:
        raise RefusedError("bad_name", "A moderator has taken that name away. Choose another.")
    others = FormerName.objects.filter(key=names.name_key(name)).exclude(user=user)
    has_too_many_holders = not user.is_guest and others.count() >= MOST_FORMER_HOLDERS
    is_new = names.name_key(name) != user.key
    user.name = name
    if (has_too_many_holders and is_new) or not _try_to_save_name(user):
        user.refresh_from_db()
        raise RefusedError(
            "name_taken", f"Somebody already plays as {name}, or a name like it.", 409
        )


def claim(guest: User, handle: str, password: str, email: str = "") -> None:
    """Makes a guest a member. It is the same user, so ratings, matches and seats all stay."""
    passwords.check_new(guest, password, handle)
    email, hashed = _clean_email(email), make_password(password)
    with transaction.atomic():
        guests = User.objects.filter(pk=guest.pk, kind=User.Kind.GUEST)
        if not guests.update(kind=User.Kind.MEMBER, email=email, password=hashed):
            raise RefusedError("illegal", "You already have a handle.")
        guest.refresh_from_db()
        rename(guest, handle)
        # Former names are kept for signing in, which a guest could not do.
        guest.former_names.all().delete()
    sign_out_other_browsers(guest)


def check_own_password(user: User, password: str) -> None:
    WRONG_PASSWORDS.spend(user.pk)
    if not user.check_password(password[:MAX_PASSWORD_LENGTH]):
        raise RefusedError("bad_password", "That is not your password.", 403)
    WRONG_PASSWORDS.refund(user.pk)


def change_credentials(user: User, password: str, email: str) -> None:
    """Sets the email address, and the password unless `password` is empty."""
    user.email = _clean_email(email)
    if password:
        passwords.check_new(user, password)
        user.set_password(password)
    user.save(update_fields=["email", "password"] if password else ["email"])
    if password:
        sign_out_other_browsers(user)


def sign_out_other_browsers(user: User) -> None:
    """Called after a change of password.

    Django ends the other sessions itself. This also ends the personal link, repeatable forms and
    open sockets.
    """
    tokens.revoke_personal_link(user)
    tokens.forget_forms(user)
    presence.tell(user.pk, presence.RECHECK_ACCOUNT)


def recover(code: Token, password: str) -> User:
    user = code.user
    passwords.check_new(user, password)
    user.set_password(password)  # Hashing is slow, so it happens before the transaction.
    with transaction.atomic():
        if code.delete()[0] == 0:
            raise tokens.wrong_recovery_code()
        user.save(update_fields=["password"])
    WRONG_PASSWORDS.clear(user.pk)
    sign_out_other_browsers(user)
    return user


def mark_as_program(user: User) -> None:
    if not user.is_program:
        user.is_program = True
        statements.update(User, {"id": user.pk}, is_program=True)


def anonymise(user: User) -> None:
    """Deletes a user's personal data.

    The row stays, so that their matches can still be verified.
    """
    user.refresh_from_db()
    user.tokens.all().delete()
    user.ties.all().delete()
    user.ties_to.all().delete()
    user.groups.clear()
    user.former_names.all().delete()
    user.forbidden_names = []
    user.face = user.colour = ""
    user.set_unusable_password()
    user.kind, user.email, user.seen_at = User.Kind.DELETED, "", None
    user.is_active = user.is_staff = user.is_superuser = user.is_program = False
    if not user.is_silenced:
        user.address = ""
    user.save()
    name_as_near_as_possible(user, names.numbered("Anonymous ", 6))
    presence.tell(user.pk, presence.RECHECK_ACCOUNT)


def house_account(name: str, kind: User.Kind) -> User:
    """One of the site's own accounts, to which nobody can sign in."""
    user, _ = User.objects.get_or_create(
        key=names.name_key(name),
        kind=kind,
        defaults={"name": name, "password": make_password(None)},
    )
    return user


def bot_account(number: int) -> User:
    return house_account(names.BOT_NAMES[number], User.Kind.BOT)


def _clean_email(typed: str) -> str:
    email = typed.strip()
    try:
        if email:
            validate_email(email if len(email) <= MAX_EMAIL_LENGTH else "")
    except ValidationError as error:
        raise RefusedError("bad_email", "That is not an email address.") from error
    return email


def _try_to_save_name(user: User) -> bool:
    """Saves the user's name. Returns False if somebody else has it, or one that looks like it."""
    if user.pk is None:
        user.set_name_keys()
        return statements.insert_unless_taken(user)
    try:
        with transaction.atomic():
            _save_new_name(user)
    except IntegrityError:
        return False
    return True


def _save_new_name(user: User) -> None:
    stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    user.save(update_fields=["name", "key", "skeleton"])
    if stored.kind == User.Kind.MEMBER and stored.key != user.key:
        user.former_names.get_or_create(key=stored.key)
    presence.tell_of_rename(user.pk)
