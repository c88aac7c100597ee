"""Making and changing users."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction

from accounts import names, presence, tokens
from accounts.models import User
from common.limits import Limit
from common.parsing import LAST_ID
from common.refusals import RefusedError
from engine.errors import MalformedError
from engine.shapes import Json, as_text, as_whole

MAX_PASSWORD_LENGTH = 256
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


def named_user(body: Json) -> User:
    """The person whom a request is about. `user_id` wins over `name`, which may have changed."""
    if "user_id" in body:
        return user_by_id(as_whole(body["user_id"], "`user_id`"))
    if "name" not in body:
        raise MalformedError("Say who, with `user_id` or `name`.")
    return find_user(as_text(body["name"], "`name`"))


def create_guest(typed_name: str = "", address_mark: str = "") -> User:
    """A guest with the name asked for, or a made-up one. A name in use gains a number."""
    wanted = names.clean_name(typed_name) if names.tidy(typed_name) else names.made_up_name()
    guest = User(password=make_password(None), address=address_mark)
    name_as_near_as_possible(guest, wanted)
    return guest


def name_as_near_as_possible(user: User, wanted: str) -> None:
    user.name, digits = wanted, 2
    while not _saved(user):
        user.name = names.numbered(wanted, digits)
        digits = min(digits + 1, 9)


def rename(user: User, typed_name: str) -> None:
    name = names.clean_name(typed_name)
    if names.skeleton(name) in user.forbidden_names:
        raise RefusedError("bad_name", "A moderator has taken that name away. Choose another.")
    user.name = name
    if not _saved(user):
        taken = user.name
        user.refresh_from_db()
        raise RefusedError(
            "name_taken", f"Somebody already plays as {taken}, or a name like it.", 409
        )


@transaction.atomic
def claim(guest: User, handle: str, password: str, email: str = "") -> None:
    """Makes a guest a member. It is the same user, so ratings, matches and seats all stay."""
    if not guest.is_guest:
        raise RefusedError("illegal", "You already have a handle.")
    _check_new_password(guest, password)
    rename(guest, handle)
    guest.kind = User.Kind.MEMBER
    guest.save(update_fields=["kind"])
    change_credentials(guest, password, email)


def check_own_password(user: User, password: str) -> None:
    WRONG_PASSWORDS.spend(user.pk)
    if not user.check_password(password[:MAX_PASSWORD_LENGTH]):
        raise RefusedError("bad_password", "That is not your password.", 403)
    WRONG_PASSWORDS.refund(user.pk)


def change_credentials(user: User, password: str, email: str) -> None:
    """An empty password keeps the old one."""
    user.email = email.strip()
    try:
        if user.email:
            validate_email(user.email if len(user.email) <= MAX_EMAIL_LENGTH else "")
    except ValidationError as error:
        raise RefusedError("bad_email", "That is not an email address.") from error
    if password:
        _check_new_password(user, password)
        user.set_password(password)
    user.save(update_fields=["email", "password"])
    if password:
        shut_out_other_browsers(user)


def shut_out_other_browsers(user: User) -> None:
    """After a change of password. Django ends their sessions, but knows nothing of these."""
    tokens.revoke_personal_link(user)
    presence.tell(user.pk, presence.CHECK_STANDING)


@transaction.atomic
def recover(handle: str, code: str, password: str) -> User:
    user = tokens.use_recovery_code(handle, code)
    _check_new_password(user, password)
    change_credentials(user, password, user.email)
    return user


def mark_as_program(user: User) -> None:
    if not user.is_program:
        user.is_program = True
        user.save(update_fields=["is_program"])


def anonymise(user: User) -> None:
    """Leaves a nameless user, which keeps the matches that it played verifiable."""
    user.tokens.all().delete()
    user.ties.all().delete()
    user.ties_to.all().delete()
    user.groups.clear()
    user.set_unusable_password()
    user.kind, user.email, user.seen_at = User.Kind.DELETED, "", None
    user.is_active = user.is_staff = user.is_superuser = user.is_program = False
    if not user.is_silenced:
        user.address = ""
    user.save()
    name_as_near_as_possible(user, names.numbered("Anonymous ", 6))
    presence.tell(user.pk, presence.CHECK_STANDING)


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


def _check_new_password(user: User, password: str) -> None:
    if len(password) > MAX_PASSWORD_LENGTH:
        raise RefusedError("bad_password", f"A password is at most {MAX_PASSWORD_LENGTH} long.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise RefusedError("bad_password", " ".join(error.messages)) from error


def _saved(user: User) -> bool:
    try:
        with transaction.atomic():
            user.save(update_fields=["name", "key", "skeleton"] if user.pk else None)
    except IntegrityError:
        return False
    return True
