"""CSV that a spreadsheet opens correctly, and in which text stays text."""

import csv
import io
from collections.abc import Iterable

Cell = str | float | bool | None

BOM = "\ufeff"
"""Without it, Excel reads UTF-8 in the computer's legacy code page."""

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_EXCEL_CELL_CHARACTERS = 32_767


def csv_document(rows: Iterable[Iterable[Cell]]) -> str:
    return BOM + "".join(map(csv_line, rows))


def csv_line(cells: Iterable[Cell]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if not isinstance(cell, str):
        return cell
    runs = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return (f"'{cell}" if runs else cell)[:_EXCEL_CELL_CHARACTERS]
