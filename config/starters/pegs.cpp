// Peg solitaire for gridhall submit. The reading and printing are done: fill in each TODO.

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// grid[row][col] is 'X' for a peg, 'O' for an empty hole, or '-' where there is no hole.
using Grid = std::vector<std::string>;

struct Move {
    int fromRow, fromCol, toRow, toCol;
};

// Whether the rules allow the move. Its numbers may be off the board, or negative.
bool isLegalMove(const Grid& grid, Move move) {
    return true;  // TODO
}

// Changes the grid by a legal move.
void applyMove(Grid& grid, Move move) {
    return;  // TODO
}

// Moves that leave one peg, or none if there are no such moves.
std::vector<Move> solve(Grid grid) {
    return {};  // TODO
}

// A question is a position such as XXXX/XXXO/XXOX/XXXX. In a rules check, a move follows.
std::string answer(const std::string& question) {
    std::istringstream words(question);
    std::string position;
    words >> position;
    Grid grid;
    std::istringstream rows(position);
    for (std::string row; std::getline(rows, row, '/');) grid.push_back(row);

    std::ostringstream out;
    Move move;
    if (words >> move.fromRow >> move.fromCol >> move.toRow >> move.toCol) {
        if (!isLegalMove(grid, move)) return "illegal";
        applyMove(grid, move);
        for (const std::string& row : grid) out << (out.tellp() > 0 ? "/" : "") << row;
        return out.str();
    }
    for (Move jump : solve(grid)) {
        out << (out.tellp() > 0 ? ", " : "") << jump.fromRow << ' ' << jump.fromCol << ' '
            << jump.toRow << ' ' << jump.toCol;
    }
    return out.tellp() > 0 ? out.str() : "unsolvable";
}

// Only answers go to std::cout. To debug, use std::cerr.
int main() {
    for (std::string line; std::getline(std::cin, line);) std::cout << answer(line) << std::endl;
}
