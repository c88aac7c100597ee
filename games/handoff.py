"""Hands finished matches to the verifier, by task name."""

from common.handoff import QUICK_QUEUE, RUN_QUEUE, send_task


def ask_for_verdict(match_id: str, is_run: bool) -> None:
    """It makes no query, so the task itself moves a match against experts to the experts' queue."""
    send_task("verify.match", match_id, RUN_QUEUE if is_run else QUICK_QUEUE)
