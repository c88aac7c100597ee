"""The routes of device runs. docs/run-tokens.md describes them."""

import json
from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router
from ninja.throttling import BaseThrottle
from pydantic import SkipValidation

from accounts.sanctions import check_not_banned
from accounts.users import mark_as_program
from accounts.visitors import kept_guests, known_user
from common.api import Answer, JsonBody
from common.clients import Client, client_address
from common.fields import Check, Fields, Text, between
from common.limits import Limit
from common.refusals import RefusedError
from engine.errors import GameError, MalformedError
from engine.fairdeal import MAX_SEED_LENGTH, as_seed
from engine.record import split_action
from engine.shapes import as_list, as_whole, as_whole_between
from games import rooms, runs
from games.answers import Action, Digest, Record, Rules
from games.api import Bots
from ratings.game_field import Game
from verify import device_runs, run_tokens

DEVICE_REQUESTS = Limit("requests for runs", count=300, seconds=600)
SUBMITTED_BYTES = Limit("bytes of runs", count=8 * 1024 * 1024, seconds=24 * 3600)
MOST_ACTIONS = 150_000
MOST_SUBMITTED_BYTES = 4 * 1024 * 1024
LONGEST_MOVE = 64
LARGEST_SCORE = 10**15


class DeviceRequests(BaseThrottle):
    """Counts a request before its body is read, since a submitted run is costly to parse."""

    def allow_request(self, request: HttpRequest) -> bool:
        DEVICE_REQUESTS.spend(known_user(request).pk)
        return True


router = Router(throttle=DeviceRequests())


class Commitment(Answer):
    """The hash of the master seed."""

    commitment: Digest


@router.post("commitments", response=Commitment)
def create_commitment(request: HttpRequest) -> HttpResponse:
    """Have the server commit to a deal, for one run within an hour."""
    return JsonResponse({"commitment": device_runs.commit_to_a_deal(known_user(request))})


class NewRun(Fields):
    game: Game
    bots: Bots
    rules: Rules = {}
    commitment: Digest | None = None
    seed: Annotated[
        str, Check(lambda seed, _: as_seed(seed), minLength=1, maxLength=MAX_SEED_LENGTH)
    ]


class Run(Answer):
    """A record with no actions, and the token that submits it until the Unix time `expires`."""

    id: str
    user: int
    token: str
    expires: int
    record: Record


@router.post("runs", response=Run)
def create_run(request: HttpRequest, body: JsonBody[NewRun]) -> HttpResponse:
    """Take a run to play on the device."""
    chairs = rooms.line_up(body.game, len(body.bots) + 1, body.bots, host=None)
    plan = runs.as_run(rooms.Plan(body.game, body.game.rules(body.rules), chairs))
    return JsonResponse(device_runs.issue(known_user(request), plan, body.seed, body.commitment))


class PlayedRun(Fields):
    most_bytes = MOST_SUBMITTED_BYTES

    token: Text
    score: Annotated[int, between(-LARGEST_SCORE, LARGEST_SCORE)]
    # `_storable` checks each action, once the token has said how many seats there are.
    actions: Annotated[SkipValidation[list[Action]], Check(as_list, maxItems=MOST_ACTIONS)]
    covered_from: Annotated[int, Check(as_whole, minimum=0)] | None = None
    """For a run stopped in mid-hand: how many actions came before the house bot took seat 0."""


class Submitted(Answer):
    """Stored, and waiting for a verdict."""

    id: str


@router.post("runs/submit", response={202: Submitted})
def submit_run(request: HttpRequest, body: JsonBody[PlayedRun]) -> HttpResponse:
    """Submit a run. Its verdict appears under /matches."""
    user, terms = known_user(request), run_tokens.read(body.token)
    is_program = "Authorization" in request.headers
    # A guest who signed in during a run is kept by that browser, and the run stays the guest's.
    owner = device_runs.owner_among([user] if is_program else [user, *kept_guests(request)], terms)
    check_not_banned(owner)
    device_runs.check_usable(terms)
    actions = _storable(body.actions, seats=1 + len(terms.bots))
    if body.covered_from is not None:
        as_whole_between(body.covered_from, "`covered_from`", 0, len(actions))
    if is_program:
        mark_as_program(user)
    size = len(json.dumps(actions))
    SUBMITTED_BYTES.spend(Client(client_address(request), str(user.pk)), size)
    device_runs.submit(owner, terms, actions, body.score, body.covered_from)
    return JsonResponse({"id": terms.run}, status=202)


def _storable(actions: list[Action], seats: int) -> list[tuple[int, str]]:
    """Checks only the shape. Whether the moves are legal is for the worker to say."""
    if len(actions) > MOST_ACTIONS:
        raise RefusedError("too_large", f"A run has at most {MOST_ACTIONS:,} actions.", 413)
    found = []
    for number, action in enumerate(actions):
        try:
            seat, typed = split_action(action, seats)
        except GameError as error:
            raise MalformedError(f"Action {number}: {error}") from None
        text = " ".join(typed.split())
        if len(text) > LONGEST_MOVE or not text.isprintable():
            raise MalformedError(f"Action {number} is not a move.")
        found.append((seat, text))
    return found
