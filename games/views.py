"""The start screen's buttons, the table and the replay viewer."""

from dataclasses import replace
from functools import partial

import segno
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import friends
from accounts.visitors import known_user, user_or_new_guest, visitor
from common.clients import client_of
from common.parsing import whole_number
from engine.catalog import find_game
from engine.game import Game
from engine.rules import Rules, unspell
from engine.shapes import Json
from games import codes, rooms, runs, seeks
from games.links import shareable_origin
from games.models import Match
from games.start_screen import rule_fields
from games.store import ended_match, find_match, player_of
from games.summaries import summaries


@require_POST
def play_bots(request: HttpRequest) -> HttpResponse:
    """Starts a run, or resumes the one that is open. With `to_target` it is an ordinary match."""
    form = request.POST
    game = find_game(form.get("game"))
    plan = _plan(request, people=1, bots=_count(form, "opponents", default=game.run_bots[0]))
    user = known_user(request)
    if "to_target" in form:
        return redirect(rooms.open_room(plan, user))
    plan = replace(plan, rules=game.run_rules(plan.rules))
    unfinished = runs.unfinished(user, game, plan.rules, plan.bots)
    return redirect(unfinished[0] if unfinished else rooms.open_room(plan, user))


@require_POST
def private_room(request: HttpRequest) -> HttpResponse:
    form = request.POST
    plan = _plan(request, _count(form, "people", 2), _count(form, "bots", 0))
    return redirect(rooms.open_room(plan, known_user(request)))


@require_POST
def find_opponent(request: HttpRequest) -> HttpResponse:
    game = find_game(request.POST.get("game"))
    return redirect(seeks.seek(user_or_new_guest(request), game))


def join_by_code(request: HttpRequest) -> HttpResponse:
    return redirect(codes.room_with_code(request.GET.get("code", ""), client_of(request)))


@require_POST
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    return redirect(rooms.rematch(find_match(match_id), known_user(request)))


@never_cache
def room(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id)
    if match.on_device:
        return redirect("replay", match.pk)
    origin = shareable_origin(request)
    user = visitor(request)
    has_chat = match.seat_count - match.seats.exclude(bot="").count() > 1
    link = origin.url + match.get_absolute_url()
    context = {
        "match": match,
        "rule_fields": rule_fields(match.rule_book, chosen=match.rule_book.rules(match.rules)),
        "friends": friends.friends_of(user) if user and match.invite else [],
        "has_chat": has_chat,
        "origin": origin,
        "link": link,
        "qr_code": partial(_qr_code, link),  # The template calls it only if it shows one.
        "page_data": _page_data(match)
        | {"link": link, "known": user is not None, "hasChat": has_chat},
    }
    return render(request, "games/room.html", context)


def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    match = ended_match(match_id)
    summary = summaries([match])[0]
    user = visitor(request)
    own_seat = match.seats.filter(user=user).first() if user else None
    page_data = _page_data(match) | {
        "seats": summary["seats"],
        "seat": own_seat.number if own_seat else 0,
    }
    origin = shareable_origin(request)
    context = {"match": match, "summary": summary, "page_data": page_data, "origin": origin}
    return render(request, "games/replay.html", context)


def _qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(border=2, light="#fff", omitsize=True)


def _page_data(match: Match) -> Json:
    game = match.rule_book
    return {
        "id": match.pk,
        "game": game.name,
        "title": game.title,
        "seek": match.public and not match.is_rematch,
        "rematch": match.is_rematch,
    }


def _plan(request: HttpRequest, people: int, bots: int) -> rooms.Plan:
    form = request.POST
    game = find_game(form.get("game"))
    rules = _rules_from_form(game, form)
    user = user_or_new_guest(request)
    level = form.get("level") or game.usual_bot.name
    return rooms.Plan(
        game,
        rules,
        rooms.line_up(game, people + bots, [level] * bots, host=player_of(user)),
        clocked=people > 1 and "clock" in form,
        casual="casual" in form,
        with_code=people > 1,
    )


def _rules_from_form(game: Game, form: QueryDict) -> Rules:
    chosen = {option.name: form.get(f"rule-{option.name}") for option in game.options}
    return game.rules({name: unspell(text) for name, text in chosen.items() if text})


def _count(form: QueryDict, field: str, default: int) -> int:
    return whole_number(form, field, default=default, low=0, high=99)
