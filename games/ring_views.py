"""The form that opens a ring game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.visitors import user_or_new_guest
from common.parsing import whole_number
from engine.catalog import find_game
from games import rings, rooms
from games.start_screen import rule_fields, rules_from_form

USUAL_SEATS = 6


@never_cache
def new_ring(request: HttpRequest) -> HttpResponse:
    game, form = find_game(rings.GAME), request.POST
    if request.method == "POST":
        seats = whole_number(form, "seats", default=USUAL_SEATS, low=0, high=99)
        plan = rings.ring_plan(game, seats, rules_from_form(game, form), clocked="clock" in form)
        room = rooms.open_room_unless_repeated(plan, user_or_new_guest(request))
        return redirect(room.get_absolute_url() + ("#sit" if "play" in form else ""))
    fields = [each for each in rule_fields(game) if each["option"].name not in rings.FIXED_RULES]
    for field in fields:  # The words for a freeze-out's blinds say that they rise.
        field["choices"] = [(v, w.removesuffix(" to start"), on) for v, w, on in field["choices"]]
    context = {
        "game": game,
        "rule_fields": fields,
        "seat_counts": range(game.min_seats, game.max_seats + 1),
        "usual_seats": USUAL_SEATS,
    }
    return render(request, "games/new_ring.html", context)
