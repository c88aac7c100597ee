"""Tables that share a deal whose commitment was published beforehand."""

from dataclasses import replace

from engine.fairdeal import digest
from games.records import build_record
from table import seating
from table.terms import PRIVATE, Reveal
from tests.support.tables import Scene, result

MASTER = "5e" * 32


def published_table():
    preset = replace(PRIVATE, hosting=None, reveal=Reveal(published=True))
    return Scene(1, ["easy"], {"target": 1}, preset=preset, master=MASTER)


def test_the_cards_are_the_same_however_the_player_gives_a_seed():
    careful, trusting, fickle = published_table(), published_table(), published_table()
    careful.deal().give_seed(0)
    trusting.do(seating.sit, 0, seed_hash=digest("lucky"), seed="lucky")
    fickle.sit(0)
    fickle.do(seating.sit, 0, seed_hash=digest("again"), replace=True)
    fickle.do(seating.give_seed, 0, seed="again")

    records = [build_record(scene.play().match) for scene in (careful, trusting, fickle)]
    for record in records:
        assert record["deal"] == {"commitment": digest(MASTER), "master": MASTER, "seeds": []}
        assert record["actions"] == records[0]["actions"]
    assert result(trusting)["verdict"] == "valid"
