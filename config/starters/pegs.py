"""Peg solitaire for gridhall submit. The reading and printing are done: fill in each TODO."""

import sys

# grid[row][col] is "X" for a peg, "O" for an empty hole, or "-" where there is no hole.
Grid = list[list[str]]
# The row and column that a peg starts from, then the row and column where it lands.
Move = tuple[int, int, int, int]


def is_legal_move(grid: Grid, move: Move) -> bool:
    """Whether the rules allow the move. Its numbers may be off the board, or negative."""
    return True  # TODO


def apply_move(grid: Grid, move: Move) -> None:
    """Changes the grid by a legal move."""
    return None  # TODO


def solve(grid: Grid) -> list[Move]:
    """Moves that leave one peg, or an empty list if there are none."""
    return []  # TODO


def answer(question: str) -> str:
    """A question is a position such as XXXX/XXXO/XXOX/XXXX. In a rules check, a move follows."""
    position, *numbers = question.split()
    grid = [list(row) for row in position.split("/")]
    if not numbers:
        return ", ".join("%d %d %d %d" % move for move in solve(grid)) or "unsolvable"
    from_row, from_col, to_row, to_col = map(int, numbers)
    move = (from_row, from_col, to_row, to_col)
    if not is_legal_move(grid, move):
        return "illegal"
    apply_move(grid, move)
    return "/".join("".join(row) for row in grid)


# Only answers go to stdout. To debug, use print(..., file=sys.stderr).
for line in sys.stdin:
    print(answer(line))
