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
from typing import Any

from engine.shapes import Json


def changes_between(old: Mapping[str, Any], new: Mapping[str, Any]) -> Json | None:
    """None if a field has come or gone, since changes can only replace values."""
    old_view, view = old["view"], new["view"]
    if len(old) != len(new) or len(old_view) != len(view):
        return None
    try:
        changes = {
            name: each for name, each in new.items() if each is not view and each != old[name]
        }
        seen = {name: each for name, each in view.items() if each != old_view[name]}
    except KeyError:
        return None
    if seen:
        changes["view"], known = seen, old_view.get("history")
        if "history" in seen and known and view["history"][: len(known)] == known:
            changes["steps"] = seen.pop("history")[len(known) :]
    changes["type"] = "changes"
    return changes


def with_changes(state: Json, changes: Json) -> Json:
    """The state that follows. static/js/lib/connection.js does the same."""
    view = state["view"] | changes.get("view", {})
    if "steps" in changes:
        view["history"] = view["history"] + changes["steps"]
    return state | {k: v for k, v in changes.items() if k not in ("type", "steps")} | {"view": view}
