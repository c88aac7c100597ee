"""Django's ASGI handler, with one trip to a thread for each request."""

import django
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class SyncStackHandler(ASGIHandler):
    """Runs all the middleware and the view together, as a WSGI server would.

    Django's own handler goes to a thread and back for every hook of every middleware. That is
    about 25 trips, which cost more than most views, and each one interrupts the tables' event loop.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def page_handler() -> SyncStackHandler:
    """In place of `get_asgi_application`."""
    django.setup(set_prefix=False)
    return SyncStackHandler()
