"""The scoreboards. Results are the letters B, P and T; derived marks are R (red) and B (blue)."""

from collections.abc import Sequence
from itertools import groupby

ROWS = 6
DERIVED = {"big_eye": 1, "small": 2, "cockroach": 3}
"""How many columns back each derived road looks."""

Cell = tuple[int, int]


def runs(marks: str) -> list[str]:
    """The logical columns. A tie does not break a run."""
    return ["".join(run) for _, run in groupby(marks.replace("T", ""))]


def ties(results: str) -> list[int]:
    """For each cell of the big road. Leading ties join the first, even before it has a result."""
    leading, *after = map(len, results.replace("P", "B").split("B"))
    return [leading + sum(after[:1]), *after[1:]] if results else []


def bead_plate(results: str) -> list[Cell]:
    return [divmod(number, ROWS) for number in range(len(results))]


def lay_out(columns: Sequence[str]) -> list[Cell]:
    """A run goes down while it can, and then right for good: a dragon tail."""
    cells: dict[Cell, None] = {}
    start = 0
    for run in columns:
        while (start, 0) in cells:
            start += 1
        column, row, turned = start, 0, False
        for _ in run:
            while (column, row) in cells:
                turned = turned or row == ROWS - 1 or (column, row + 1) in cells
                column, row = (column + 1, row) if turned else (column, row + 1)
            cells[column, row] = None
    return list(cells)


def derived(results: str, gap: int) -> str:
    lengths, marks = [len(run) for run in runs(results)], []
    for column, length in enumerate(lengths):
        if column > gap:
            marks.append("R" if lengths[column - 1] == lengths[column - 1 - gap] else "B")
        if column >= gap:
            marks += ["B" if lengths[column - gap] == row else "R" for row in range(1, length)]
    return "".join(marks)


def ask(results: str, winner: str) -> str:
    """The mark that this winner would add to each derived road, or - for none."""
    return "".join(
        derived(results + winner, gap)[len(derived(results, gap)) :] or "-"
        for gap in DERIVED.values()
    )
