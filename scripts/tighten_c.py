"""Takes needless work out of the C that mypyc writes. docs/performance.md describes each step.

A step changes only text that fits an exact pattern, so a mypyc that writes something else should
make the engine slower rather than wrong. Check the patterns when allowing a new version of mypy.
"""

import re

FUNCTION = re.compile(r"(?ms)^\w[^\n;(]*\b(CPyDef_\w+)\([^\n]*\{\n(.*?)^\}\n")

NEVER_RAISE = {
    *("likely", "unlikely", "CPy_Unreachable", "PyErr_Occurred", "CPy_AddTraceback"),
    *("CPy_INCREF", "CPy_INCREF_NO_IMM", "CPy_DECREF", "CPy_DECREF_NO_IMM", "CPy_DecRef"),
    "__builtin_ctzll",
}
"""These may notice an exception or pass one on, but none starts one."""
CHECKED_CALL = re.compile(
    r"(?P<call>    (?P<result>cpy_r_r\d+) = (?P<callee>CPyDef_\w+)\(.*\);\n"
    r"(?:    CPy_DECREF\w*\(\w+\);\n)*"
    r"    cpy_r_r\d+ = )(?P=result) == -113;"
)
CHECKED_HAND_FIELD = re.compile(
    r"(?P<load>    (?P<value>\w+) = \(\((?!engine___game___)\w+HandObject \*\)\w+\)"
    r"->_(turn|actions);\n)"
    r"    if \(unlikely\((?P=value) == -113\).*\n        PyErr_SetString\(.*\n    \}\n"
    r"(?P<flag>    \w+ = )(?P=value) == -113;"
)

STRUCT = re.compile(r"(?m)^typedef struct \{\n((?:    .*\n)*)\} (\w+Object);")
GETTER = re.compile(
    r"(?m)^(\w+)\((\w+) \*self, void \*closure\)\n\{\n(?:    .*\n)*?    .*self->(\w+)"
)
LOAD = re.compile(
    r"    (?P<value>cpy_r_r\d+) = \(\((?P<struct>\w+) \*\)(?P<owner>\w+)\)->(?P<field>\w+);\n"
    r"(?P<count>    \w+_INCREF\w*\((?P=value)\);\n)"
    r"(?P<indexed>    (?P<length>\w+) = \(int64_t\)(?P=value)\.len;\n"
    r"    \w+ = \(uint64_t\)\w+ < \(uint64_t\)(?P=length);\n)?"
)
CAST = re.compile(
    r"(?P<count>    CPy_INCREF\w*\((?P<owner>\w+)\);\n)"
    r"    if \(likely\((?:Py_TYPE\((?P=owner)\) == \w+|(?P=owner) != Py_None)\)\)\n"
    r"        (?P<value>cpy_r_r\d+) = (?P=owner);\n"
)
COUNTING = r"    (?:CPy|VEC_I64|VEC_FLOAT)_(?:INCREF|DECREF|DecRef)(?:_NO_IMM)?\({}\);\n"

USUAL_VALUES = {
    "LastCardShowing": {"exposed": -1, "debt": 0},
    "LastCardHand": {"drawn_card": -1},
    "LastCardView": {"own_drawn_card": -1, "turn_has_drawn": 0},
    "HouseRules": dict.fromkeys(
        ["challenge", "draw_til_playable", "jump_in", "no_mercy", "seven_zero"], 0
    ),
}
"""What some attributes hold nine times in ten. The compiler lays that path out with no jumps."""
ON_TURN = re.compile(
    r"(    (\w+) = .*LastCard.*->_turn;\n(?:.*\n){0,3}?    \w+ = )(?P<test>\w+ (?P<sign>[=!]=) \2);"
)
"""Finds a test of whether a seat is the one on turn, as it usually is."""
EXPECT = "__builtin_expect_with_probability"

LOOP = "CPyDef_playout___play_seated"
ASK = "CPyDef_playout____ask"
USUAL_BOTS = {
    "eights___hand___EightsHand": "eights___bots___EightsBot",
    "lastcard___hand___LastCardHand": "lastcard___bots___LastCardBot",
}
"""The hands that get their own copy of the loop, each with the base class of most of its bots."""
LOOP_ATTRIBUTES = 'flatten, noinline, optimize("tracer", "no-crossjumping")'
"""Paths that end alike are kept apart, so that the processor predicts each one's branches."""
HAND_CALL = re.compile(
    r"(CPY_GET_METHOD\(cpy_r_hand, .*\))(\(.*\)); /\* (apply|first_actor|view_again) \*/"
)
BOT_CALL = re.compile(r"(CPY_GET_METHOD\(.*\))(\(.*\)); /\* choose \*/")


def tighten(code: str, header: str) -> str:
    code = _count_trailing_zeros(code)
    code = _drop_needless_checks(code)
    finals = _final_fields(code, header)
    code = FUNCTION.sub(lambda function: _borrow(function[0], finals), code)
    code = _expect_good_indexes(code)
    code = _expect_usual_values(code)
    for hand, bot in USUAL_BOTS.items():
        code = _copy_the_loop(code, hand, bot)
    return _restore_setters(code, header)


def _count_trailing_zeros(code: str) -> str:
    """`bits.lowest` is one machine instruction, for which Python has no word."""
    lowest = r"(?ms)^(int64_t CPyDef_bits___lowest\(int64_t cpy_r_bits\) \{\n).*?^\}\n"
    return re.sub(lowest, r"\1    return cpy_r_bits ? __builtin_ctzll(cpy_r_bits) : 0;\n}\n", code)


def _drop_needless_checks(code: str) -> str:
    """mypyc compares an `i64` with -113, its sign of an error, even where there can be none."""
    # A plain subclass of `Hand` might leave these fields unset, but the compiled ones do not.
    code = CHECKED_HAND_FIELD.sub(r"\g<load>\g<flag>0;", code)
    calls = {name: set(re.findall(r"\b(\w+)\(", body)) for name, body in FUNCTION.findall(code)}
    safe = set(NEVER_RAISE)
    while more := {name for name in calls.keys() - safe if calls[name] <= safe}:
        safe |= more
    return CHECKED_CALL.sub(lambda it: f"{it['call']}0;" if it["callee"] in safe else it[0], code)


def _expect_good_indexes(code: str) -> str:
    """Otherwise the compiler takes a negative index, or a shift of over 63, to be common."""
    in_range = r"(    (\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\n    if )\(\2\)"
    code = re.sub(in_range, r"\1(likely(\2))", code)
    return re.sub(r"= (\(uint64_t\)\w+ < 64) \?", r"= likely(\1) ?", code)


def _expect_usual_values(code: str) -> str:
    def expect(load: re.Match[str]) -> str:
        usual = USUAL_VALUES.get(load["kind"], {}).get(load["name"])
        hinted = f"= {EXPECT}({load['read']}, {usual}, 0.9);"
        return load[0] if usual is None else hinted

    code = ON_TURN.sub(
        lambda it: f"{it[1]}{EXPECT}({it['test']}, {int(it['sign'] == '==')}, 0.9);", code
    )
    return re.sub(
        r"= (?P<read>\(\(\w+___(?P<kind>[A-Za-z]+)Object \*\)\w+\)->_(?P<name>\w+));", expect, code
    )


def _final_fields(code: str, header: str) -> set[tuple[str, str]]:
    """The struct and field of each `Final` attribute, which is one with a getter and no setter."""
    read_only = set(re.findall(r"\(getter\)(\w+), NULL,", code))
    # A struct starts with its base's fields, so an inherited field is known by those before it.
    places: dict[tuple[str, str], tuple[str, ...]] = {}
    for body, struct in STRUCT.findall(header):
        fields = tuple(re.findall(r"(\w+);", body))
        places |= {(struct, field): fields[: at + 1] for at, field in enumerate(fields)}
    getters = [(it[1] in read_only, places.get((it[2], it[3]))) for it in GETTER.finditer(code)]
    final = {place for is_final, place in getters if is_final}
    final -= {place for is_final, place in getters if not is_final}
    return {pair for pair, place in places.items() if place in final}


def _restore_setters(code: str, header: str) -> str:
    """The engine never replaces a `Final` attribute, but a program that uses it always could."""
    objects = {
        (struct, field)
        for body, struct in STRUCT.findall(header)
        for field in re.findall(r"PyObject \*(\w+);", body)
    }
    fields = {it[1]: (it[2], it[3]) for it in GETTER.finditer(code)}

    def with_setter(entry: re.Match[str]) -> str:
        if (field := fields.get(entry[1])) not in objects:
            return entry[0]
        offset = f"offsetof({', '.join(field)})"
        return f"(getter){entry[1]}, replace_attribute, NULL, (void *){offset}}}"

    return re.sub(r"\(getter\)(\w+), NULL,\s+NULL, NULL\}", with_setter, code)


def _borrow(function: str, finals: set[tuple[str, str]]) -> str:
    """Stops counting references to what cannot be freed while the function uses it.

    That is true of an argument, of a `Final` attribute of such an object, and of a `vec` that is
    loaded only to be indexed at once.
    """
    arguments = re.findall(r"cpy_r_\w+", function.partition("\n")[0])
    lasting = {name for name in arguments if f" {name} = " not in function}
    for load in sorted([*CAST.finditer(function), *LOAD.finditer(function)], key=re.Match.start):
        value, lasts, is_brief = load["value"], load["owner"] in lasting, False
        if load.re is LOAD:
            lasts = lasts and (load["struct"], load["field"]) in finals
            # Besides its declaration and the load, the only uses are `.len` and `.items`.
            is_brief = bool(load["indexed"]) and _uses(value, function) == 4
        if (lasts or is_brief) and _is_only_read(value, function):
            function = function.replace(load[0], load[0].replace(load["count"], ""))
            function = re.sub(COUNTING.format(value), "", function)
            if lasts:
                lasting.add(value)
    return function


def _uses(value: str, function: str) -> int:
    """How often a variable is named, other than to count a reference."""
    return len(re.findall(rf"\b{value}\b", re.sub(COUNTING.format(value), "", function)))


def _is_only_read(value: str, function: str) -> bool:
    """Whether the variable is set once, and nothing takes over its reference."""
    reads = [
        rf"\(\(\w+ \*\){value}\)->",
        rf"\b{value}\.(len|items)\b",
        r"\b(CPyDef_\w+|CPY_GET_METHOD|CPyList_GetItem\w*)\(.*",
    ]
    return _uses(value, re.sub("|".join(reads), "", function)) == 2


def _copy_the_loop(code: str, hand: str, bot: str) -> str:
    """Gives one class of hand a copy of `play_seated`, into which its methods can be inlined."""
    functions = {it[1]: it[0] for it in FUNCTION.finditer(code)}
    choose = f"CPyDef_{bot}___choose"
    if not {LOOP, ASK, choose} <= functions.keys():
        return code

    def direct(call: re.Match[str]) -> str:
        own, inherited = (f"CPyDef_{each}___{call[3]}" for each in (hand, "engine___game___Hand"))
        return f"{own}{call[2]};" if own in functions else _guess(call, inherited)

    ask = BOT_CALL.sub(lambda call: _guess(call, choose), functions[ASK])
    loop = HAND_CALL.sub(direct, re.sub(r".*/\* copied \*/\n", "", functions[LOOP]))
    copies = f"static {ask}static __attribute__(({LOOP_ATTRIBUTES})) {loop}"
    copies = copies.replace(ASK, f"ask_{hand}").replace(LOOP, f"play_{hand}")
    arguments = ", ".join(re.findall(r"cpy_r_\w+", loop.partition("\n")[0]))
    jump = f"if (Py_TYPE(cpy_r_hand) == CPyType_{hand}) return play_{hand}({arguments});"
    original = functions[LOOP].replace("{\n", f"{{\n    {jump} /* copied */\n", 1)
    return code.replace(functions[LOOP], copies + original)


def _guess(call: re.Match[str], function: str) -> str:
    """Makes a virtual call direct, and so fit to inline, when its method is this function."""
    method, arguments = call[1], call[2]
    return f"likely({method} == {function}) ? {function}{arguments} : {method}{arguments};"
