"""The released name of campfire.epoch."""

from campfire.epoch import Epoch as Chapter

__all__ = ["Chapter"]
