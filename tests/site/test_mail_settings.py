import runpy

import pytest

from config import settings as module


@pytest.mark.parametrize(
    ("url", "starttls", "tls"),
    [
        ("smtp://mail.example", True, False),
        ("smtp://mail.example:587", True, False),
        ("smtp://ada:secret@mail.example:2525", True, False),
        ("smtps://ada:secret@mail.example", False, True),
        ("smtp://localhost:25", False, False),
    ],
)
def test_only_a_relay_with_no_password_is_spoken_to_in_the_clear(url, starttls, tls, monkeypatch):
    monkeypatch.setenv("FAIRHAND_SMTP_URL", url)
    monkeypatch.setenv("FAIRHAND_MAIL_FROM", "Cards <cards@mail.example>")
    read = runpy.run_path(module.__file__)
    assert (read["EMAIL_USE_TLS"], read["EMAIL_USE_SSL"]) == (starttls, tls)
    assert read["DEFAULT_FROM_EMAIL"] == "Cards <cards@mail.example>"
