"""Writing rows as CSV and Excel files, in which no name can run as a formula."""

import csv
from collections.abc import Mapping, Sequence
from io import BytesIO, StringIO

Rows = Sequence[Sequence[str | int]]

FORMULA_STARTS = ("=", "+", "-", "@", "\N{FULLWIDTH EQUALS SIGN}")
# Excel in Spain splits a line at every semicolon, even in a quoted cell, so text after a semicolon
# could start a formula too.
CELL_BREAK = ";"


def as_csv(rows: Rows) -> str:
    """The rows as CSV, starting with the byte order mark that Excel needs to detect UTF-8."""
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_escape_formulas(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return f"\ufeff{text.getvalue()}"


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    import xlsxwriter  # noqa: PLC0415

    with xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    # Plain `write` would take some names for formulas or links.
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(number, column, cell, None if number else bold)
            sheet.autofit()
    return file.getvalue()


def _escape_formulas(text: str) -> str:
    parts = text.split(CELL_BREAK)
    return CELL_BREAK.join("'" * p.lstrip(' "').startswith(FORMULA_STARTS) + p for p in parts)
