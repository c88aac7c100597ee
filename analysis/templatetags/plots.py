import re

from django import template
from django.utils.safestring import SafeString, mark_safe

from engine.game import Game
from engine.rules import ruleset_name
from lab.reports.plots import table_html
from lab.reports.tables import Report, Row, Table

register = template.Library()


@register.filter
def plot(table: Table) -> SafeString:
    return mark_safe(table_html(table))  # It escapes every word itself.


@register.filter
def in_words(report: Report, game: Game) -> Report:
    """Rows that the lab names by a ruleset, such as `draw=1`, get a player's words for it.

    Seats count from 1, as at a table. The command line counts them from 0, as a record does.
    """
    meanings = {"standard": "Standard rules"} | {
        ruleset_name({option.name: value}): words
        for option in game.options
        for value, words in option.choices
    }

    def renamed(row: Row) -> Row:
        if seat := re.fullmatch(r"seat (\d+)", row.label):
            return row._replace(label=f"Seat {int(seat[1]) + 1}")
        ruleset, colon, rest = row.label.partition(":")
        return row._replace(label=meanings.get(ruleset, ruleset) + colon + rest)

    tables = [table._replace(rows=list(map(renamed, table.rows))) for table in report.tables]
    return report._replace(tables=tables)
