"""A link that is handed round the room, as `clubs/share.html` shows it."""

from django.http import HttpRequest

from games.links import qr_code, shareable_origin


def share(request: HttpRequest, path: str) -> dict[str, object]:
    origin = shareable_origin(request)
    link = origin.url + path
    return {"link": link, "qr_code": None if origin.this_computer_only else qr_code(link)}
