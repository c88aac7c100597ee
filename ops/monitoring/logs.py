"""Formats log lines as text or JSON, and keeps seeds and cards out of them.

An exception's message can quote anything, such as a failing row, a key or a card. So the log gives
only an exception's type and traceback. The message is included only for the types in
`SAFE_TO_QUOTE`, which describe the machine or the code.
"""

import json
import logging
import re
import threading
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from types import TracebackType
from typing import Any

import psycopg
from celery import signals
from django import db
from django.template import TemplateDoesNotExist
from kombu.exceptions import OperationalError as BrokerError
from prometheus_client import Counter
from redis import RedisError

SAFE_TO_QUOTE = (
    *(OSError, RedisError, BrokerError, ImportError, NameError, TemplateDoesNotExist),
    *(db.OperationalError, db.InterfaceError, db.IntegrityError),
    *(psycopg.OperationalError, psycopg.InterfaceError, psycopg.IntegrityError),
)
# Master seeds, hand seeds and tokens, and the password in a URL.
SECRETS = re.compile(r"[0-9a-fA-F]{32,}|(?<![\w-])[\w-]{43}(?![\w-])|(?<=://)[^/\s]*(?=@)")
WITHHELD = "[withheld]"
LINES = Counter("fairhand_log_lines", "Lines logged, by level.", ["level"])


class Formatter(logging.Formatter):
    """Formats a log record.

    Pass `extra={"fields": {...}}` when logging to add fields to a line. With `debug`,
    secrets are not removed.
    """

    def __init__(self, *, as_json: bool, debug: bool) -> None:
        super().__init__()
        self.as_json, self.debug = as_json, debug

    def format(self, record: logging.LogRecord) -> str:
        LINES.labels(record.levelname.lower()).inc()
        _, error, frames = record.exc_info or (None, None, None)
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage() if self.debug else _message(record, error),
            **getattr(record, "fields", {}),
        }
        if error is not None:
            told = traceback.format_exception(error) if self.debug else _traceback(error, frames)
            line["traceback"] = "".join(told).rstrip()
        if self.as_json:
            return json.dumps(line, default=str)
        text = f"{line['time']} {record.levelname} {record.name}: {line['message']}"
        return f"{text}\n{line['traceback']}" if "traceback" in line else text


def capture_everything() -> None:
    """Routes warnings, failed threads and Celery's logs through our formatter, too."""
    logging.captureWarnings(True)
    if threading.excepthook is threading.__excepthook__:
        threading.excepthook = _log_thread_failure
    signals.setup_logging.connect(_keep_our_handlers)
    logging.getLogger("django.request").addFilter(_is_worth_a_line)


def _is_worth_a_line(record: logging.LogRecord) -> bool:
    """Drops 503s from the request log.

    They are failed health checks, or a flood during an outage.
    """
    return getattr(record, "status_code", None) != 503


def _keep_our_handlers(**arguments: Any) -> None:
    """Celery sets up no logging of its own if anything listens for this signal."""


def _log_thread_failure(failure: threading.ExceptHookArgs) -> None:
    if not isinstance(failure.exc_value, SystemExit):
        logging.getLogger(__name__).error("A thread failed.", exc_info=failure.exc_value)


def _message(record: logging.LogRecord, error: BaseException | None) -> str:
    arguments = record.args
    if isinstance(arguments, dict) and error:
        # Celery passes the exception and its traceback as text, so replace both.
        arguments = arguments | dict.fromkeys(("exc", "traceback"), _described(error))
    elif isinstance(arguments, tuple):
        arguments = tuple(_described(a) if isinstance(a, BaseException) else a for a in arguments)
    text = _described(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    text = text % arguments if arguments else text
    if record.name == "asyncio":
        # The rest of asyncio's message quotes a callback's arguments.
        text = re.split(r"[(\n]", text)[0]
    if error and not isinstance(error, SAFE_TO_QUOTE) and len(str(error)) > 1:
        text = text.replace(repr(error), _described(error)).replace(str(error), WITHHELD)
    return SECRETS.sub(WITHHELD, text)


def _described(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, SAFE_TO_QUOTE):
        # Postgres puts a row's values on the later lines.
        first_line = str(error).partition("\n")[0]
        return f"{name}: {SECRETS.sub(WITHHELD, first_line)}"
    if isinstance(error, AttributeError) and error.name:
        return f"{name}: {type(error.obj).__name__}.{error.name}"
    return name


def _traceback(error: BaseException, frames: TracebackType | None, depth: int = 0) -> Iterator[str]:
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    within = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for other in [earlier, *within] if depth < 10 else []:
        if other is not None:
            yield from _traceback(other, other.__traceback__, depth + 1)
            yield "That led to:\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(frames)
    yield f"{_described(error)}\n"
