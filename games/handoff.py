"""Hands finished matches to the verifier, by task name."""

from common.handoff import QUICK_QUEUE, RUN_QUEUE, GroupSender, send_task

_verdicts = GroupSender("verify.match", QUICK_QUEUE)


def ask_for_verdict(match_id: str, is_run: bool) -> None:
    """It makes no query, so the task itself moves a match against experts to the experts' queue."""
    if is_run:
        send_task("verify.match", match_id, RUN_QUEUE)  # It may be long, and so goes alone.
    else:
        _verdicts.send(match_id)
