"""The `changes` message, which a client may ask for in place of most states.

>>> before = {"seq": 4, "seat": 0, "view": {"top": "7s", "stock": 9, "history": [[0, "draw"]]}}
>>> view = {"top": "7h", "stock": 9, "history": [[0, "draw"], [0, "play 7h"]]}
>>> after = {"seq": 5, "seat": 0, "view": view}
>>> changes = changes_between(before, after)
>>> changes
{'seq': 5, 'steps': [[0, 'play 7h']], 'view': {'top': '7h'}, 'type': 'changes'}
>>> with_changes(before, changes) == after
True
"""

from engine.changes import changes_between
from engine.shapes import Json

__all__ = ["changes_between", "with_changes"]


def with_changes(state: Json, changes: Json) -> Json:
    """The state that follows. static/js/lib/connection.js does the same."""
    view = state["view"] | changes.get("view", {})
    if "steps" in changes:
        view["history"] = view["history"] + changes["steps"]
    return state | {k: v for k, v in changes.items() if k not in ("type", "steps")} | {"view": view}
