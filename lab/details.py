"""Turns the counts of an `engine.census.Census` into shares and means."""

from engine.census import SIZES, Census
from engine.shapes import Json


def details(census: Census, counts: dict[str, list[int]]) -> Json:
    hands = counts["hands"][0]
    return {
        "hands": hands,
        "cards_left": _shares(counts["cards_left"]),
        "colours": dict(zip(census.colours, _shares(counts["plays_by_colour"]), strict=True)),
        "one_card": [
            {
                "times_per_hand": times / hands,
                "first_share": first / hands,
                "then_won_share": _per(won, first),
            }
            for times, first, won in zip(
                counts["reached_one"],
                counts["first_to_one"],
                counts["first_to_one_won"],
                strict=True,
            )
        ],
        "cards": {name: _kind(counts, kind, hands) for kind, name in enumerate(census.kinds)},
    }


def _kind(counts: dict[str, list[int]], kind: int, hands: int) -> Json:
    by_size = counts["played_from"][kind * SIZES : (kind + 1) * SIZES]
    played = sum(by_size)
    return {
        "played_per_hand": played / hands,
        "plays_before": _per(counts["played_after"][kind], played),
        "cards_held": _per(sum(size * times for size, times in enumerate(by_size)), played),
        "by_cards_held": _shares(by_size),
        "cards_drawn_after": _per(counts["drawn_after"][kind], played),
        "skips": _per(counts["skipped_after"][kind], played),
        "player_won_share": _per(counts["played_by_winner"][kind], played),
    }


def _per(amount: int, count: int) -> float:
    return amount / count if count else 0.0


def _shares(counts: list[int]) -> list[float]:
    return [_per(count, sum(counts)) for count in counts]
