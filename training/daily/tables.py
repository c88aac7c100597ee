"""Opening a table on a daily deal: a player's one try, or practice once the day has ended."""

from accounts.models import User
from common.refusals import RefusedError
from engine.game import Game
from games import rooms, store
from games.clashes import player_lock
from games.models import Match
from table.events import Ending
from table.terms import Preset, Reveal, Source
from training.daily import deals
from training.daily.models import Attempt, DailyDeal

PRACTICE = Preset(Source.ARCHIVE, reveal=Reveal(published=True))


def open_attempt(user: User, game: Game) -> Match:
    """The user's table for today. Asking again gives the same one, even after it has ended."""
    deal = deals.find_deal(game, None)
    with player_lock(user):
        if attempt := attempt_of(user, deal):
            return attempt.match
        reveal = Reveal(not_before=deal.ends_at.timestamp(), published=True)
        match = _open(user, deal, Preset(Source.DAILY, reveal=reveal))
        Attempt.objects.update_or_create(deal=deal, user=user, defaults={"match": match})
        return match


def attempt_of(user: User, deal: DailyDeal) -> Attempt | None:
    """A room that closed before its deal showed no card, so it does not use up the try."""
    own = deal.attempts.filter(user=user).exclude(match__ending=Ending.NEVER_DEALT.value)
    return own.select_related("match").first()


def open_practice(user: User, deal: DailyDeal) -> Match:
    """While the user's practice on this deal is unfinished, the same table."""
    if not deal.has_ended:
        raise RefusedError("not_revealed", "A deal can be practised once its day has ended.", 409)
    with player_lock(user):
        own = Match.objects.open().seating(user).filter(source=Source.ARCHIVE.value)
        return own.filter(commitment=deal.commitment).first() or _open(user, deal, PRACTICE)


def _open(user: User, deal: DailyDeal, preset: Preset) -> Match:
    game = deal.rule_book
    chairs = rooms.line_up(game, len(deal.bots) + 1, deal.bots, host=store.player_of(user))
    rules = game.rules(deal.rules)
    plan = rooms.Plan(game, rules, chairs, preset, casual=True, with_code=False, master=deal.master)
    return rooms.open_room(plan, user)
