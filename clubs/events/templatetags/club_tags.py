from datetime import datetime

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template import Context
from django.utils import timezone

from accounts.visitors import visitor
from clubs.events import listings

register = template.Library()
register.filter(ordinal)


@register.simple_tag(takes_context=True)
def clubs_at_a_glance(context: Context) -> dict[str, object]:
    return listings.at_a_glance(visitor(context["request"]))


@register.filter
def has_passed(moment: datetime) -> bool:
    return moment <= timezone.now()
