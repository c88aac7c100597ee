"""Luck averages zero whatever a player does, and taking it out narrows the interval."""

import json
import statistics
from io import StringIO

import pytest
from django.core.management import call_command

import engine
from benchmarks.luck_bias import PLAYERS, TRIALS, WILD_RULES, meters, standard_errors_from_zero
from engine.catalog import find_game
from engine.chance import Mulberry32
from engine.luck import meter
from engine.luck.holdem import HoldemRedealer
from engine.luck.redeal import Opening, Redealer
from engine.luck.shedding import SheddingRedealer
from engine.match import start_match
from engine.quickdeal import QuickDeal, quick_key
from engine.record import read_record
from lab.best_moves import tally_best_moves
from lab.experiment import Experiment
from lab.findings import findings
from lab.jobs import final_totals
from lab.luck import results_of_playing, results_of_record

compiled = pytest.mark.skipif(not engine.COMPILED, reason="It needs many playouts.")
NOISE = 3.5
"""In standard errors."""


def dealt(name, index, seats=2, rules=None):
    game = find_game(name)
    return start_match(game, game.rules(rules or {}), seats, QuickDeal(quick_key("luck"), index))


def followed(kind, match, rivals, moves):
    """A redealer that has followed the first moves of an odd player in seat 0 and some bots."""
    known = [None, *map(match.game.bot, rivals)]
    redealer = kind(Opening(match), match.deal.shuffler(1), known)
    while match.actions < moves and (due := match.due([PLAYERS["second move"], *known[1:]])):
        match.play(*due)
        redealer.follow(*due)
    redealer.begin()
    return redealer


def records(tmp_path, game, bots, games=2, **options):
    final_totals(Experiment(game, bots, games, records=tmp_path, **options))
    return [json.loads(path.read_text()) for path in sorted(tmp_path.iterdir())]


@compiled
@pytest.mark.parametrize("trial", TRIALS, ids=lambda each: f"{each.game}, {each.player}")
def test_luck_averages_zero_for_an_odd_player(trial):
    found = list(meters(trial, 150, playouts=2, hands=2))
    assert abs(standard_errors_from_zero([each.luck[0] for each in found])) < NOISE
    assert abs(standard_errors_from_zero([each.win_luck[0] for each in found])) < NOISE


@pytest.mark.parametrize(
    ("game", "kind", "rivals", "rules", "moves"),
    [
        ("eights", SheddingRedealer, ["hard"], {}, 14),
        ("eights", SheddingRedealer, ["easy"] * 4, {}, 70),
        ("last-card", SheddingRedealer, ["baseline", "random"], WILD_RULES, 25),
        ("holdem", HoldemRedealer, ["medium", "easy"], {}, 5),
        ("holdem", Redealer, ["medium"], {}, 2),
    ],
)
def test_the_player_cannot_tell_a_redeal_from_the_real_hand(game, kind, rivals, rules, moves):
    chance, changed = Mulberry32(1), 0
    for index in range(6):
        match = dealt(game, index, 1 + len(rivals), rules)
        redealer = followed(kind, match, rivals, moves)
        for _ in range(0 if match.hand.is_over() else 10):
            other = redealer.redeal(chance)
            assert other.view(0).to_json() == match.hand.view(0).to_json()
            changed += other.face_up() != match.hand.face_up()
    assert bool(changed) == (kind is not Redealer)


@compiled
@pytest.mark.parametrize(
    ("game", "kind", "moves", "worth"),
    [
        ("eights", SheddingRedealer, 12, lambda hand: hand.points()[1]),
        ("holdem", HoldemRedealer, 1, lambda hand: sum((c // 4 - 1) % 13 for c in hand.holes[1])),
    ],
)
def test_a_bots_redealt_cards_are_as_good_as_its_real_ones(game, kind, moves, worth):
    """Its moves say much about its cards, so cards dealt at random would fail this."""
    chance, gaps = Mulberry32(1), []
    for index in range(1000):
        match = dealt(game, index)
        redealer = followed(kind, match, ["medium"], moves)
        # For Hold'em, only the hands in which the bot has raised.
        if match.hand.turn == 0 and match.view(0).get("to_call", 1):
            others = [worth(redealer.redeal(chance)) for _ in range(20)]
            gaps.append(others[-1] - worth(match.hand))
    assert statistics.stdev(gaps) > 1
    assert abs(standard_errors_from_zero(gaps)) < NOISE


def test_an_eight_that_went_under_the_stock_stays_there():
    def stock(hand):
        return hand.stock.left(hand.table())

    def has_buried_one(match):
        pack = list(range(52))
        match.deal.shuffler(1).shuffle(pack)
        return match.game.is_wild(pack[-15])

    match = next(filter(has_buried_one, (dealt("eights", index) for index in range(200))))
    redealer, chance = followed(SheddingRedealer, match, ["medium"], 2), Mulberry32(1)
    stocks = [stock(redealer.redeal(chance)) for _ in range(20)]
    assert {each[0] for each in stocks} == {stock(match.hand)[0]}
    assert len({each[-1] for each in stocks}) > 5


@compiled
@pytest.mark.parametrize(
    ("game", "bots"),
    [("eights", "easy,medium"), ("last-card", "random,baseline"), ("holdem", "medium,easy")],
)
def test_half_the_hands_are_enough_for_a_player_whose_strategy_is_unknown(game, bots):
    experiment = Experiment(game, bots.split(","), 200, luck_playouts=48, people=1)
    first = findings(experiment, final_totals(experiment))["bots"][0]
    plain, adjusted = (first[name]["interval"] for name in ("margin", "adjusted_margin"))
    assert (plain[1] - plain[0]) ** 2 > 2 * (adjusted[1] - adjusted[0]) ** 2
    assert max(plain[0], adjusted[0]) < min(plain[1], adjusted[1])


def test_the_command_gives_both_margins_and_plays_the_same_hands():
    def simulate(*options):
        out = StringIO()
        call_command(
            "simulate", "eights", "--bots=hard,easy", "--hands=4", "--jobs=1", *options, stdout=out
        )
        return out.getvalue()

    plain = json.loads(simulate("--json"))["bots"]
    first, second = json.loads(simulate("--json", "--adjusted"))["bots"]
    assert "margin" not in plain[0]
    assert first["margin"]["mean"] == plain[0]["points_per_hand"] - plain[1]["points_per_hand"]
    assert first["adjusted_margin"]["mean"] == -second["adjusted_margin"]["mean"] != 0
    low, high = first["adjusted_margin"]["interval"]
    assert low < first["adjusted_margin"]["mean"] < high
    assert "Adjusted margin per hand" in simulate("--adjusted")


def test_a_simulation_of_matches_is_the_same_for_any_number_of_jobs():
    experiment = Experiment(
        "eights", ["easy", "hard"], 4, True, {"target": 30}, luck_playouts=2, people=1
    )
    assert final_totals(experiment, 1) == final_totals(experiment, 2)


def test_a_record_gives_the_same_results_as_playing_it(tmp_path):
    options = {"whole_matches": True, "rules": {"target": 40, "scoring": "penalty"}}
    written = records(tmp_path, "eights", ["easy", "medium"], **options)[0]
    record = read_record(written)
    bots, known = record.bots.copy(), [None, record.bots[1]]
    results = results_of_record(record._replace(bots=known), playouts=4)
    match = start_match(record.game, record.rules, 2, record.deal)
    assert results == results_of_playing(match, bots, known, playouts=4)
    # Points count against a seat here, and a margin is still better for being higher.
    assert results[0].margin == written["scores"][1] - written["scores"][0] == -results[1].margin
    assert results[0].win == (results[0].margin > 0)
    assert results[0].luck == pytest.approx(-results[1].luck)


def test_leaving_on_a_new_deal_does_not_hide_it(tmp_path):
    written = records(tmp_path, "eights", ["easy", "medium"])[0]
    stayed, left = (
        results_of_record(read_record(written | {"hands": hands}), playouts=4)[0]
        for hands in (1, 2)
    )
    assert (stayed.hands, stayed.cut_short, left.hands, left.cut_short) == (1, False, 2, True)
    assert left.luck != stayed.luck


@compiled
def test_the_work_on_a_huge_match_is_bounded():
    match = dealt("holdem", 0, rules={"hands": None, "freeze-out": False})
    bots = [match.game.bot("check-fold@1")] * 2
    measured = meter.LuckMeter(match.game, bots, playouts=1)
    for _ in range(meter.MOST_WORK + 5):
        match.play(*match.due(bots))
        measured.add_hand(match)
        match.next_hand()
    assert (measured.hands, measured.weighed_hands) == (meter.MOST_WORK + 5, meter.MOST_WORK)


@compiled
def test_the_expert_chooses_the_best_move_more_often_than_a_careless_player(tmp_path):
    def careless(view, legal, chance):
        return chance.choice(legal)

    shares = {"expert_bot": [0, 0], "careless": [0, 0]}
    for written in records(tmp_path, "eights", ["expert", careless], 4):
        is_a_bot = ["bot" in seat for seat in written["seats"]]
        judged = [tally.decisions > 0 for tally in tally_best_moves(read_record(written), 4)]
        assert judged == [not each for each in is_a_bot]
        people = written | {"seats": [{}, {}]}
        for seat, tally in zip(
            written["seats"], tally_best_moves(read_record(people)), strict=True
        ):
            shares[seat["name"]][0] += tally.best_moves
            shares[seat["name"]][1] += tally.decisions
    expert, other = (best / decisions for best, decisions in shares.values())
    assert expert > 0.9 > other
