"""Password emails, and telling the operator when they cannot be sent."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from prometheus_client import Counter
from redis import RedisError

from accounts.models import User
from common.refusals import RefusedError

logger = logging.getLogger(__name__)

FAILURES = Counter("fairhand_mail_failures", "Times that the mail server could not be used.")
LAST_FAILURE = "mail:last-failure"


def send_reset_links(users: Iterable[User]) -> None:
    """Emails each user a link that resets their password.

    It connects to the mail server even if there are no users. Otherwise an error would reveal which
    addresses have an account.
    """
    emails, server = [_reset_email(user) for user in users], get_connection()
    try:
        server.open()
        _send(server, emails)
    except OSError as error:  # The errors of smtplib and ssl are OSErrors too.
        _note_failure(error)
        message = "The site cannot send email just now. Try later, or use your recovery code."
        raise RefusedError("unavailable", message, 503) from None
    finally:
        with suppress(OSError):
            server.close()


def last_failure() -> str | None:
    """The last failure to send an email, or None if one has been sent since."""
    with suppress(RedisError):
        failure: str | None = cache.get(LAST_FAILURE)
        return failure
    return None


def _send(server: BaseEmailBackend, emails: list[EmailMessage]) -> None:
    try:
        if server.send_messages(emails):
            with suppress(RedisError):
                cache.delete(LAST_FAILURE)
    except OSError as error:
        _note_failure(error)


def _reset_email(user: User) -> EmailMessage:
    context = {
        "user": user,
        "site_url": settings.SITE_URL,  # The request's Host header could name any site.
        "uid": urlsafe_base64_encode(str(user.pk).encode()),
        "token": default_token_generator.make_token(user),
    }
    subject = render_to_string("accounts/reset_subject.txt").strip()
    body = render_to_string("accounts/reset_email.txt", context)
    return EmailMessage(subject, body, to=[user.email])


def _note_failure(error: OSError) -> None:
    # The text of SMTPRecipientsRefused has the member's address, which must stay out of the log.
    said = "the recipient was refused" if isinstance(error, SMTPRecipientsRefused) else str(error)
    why = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}: {said}"
    FAILURES.inc()
    logger.error("An email was not sent. Check FAIRHAND_SMTP_URL and FAIRHAND_MAIL_FROM. %s", why)
    with suppress(RedisError):
        cache.set(LAST_FAILURE, f"{timezone.now():%d %b %H:%M} UTC, {why}", timeout=None)
