"""What differs between two states of a table. It is here to be compiled: see table.changes."""

from __future__ import annotations

from engine.shapes import Json


def changes_between(old: Json, new: Json) -> Json | None:
    """None if a field has come or gone, since changes can only replace values."""
    changes = _differing(old, new, "view")
    old_view: Json = old["view"]
    view: Json = new["view"]
    seen = _differing(old_view, view, "history")
    if changes is None or seen is None:
        return None
    if "history" in view:
        known: list[object] = old_view["history"]
        history: list[object] = view["history"]
        if known and _carries_on(history, known):
            changes["steps"] = history[len(known) :]
        elif history != known:
            seen["history"] = history
    if seen or "steps" in changes:
        changes["view"] = seen
    changes["type"] = "changes"
    return changes


def _differing(old: Json, new: Json, besides: str) -> Json | None:
    if len(old) != len(new):
        return None
    found: Json = {}
    # Two states list their fields in the same order, so none has to be looked up.
    for (old_name, was), (name, value) in zip(old.items(), new.items()):  # noqa: B905
        if name is not old_name and name != old_name:
            return None
        if was is not value and name != besides and was != value:
            found[name] = value
    return found


def _carries_on(history: list[object], known: list[object]) -> bool:
    if len(history) <= len(known):
        return False
    # Views mostly share their steps, so comparing them in place seldom looks inside one.
    return all(step is was or step == was for step, was in zip(history, known))  # noqa: B905
