"""The fields that the daily deal's page and routes share."""

import datetime
from typing import Annotated

from django.http import HttpRequest

from accounts.visitors import known_user
from common.fields import QueryCheck, QueryFields, QueryFlag, query_between
from engine.errors import MalformedError, quoted
from engine.shapes import as_word
from ratings.queries import LAST_PAGE
from training.daily import boards
from training.daily.models import DailyDeal


def as_date(value: object, what: str) -> datetime.date:
    text = as_word(value, what)
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise MalformedError(f"{what} is a date such as 2030-01-31, not {quoted(text)}.") from None


class DayQuery(QueryFields):
    date: Annotated[datetime.date | None, QueryCheck(as_date)] = None
    """In UTC. Today by default, and at the latest tomorrow."""
    friends: QueryFlag = False
    """Lists only you and your friends."""
    page: Annotated[int, query_between(1, LAST_PAGE)] = 1

    def board(self, request: HttpRequest, deal: DailyDeal) -> boards.BoardPage:
        return boards.board_page(deal, self.page, known_user(request) if self.friends else None)
