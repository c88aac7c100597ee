"""A report for a terminal, and for a spreadsheet."""

import csv
import io

from lab.reports.tables import Report, Table


def as_text(report: Report) -> str:
    parts = [report.title, *map(_table_text, report.tables), "\n".join(report.notes)]
    return "\n\n".join(part for part in parts if part)


def _table_text(table: Table) -> str:
    cells = [(row.label, table.spell(row.value), table.spell_interval(row)) for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        f"  {label:<{widths[0]}}  {value:>{widths[1]}}  {interval:<{widths[2]}}  {row.remark}"
        for (label, value, interval), row in zip(cells, table.rows, strict=True)
    ]
    return "\n".join([table.title, *map(str.rstrip, lines)])


def as_csv(report: Report) -> str:
    """One row for each figure, unrounded."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["table", "row", "value", "low", "high", "remark"])
    for table in report.tables:
        for row in table.rows:
            low, high = row.interval or ("", "")
            writer.writerow([table.title, _escaped(row.label), row.value, low, high, row.remark])
    writer.writerows(["Notes", note, "", "", "", ""] for note in [report.title, *report.notes])
    return text.getvalue()


def _escaped(label: str) -> str:
    """Adds a quote to a label that starts like a formula, which a spreadsheet would run."""
    return f"'{label}" if label.lstrip().startswith(("=", "+", "-", "@")) else label
