"""Sudoku for gridhall submit. The reading and printing are done: fill in each TODO.

Run it as  python3 sudoku.py rules  for a rules check, and with no argument for a solver.
"""

import sys

# grid[row][col] is a digit from 1 to 9, or 0 for an empty square.
Grid = list[list[int]]


def possibilities(grid: Grid, row: int, col: int) -> list[int]:
    """The digits that an empty square can still be, once every given has been shooped."""
    return list(range(1, 10))  # TODO


def solve(grid: Grid) -> bool:
    """Fills in the grid, and says whether that could be done."""
    return False  # TODO


def answer(question: str) -> str:
    """A question is 81 squares, row after row, with a dot for each that is empty."""
    squares = [int(symbol) for symbol in question.strip().replace(".", "0")]
    grid = [squares[start : start + 9] for start in range(0, 81, 9)]
    if sys.argv[1:] == ["rules"]:
        fields = []
        for row in range(9):
            for col in range(9):
                digits = [grid[row][col]] if grid[row][col] else possibilities(grid, row, col)
                fields.append("".join(map(str, digits)) or "-")
        return " ".join(fields)
    return "".join(str(digit) for row in grid for digit in row) if solve(grid) else "none"


# Only answers go to stdout. To debug, use print(..., file=sys.stderr).
for line in sys.stdin:
    print(answer(line))
