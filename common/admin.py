from typing import Any

from django.http import HttpRequest


class ReadOnly:
    """For an admin page or inline whose rows only the site's own code may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column. Without this check, repeated requests with
        # `?master__startswith=` would reveal a secret seed one character at a time.
        return lookup.partition("__")[0] in getattr(self, "list_filter", ())
