"""What a password may be."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from accounts.models import User
from accounts.names import name_key
from common.refusals import RefusedError

MAX_PASSWORD_LENGTH = 256


def check_new(user: User, password: str, *other_names: str) -> None:
    """Refuses a password that is weak, too long, or equal to one of the user's names.

    `other_names` are names that the user is about to take.
    """
    if len(password) > MAX_PASSWORD_LENGTH:
        raise RefusedError("bad_password", f"A password is at most {MAX_PASSWORD_LENGTH} long.")
    key = name_key(password)
    if key in map(name_key, (user.name, *other_names)) or user.former_names.filter(key=key):
        raise RefusedError("bad_password", "Your password cannot be your name, which is public.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise RefusedError("bad_password", " ".join(error.messages)) from error
