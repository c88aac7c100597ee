import pytest

from tests.engine.puzzles import last_card, position_after


@pytest.mark.parametrize(
    ("hands", "twin", "jump_ins"),
    [
        ("r3 b1 b2|r3 g1 g2|r4 b3 b4", "1 play r3", []),
        ("r3 b1 b2|r4 g1 g2|r3 b3 b4", "2 play r3", [1]),
    ],
)
def test_the_view_marks_a_twin_only_if_it_was_played_out_of_turn(hands, twin, jump_ins):
    match = position_after(last_card(hands, "jump-in", ["0 play r3", twin]))
    assert match.view(0)["jump_ins"] == match.copy().view(1)["jump_ins"] == jump_ins
