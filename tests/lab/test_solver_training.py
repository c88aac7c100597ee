"""`manage.py train_solver`, and the tables that it made."""

import io
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

import engine
from engine.holdem.solver.buckets import Board
from engine.holdem.solver.tables import DEPTHS, WHOLE, file_name, read_table, released_table
from engine.holdem.strength import card_set
from lab.solver.growing import Tree
from lab.solver.training import train
from pages.browser_packages import source_archive
from tests.engine.holdem_tables import cards


def test_training_learns_what_to_call_an_all_in_with():
    table = read_table(train(6, boards=4 * 100, seed="0").data)
    facing_all_in = table.nodes[table.nodes[0].branches[-1].node]

    def calls(*holes):
        rows = [table.row(facing_all_in, Board([]).bucket(card_set(cards(h)))) for h in holes]
        assert {sum(row) for row in rows} == {WHOLE}
        return sum(row[1] for row in rows) / WHOLE / len(holes)

    assert calls("Ac Kd", "Ac Qd", "Ac Jd", "Ac Td", "Kc Qd") > 0.8
    assert calls("3c 2d", "4c 2d", "6c 2d", "7c 2d", "8c 2d") < 0.5


def test_the_tables_depend_on_the_seed_and_not_on_the_jobs(tmp_path):
    def trained(name, *flags):
        depths = ["--depth", "2", "--depth", "3"]
        call_command("train_solver", tmp_path / name, *depths, "--boards", "8", *flags)
        return [(tmp_path / name / file_name(depth)).read_bytes() for depth in (2, 3)]

    alone = trained("alone", "--jobs", "1")
    assert trained("together", "--jobs", "2") == alone
    assert trained("other", "--jobs", "1", "--seed", "other") != alone
    with pytest.raises(CommandError, match="--boards"):
        call_command("train_solver", tmp_path, "--boards", "0")


def test_the_released_tables_fit_the_trainers_tree_and_stay_small_and_off_devices():
    assert released_table(10).nodes == Tree(10).nodes
    files = sorted((Path(engine.__file__).parent / "holdem/solver/version-1").iterdir())
    assert [file.name for file in files] == [file_name(depth) for depth in DEPTHS]
    assert sum(file.stat().st_size for file in files) < 5_000_000
    names = zipfile.ZipFile(io.BytesIO(source_archive(engine))).namelist()
    assert [name for name in names if name.endswith(".table")] == []
