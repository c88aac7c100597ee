"""How a page shows a player: `{% avatar user %}` and `{{ user.name|proper_name }}`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import names
from accounts.avatars import avatar_of
from accounts.models import User

register = template.Library()
register.filter(names.proper_name)


@register.simple_tag
def avatar(user: User) -> SafeString:
    """The page must link css/avatar.css."""
    return format_html(
        '<span class="avatar" data-face="{}" data-colour="{}"{}></span>',
        *avatar_of(user),
        " data-bot" if user.kind == User.Kind.BOT else "",
    )
