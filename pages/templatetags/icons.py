"""Line icons on a 24 by 24 grid. They are written into the page, so they cost no request."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

PATHS = {
    "play": "M11 3h7a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z"
    "M6 6.5l-1.6.5a2 2 0 0 0-1.3 2.5l3 10.5a2 2 0 0 0 2 1.5M14.5 8l2 3-2 3-2-3z",
    "daily": "M6 5h12a2.5 2.5 0 0 1 2.5 2.5V18a2.5 2.5 0 0 1-2.5 2.5H6A2.5 2.5 0 0 1 3.5 18V7.5"
    "A2.5 2.5 0 0 1 6 5zM3.5 10h17M8 3v4M16 3v4M9 15l2 2 4-4",
    "ladder": "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
    "puzzles": "M7 2.5h10a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2z"
    "M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8M12 17h.01",
    "events": "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4v1a4 4 0 0 0 3.5 4M17 6h3v1a4 4 0 0 1-3.5 4"
    "M12 14v6M8 20h8",
    "more": "M4 7h16M4 12h16M4 17h16",
    "watch": "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12zM9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
    "friends": "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0"
    "M16 4.7a3.5 3.5 0 0 1 0 6.6M18 15.2a6 5.5 0 0 1 3.5 4.8",
    "ring": "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M7.5 12a4.5 4.5 0 1 0 9 0 4.5 4.5 0 0 0-9 0"
    "M12 3v4.5M12 16.5V21M3 12h4.5M16.5 12H21",
    "device": "M8 2.5h8a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2zM11 18h2",
    "campfire": "M12 2.5c1 3.5 5 5.5 5 9.5a5 5 0 0 1-10 0c0-1.5.8-3 2-4 .3 1.2 1 2 1.5 2"
    " 0-3 .5-5.5 1.5-7.5zM5 21.5l14-2M5 19.5l14 2",
}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', PATHS[name]
    )
