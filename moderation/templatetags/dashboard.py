from typing import Any

from django import template

from accounts import mail
from games.models import Match
from moderation.models import Report
from verify.backlog import backlog

register = template.Library()


@register.simple_tag
def dashboard() -> dict[str, Any]:
    invalid = Match.objects.filter(verdict=Match.Verdict.INVALID)
    waiting = backlog()
    return {
        "open_reports": Report.objects.filter(is_open=True).count(),
        "rejected_runs": invalid.filter(is_run=True).count(),
        "invalid_matches": invalid.filter(is_run=False).count(),
        "mail_failure": mail.last_failure(),
        "pending": waiting.matches,
        "seconds_behind": round(waiting.seconds),
    }
