"""The routes of device runs. docs/runs.md describes them."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.sanctions import check_not_banned
from accounts.users import mark_as_program
from accounts.visitors import api_route, kept_guests, known_user
from common.clients import Client, client_address
from common.limits import Limit
from common.parsing import json_body
from common.refusals import RefusedError
from engine.catalog import find_game
from engine.errors import GameError, MalformedError
from engine.fairdeal import as_digest, as_seed
from engine.record import split_action
from engine.shapes import as_list, as_text, as_whole_between, as_word
from games import rooms, runs
from verify import device_runs, run_tokens

DEVICE_REQUESTS = Limit("requests for runs", count=300, seconds=600)
SUBMITTED_BYTES = Limit("bytes of runs", count=8 * 1024 * 1024, seconds=24 * 3600)
MOST_ACTIONS = 150_000
MOST_SUBMITTED_BYTES = 4 * 1024 * 1024
LONGEST_MOVE = 64
LARGEST_SCORE = 10**15


@api_route("POST")
def create_commitment(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    DEVICE_REQUESTS.spend(user.pk)
    return JsonResponse({"commitment": device_runs.commit_to_a_deal(user)})


@api_route("POST")
def create_run(request: HttpRequest) -> HttpResponse:
    user, body = known_user(request), json_body(request)
    DEVICE_REQUESTS.spend(user.pk)
    game = find_game(body.get("game"))
    bots = [as_word(bot, "A bot") for bot in as_list(body.get("bots"), "`bots`")]
    chairs = rooms.line_up(game, len(bots) + 1, bots, host=None)
    plan = runs.as_run(rooms.Plan(game, game.rules(body.get("rules", {})), chairs))
    commitment = as_digest(body["commitment"], "`commitment`") if "commitment" in body else None
    return JsonResponse(device_runs.issue(user, plan, as_seed(body.get("seed")), commitment))


@api_route("POST")
def submit_run(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    DEVICE_REQUESTS.spend(user.pk)
    body = json_body(request, MOST_SUBMITTED_BYTES)
    terms = run_tokens.read(as_text(body.get("token"), "`token`"))
    is_program = "Authorization" in request.headers
    # A guest who signed in during a run is kept by that browser, and the run stays the guest's.
    owner = device_runs.owner_among([user] if is_program else [user, *kept_guests(request)], terms)
    check_not_banned(owner)
    device_runs.check_usable(terms)
    score = as_whole_between(body.get("score"), "`score`", -LARGEST_SCORE, LARGEST_SCORE)
    actions = _storable(as_list(body.get("actions"), "`actions`"), seats=1 + len(terms.bots))
    covered_from = body.get("covered_from")
    if covered_from is not None:
        covered_from = as_whole_between(covered_from, "`covered_from`", 0, len(actions))
    if is_program:
        mark_as_program(user)
    size = len(json.dumps(actions))
    SUBMITTED_BYTES.spend(Client(client_address(request), str(user.pk)), size)
    device_runs.submit(owner, terms, actions, score, covered_from)
    return JsonResponse({"id": terms.run}, status=202)


def _storable(actions: list[object], seats: int) -> list[tuple[int, str]]:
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
