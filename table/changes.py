"""The `changes` message, which a client may ask for in place of most states.

>>> before = {"seq": 4, "seat": 0, "view": {"top": "7s", "stock": 9, "history": [[0, "draw"]]}}
>>> view = {"top": "7h", "stock": 9, "history": [[0, "draw"], [0, "play 7h"]]}
>>> after = {"seq": 5, "seat": 0, "view": view}
>>> changes = changes_between(before, after)
>>> changes
{'seq': 5, 'view': {'top': '7h'}, 'steps': [[0, 'play 7h']], 'type': 'changes'}
>>> with_changes(before, changes) == after
True
"""

from collections.abc import Mapping
from itertools import compress
from operator import ne
from typing import Any

from engine.shapes import Json


def changes_between(old: Mapping[str, Any], new: Mapping[str, Any]) -> Json | None:
    """None if a field has come or gone, since changes can only replace values."""
    old_view, view = old["view"], new["view"]
    if [*old, *old_view] != [*new, *view]:
        return None
    changes = _differing(old, new)
    if "view" in changes:
        changes["view"] = seen = _differing(old_view, view)
        known = old_view.get("history")
        if "history" in seen and known and view["history"][: len(known)] == known:
            changes["steps"] = seen.pop("history")[len(known) :]
    changes["type"] = "changes"
    return changes


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> Json:
    """The two have the same names in the same order, so no loop in Python is needed."""
    return dict(compress(new.items(), map(ne, old.values(), new.values())))


def with_changes(state: Json, changes: Json) -> Json:
    """The state that follows. static/js/lib/connection.js does the same."""
    view = state["view"] | changes.get("view", {})
    if "steps" in changes:
        view["history"] = view["history"] + changes["steps"]
    return state | {k: v for k, v in changes.items() if k not in ("type", "steps")} | {"view": view}
