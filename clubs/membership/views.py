"""The pages of clubs."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.visitors import known_user, user_or_new_guest, visitor
from clubs.events import listings, seasons
from clubs.membership import access, roster
from clubs.membership.access import BELONGING, Role
from clubs.membership.models import Club
from clubs.sharing import share
from common.parsing import whole_number
from common.spreadsheets import csv_response
from engine.catalog import GAMES
from games.start_screen import rule_fields, rules_from_form
from ratings.game_field import chosen_game

LISTED_CLUBS = 20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def clubs(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(roster.found(user_or_new_guest(request), request.POST.get("club", "")))
    user = visitor(request)
    size = Count("members", filter=Q(members__role__in=BELONGING))
    context = {
        "own_clubs": access.clubs_of(user) if user else [],
        "public_clubs": access.listed_clubs().annotate(size=size).order_by("-size")[:LISTED_CLUBS],
        **listings.for_visitor(user),
    }
    return render(request, "clubs/index.html", context)


@never_cache
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    user, invite = visitor(request), request.GET.get("invite", "")
    club = access.find_club(club_id, user, invite)
    roster.replace_banned_organisers(club)
    role = access.role_of(user, club.pk)
    context = {"club": club, "role": role, "invite": invite}
    if not access.may_see(user, club):
        return render(request, "clubs/invitation.html", context)
    season = _season(request, club)
    people = club.members.select_related("user").order_by("user__key")
    context |= {
        "belongs": role in BELONGING,
        "organises": role == Role.ORGANISER,
        "share": share(request, club.invite_path) if role in BELONGING else None,
        "members": people.filter(role__in=BELONGING),
        "removed": people.filter(role=Role.REMOVED),
        "house_rules": [
            (game, game.rules_in_words(rules))
            for game in GAMES.values()
            if (rules := club.rules_for(game))
        ],
        "season": season,
        "season_rows": seasons.table(club, season),
        **listings.of_club(club),
    }
    return render(request, "clubs/club.html", context)


@require_POST
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    invite = request.POST.get("invite", "")
    club = access.find_club(club_id, visitor(request), invite)
    roster.join(user_or_new_guest(request), club, invite)
    return redirect(club)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, club_id: str) -> HttpResponse:
    club, form = access.find_club(club_id, visitor(request)), request.POST
    user = known_user(request)
    access.check_organises(user, club)
    game = chosen_game(request.GET)
    if request.method != "POST":
        fields = rule_fields(game, chosen=club.rules_for(game))
        context = {"club": club, "game": game, "rule_fields": fields}
        return render(request, "clubs/settings.html", context)
    if form.get("form") == "rules":
        roster.save_house_rules(user, club, game, rules_from_form(game, form))
        messages.success(request, f"The house rules for {game.title} are saved.")
    else:
        roster.describe(user, club, form.get("club"), form.get("about"), "public" in form)
        messages.success(request, "The changes are saved.")
    return redirect(club)


def season_csv(request: HttpRequest, club_id: str) -> HttpResponse:
    club = access.find_club(club_id, visitor(request))
    season = _season(request, club)
    columns = ("place", "name", "points", "events", "wins")
    rows = ([row[column] for column in columns] for row in seasons.table(club, season))
    return csv_response(f"season-{season}.csv", columns, rows)


def _season(request: HttpRequest, club: Club) -> int:
    return whole_number(request.GET, "season", default=club.season, low=1, high=club.season)
