"""Hands finished matches to the verifier, by task name."""

from common.handoff import QUICK_QUEUE, RUN_QUEUE, send_task


def queue_for(is_run: bool) -> str:
    return RUN_QUEUE if is_run else QUICK_QUEUE


def ask_for_verdict(match_id: str, is_run: bool) -> None:
    """It asks nothing of the database. The task itself passes on a match against experts."""
    send_task("verify.match", match_id, queue_for(is_run))
