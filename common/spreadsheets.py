"""CSV downloads that are safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """Pass numbers as numbers, since text that starts with a minus sign is escaped."""
    rows = [[as_cell(value) for value in row] for row in rows]
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "no-store"
    if not all(str(cell).isascii() for row in rows for cell in row):
        response.write("\ufeff")  # Without a byte order mark, Excel garbles accented letters.
    csv.writer(response).writerows([header, *rows])
    return response


def as_cell(value: object) -> object:
    """Puts an apostrophe before text that a spreadsheet would run as a formula.

    >>> as_cell("=1+1"), as_cell("Ada"), as_cell(-20)
    ("'=1+1", 'Ada', -20)
    """
    is_formula = isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)
    return f"'{value}" if is_formula else value
