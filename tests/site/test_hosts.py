import pytest

from accounts.users import bot_account
from common.refusals import RefusedError
from engine.errors import IllegalError
from engine.fairdeal import digest
from games import store
from table import deadlines, hosting, playing, seating
from table.messages import table_state, viewer_state
from tests.support.tables import Scene, result


def accounts():
    return [store.player_of(bot_account(number)) for number in range(3)]


def kick(scene, seat, by=0):
    return scene.do(hosting.kick, by, seat=seat, accounts=accounts())


def test_the_opener_is_host_and_only_the_host_sets_the_rules():
    scene = Scene()
    stale = scene.sit(1)
    scene.sit(0)
    with pytest.raises(RefusedError, match="host"):
        scene.do(hosting.set_rules, 1, rules={"draw": 1})
    table = scene.do(hosting.set_rules, 0, rules={"target": None})
    assert (table.reseeds, table.status, table.terms.rated) == (1, "waiting", False)
    assert store.caught_up(stale).terms == table.terms
    assert not scene.do(hosting.set_rules, 0, rules={"draw": 3}).terms.rated
    assert scene.match.rules == {"draw": 3}


def test_filling_with_bots_makes_a_table_unrated():
    scene = Scene(people=3, rules={"target": 1})
    scene.sit(0)
    scene.do(hosting.fill_with_bots, 0, level="easy", accounts=accounts())
    scene.give_seed(0)
    summary = result(scene.play())
    assert [seat["name"] for seat in summary["seats"][1:]] == ["fern_bot", "moss_bot"]
    assert not summary["rated"]


def test_starting_early_closes_the_gaps_and_stays_rated():
    scene = Scene(people=4, rules={"target": 1})
    scene.sit(0)
    with pytest.raises(IllegalError):
        scene.do(hosting.start_early, 0)
    scene.sit(1)
    scene.do(seating.sit, 2, seed_hash=digest("trusting"), seed="trusting")
    scene.do(seating.leave, 1)
    assert scene.do(hosting.start_early, 0).status == "seeding"
    scene.give_seed(0)
    summary = result(scene.play())
    assert [seat["name"] for seat in summary["seats"]] == [scene.users[n].name for n in (0, 2)]
    assert summary["rated"]


def test_somebody_kicked_before_the_deal_cannot_sit_again():
    scene = Scene(people=3)
    scene.sit(0)
    scene.sit(1)
    assert kick(scene, 1).people() == [0]
    with pytest.raises(RefusedError, match="removed"):
        scene.sit(1)


@pytest.mark.parametrize("people", [2, 3])
def test_kicking_a_player_who_is_there_puts_the_host_last_and_costs_the_player_nothing(people):
    scene = Scene(people=people).deal()
    table = kick(scene, 1)
    assert (table_state(table)["seats"][1]["name"], table.status) == ("fern_bot", "playing")
    assert viewer_state(table, scene.players[1])["view"]["hand"] == []
    host, kicked, *_ = result(scene.play())["seats"]
    assert (host["place"], kicked["name"], kicked["kicked"]) == (people, scene.users[1].name, True)
    assert host["rating_change"] < 0 <= kicked["rating_change"]


def test_a_kicked_player_loses_nothing_even_when_the_model_says_that_they_should():
    scene = Scene(people=3).deal()
    scene.users[1].ratings.create(game="eights", mu=2500)
    kick(scene, 1)
    scene.do(playing.resign, 2)
    scene.do(playing.resign, 0)
    assert result(scene)["seats"][1]["rating_change"] >= 0


def test_kicking_a_player_who_had_left_is_free_and_they_come_last():
    scene = Scene().deal()
    scene.depart(1)
    scene.wait(50)
    scene.play(until=lambda table: table.play.last_mover == 1)
    kick(scene, 1)
    host, kicked = result(scene.play())["seats"]
    assert kicked["rating_change"] < 0 < host["rating_change"]


def test_calling_the_bot_on_a_thinker_and_then_kicking_them_wins_nothing():
    scene = Scene().deal().play(until=lambda table: table.seq > 12 and table.awaited() == [1])
    scene.wait(121)
    scene.do(deadlines.call_bot, 0, up_since=0)
    kick(scene, 1)
    scene.do(playing.resign, 0)
    host, kicked = result(scene)["seats"]
    assert host["rating_change"] < 0 < kicked["rating_change"]


@pytest.mark.parametrize("how", ["leaves", "is away", "resigns", "is covered"])
def test_when_the_host_goes_the_next_person_has_every_power(how):
    scene = Scene(people=3)
    if how in ("leaves", "is away"):
        scene.sit(0)
        scene.sit(1)
    else:
        scene.deal()
    if how in ("leaves", "resigns"):
        scene.do(seating.leave if how == "leaves" else playing.resign, 0)
    else:
        scene.depart(0)
        assert scene.wait(40).host == scene.players[0].id
        scene.wait(270 if how == "is away" else 10)
    assert scene.table.host == scene.players[1].id
    if scene.table.play:
        assert kick(scene, 2, by=1).chairs[2].bot
    else:
        assert scene.do(hosting.set_rules, 1, rules={"draw": 1}).terms.rules["draw"] == 1


def test_a_public_table_has_no_host():
    with pytest.raises(RefusedError, match="host"):
        kick(Scene(public=True).deal(), 1)
