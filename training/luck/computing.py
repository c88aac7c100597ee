"""The long part of a measurement. It may run in a process of its own, so it imports no Django."""

from dataclasses import asdict

from engine.record import read_record
from engine.replay import Replay
from engine.shapes import Json
from lab.best_moves import tally_best_moves
from lab.luck import results_of_record


def figures(written: Json, playouts: int) -> list[Json]:
    """By seat. A ring game has none, because its seats change hands."""
    record = read_record(written)
    if Replay(record).match.is_ring():
        return []
    results, tallies = results_of_record(record, playouts), tally_best_moves(record, playouts // 2)
    return [asdict(result) | asdict(tally) for result, tally in zip(results, tallies, strict=True)]
