"""Keeps the first release's import of `Table` working."""

from table.state import Status, Table

__all__ = ["Status", "Table"]
