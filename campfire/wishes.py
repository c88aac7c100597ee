"""The released name of campfire.requests."""

from campfire.requests import Requests as Wishes

__all__ = ["Wishes"]
