"""A worker's part in `simulate --workers`. commands/workers.py is the other."""

import json
from functools import cache

from django.conf import settings
from redis import Redis

from common.processes import long_work
from engine.errors import GameError
from engine.shapes import Json
from lab import orders

ANSWERS_KEPT_SECONDS = 600


def play(key: str, order: Json) -> None:
    if not _redis().exists(key):
        return  # The command has stopped.
    try:
        _answer(key, order, long_work.run(orders.fill, order))
    except GameError as error:
        _answer(key, order, {"error": str(error)})
    except Exception:
        _answer(key, order, {"error": "A worker failed. Its log says why."})
        raise


def _answer(key: str, order: Json, answer: Json) -> None:
    # The sums can pass 64 bits, which orjson refuses.
    text, answers = json.dumps(answer | {"deals": order["deals"]}), f"{key}:answers"
    _redis().rpush(answers, text)
    _redis().expire(answers, ANSWERS_KEPT_SECONDS)


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL)
