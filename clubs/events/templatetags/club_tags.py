from datetime import datetime

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

register = template.Library()
register.filter(ordinal)


@register.filter
def has_passed(moment: datetime) -> bool:
    return moment <= timezone.now()
