"""The ASGI application: `daphne config.asgi:application`."""

import os
import sys
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path

from ops.serving.handler import page_handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages: Any = page_handler()

# These import models, which needs the line above to have run.
from accounts.sockets import identified  # noqa: E402
from chat.inbox import InboxConsumer  # noqa: E402
from chat.turns import taking_turns  # noqa: E402
from clubs.membership.consumer import ClubConsumer  # noqa: E402
from games.live.consumer import RoomConsumer  # noqa: E402
from games.live.hub import hub  # noqa: E402
from ops.backups import moving  # noqa: E402
from ops.postgres.watchdog import watchdog  # noqa: E402
from ops.serving import static_files  # noqa: E402
from ops.serving.downloads import paced  # noqa: E402

watchdog.fails_fast = True
if not settings.DATABASE_URL:
    moving.lock_against_move()

sockets = URLRouter(
    [
        re_path(r"^ws/rooms/(?P<match_id>[^/]+)/?$", RoomConsumer.as_asgi()),
        re_path(r"^ws/clubs/(?P<club_id>[A-Za-z0-9]+)$", ClubConsumer.as_asgi()),
        re_path(r"^ws/inbox$", InboxConsumer.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
router = ProtocolTypeRouter({"http": taking_turns(paced(pages)), "websocket": identified(sockets)})

if "daphne.server" in sys.modules:
    from ops.serving.transport import bound_every_socket

    bound_every_socket()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    hub.start()  # Daphne sends no lifespan events, so the first request stands in for one.
    if not await static_files.serve(scope, send):
        await router(scope, receive, send)
