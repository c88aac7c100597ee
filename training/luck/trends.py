"""A player's recent figures in one game, summed up for their profile."""

import math
from dataclasses import dataclass
from itertools import accumulate, groupby
from statistics import NormalDist

from django.db.models import Window
from django.db.models.functions import RowNumber

from accounts.models import User
from engine.catalog import GAMES
from engine.game import Game
from games.summaries import listed_for
from ratings.chart import HEIGHT, WIDTH
from table.terms import Source
from training.luck.models import Figures

MOST_MATCHES = 200
FEWEST_HANDS = 30
"""With fewer, the normal curve says little about how unusual a player's luck is."""
USUAL_LUCK = 2
"""In standard deviations. Chance stays within this for 19 players in 20."""
CARDS_WERE_OPEN = (Source.DEVICE, Source.ARCHIVE)
"""The player could look at these deals, and choose which of them to finish."""


@dataclass(frozen=True)
class Plot:
    """Running totals, as SVG polylines in a WIDTH by HEIGHT box."""

    played: str
    adjusted: str
    zero: str
    low: int
    high: int


@dataclass(frozen=True)
class Trend:
    game: Game
    unit: str
    matches: int
    hands: int
    margin: float
    luck: float
    luck_deviation: float
    decisions: int
    best_moves: int
    plot: Plot

    @property
    def adjusted_margin(self) -> float:
        return self.margin - self.luck

    @property
    def adjusted_per_hand(self) -> float:
        return self.adjusted_margin / self.hands

    @property
    def luck_rank(self) -> int | None:
        """The percentage of players to whom chance would have dealt worse, over the same play."""
        if self.hands < FEWEST_HANDS or not self.luck_deviation:
            return None
        return max(1, min(99, round(100 * NormalDist(0, self.luck_deviation).cdf(self.luck))))

    @property
    def is_luck_usual(self) -> bool:
        return abs(self.luck) <= USUAL_LUCK * self.luck_deviation


def trends_of(player: User, viewer: User | None) -> list[Trend]:
    """They cover only matches that the viewer may see listed on the profile."""
    if player.kind in (User.Kind.BOT, User.Kind.DELETED):
        return []
    listed = listed_for(player, viewer).exclude(source__in=CARDS_WERE_OPEN).order_by()
    rows = player.figures.shown().counted().filter(match__in=listed, weighed_hands__gt=0)
    age = Window(RowNumber(), partition_by="game", order_by="-finished_at")
    latest = rows.annotate(age=age).filter(age__lte=MOST_MATCHES).order_by("game", "finished_at")
    return [_trend(GAMES[name], list(own)) for name, own in groupby(latest, lambda row: row.game)]


def _trend(game: Game, rows: list[Figures]) -> Trend:
    # In big blinds, or else one table with huge stacks would hide all the others.
    margins = [row.margin / (row.big_blind or 1) for row in rows]
    lucks = [row.luck / (row.big_blind or 1) for row in rows]
    variance = sum(row.luck_variance / (row.big_blind or 1) ** 2 for row in rows)
    return Trend(
        game=game,
        unit="big blinds" if rows[0].big_blind else "points",
        matches=len(rows),
        hands=sum(row.hands for row in rows),
        margin=sum(margins),
        luck=sum(lucks),
        luck_deviation=math.sqrt(variance),
        decisions=sum(row.decisions for row in rows),
        best_moves=sum(row.best_moves for row in rows),
        plot=_plot(margins, [margin - luck for margin, luck in zip(margins, lucks, strict=True)]),
    )


def _plot(margins: list[float], adjusted_margins: list[float]) -> Plot:
    played, adjusted = (list(accumulate(each, initial=0.0)) for each in (margins, adjusted_margins))
    low, high = math.floor(min(played + adjusted)), math.ceil(max(played + adjusted))

    def line(totals: list[float]) -> str:
        step = WIDTH / (len(totals) - 1)
        return " ".join(
            f"{index * step:.1f},{HEIGHT * (high - total) / max(1, high - low):.1f}"
            for index, total in enumerate(totals)
        )

    return Plot(line(played), line(adjusted), line([0, 0]), low, high)
