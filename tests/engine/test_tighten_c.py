import pytest

from engine.catalog import find_game
from engine.match import Deal, start_match
from scripts.tighten_c import tighten

SHOWING_IS_FINAL = """
Hand_get_showing(HandObject *self, void *closure)
{
    CPy_INCREF(self->_showing);
}
     (getter)Hand_get_showing, NULL,
"""
HEADER = """
typedef struct {
    PyObject *_showing;
    PyObject *_stock;
} HandObject;
"""
TAKE, DROP = "    CPy_INCREF(cpy_r_r0);\n", "    CPy_DECREF(cpy_r_r0);\n"


def function(name, body):
    return f"int64_t CPyDef_{name}(PyObject *cpy_r_self) {{\n    PyObject *cpy_r_r0;\n{body}}}\n"


def using(field, use):
    load = f"    cpy_r_r0 = ((HandObject *)cpy_r_self)->_{field};\n"
    return SHOWING_IS_FINAL + function("use", f"{load}{TAKE}    {use}\n{DROP}")


def test_a_final_attribute_is_borrowed():
    code = using("showing", "CPyDef_note(cpy_r_r0);")
    assert tighten(code, HEADER) == code.replace(TAKE, "").replace(DROP, "")


@pytest.mark.parametrize(
    ("field", "use"),
    [
        ("stock", "CPyDef_note(cpy_r_r0);"),
        ("showing", "return cpy_r_r0;"),
        ("showing", "((ViewObject *)cpy_r_view)->_showing = cpy_r_r0;"),
        ("showing", "CPyList_SetItem(cpy_r_list, 0, cpy_r_r0);"),
        ("showing", "cpy_r_r0 = cpy_r_other;"),
        ("showing", "cpy_r_self = cpy_r_other;"),
    ],
)
def test_what_may_be_freed_or_is_handed_on_is_still_counted(field, use):
    assert tighten(using(field, use), HEADER) == using(field, use)


@pytest.mark.parametrize(
    ("innermost", "is_checked"),
    [("return 1;", False), ("PyErr_SetNone(PyExc_IndexError);", True), ("unknown();", True)],
)
def test_a_result_is_checked_if_anything_below_it_may_raise(innermost, is_checked):
    call = "    cpy_r_r1 = CPyDef_{}(cpy_r_self);\n    cpy_r_r2 = cpy_r_r1 == -113;\n"
    code = function("inner", f"    {innermost}\n") + function("middle", call.format("inner"))
    code += function("outer", call.format("middle"))
    assert tighten(code, HEADER).count("== -113") == (2 if is_checked else 0)


def test_a_program_can_still_replace_the_parts_of_a_hand():
    game = find_game("last-card")
    hand, other = (
        start_match(game, game.rules({}), 2, Deal(master, [])).hand for master in ("a", "b")
    )
    assert hand.view(0).to_json() != other.view(0).to_json()
    hand.holdings, hand.showing, hand.turn = other.holdings, other.showing.copy(), other.turn
    hand.showing.history = other.showing.history.copy()
    expected = other.view(0).to_json()
    del other
    assert hand.view(0).to_json() == expected
