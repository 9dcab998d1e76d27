// Sudoku for gridhall submit. The reading and printing are done: fill in each TODO.
// Run it as  ./sudoku rules  for a rules check, and with no argument for a solver.

#include <array>
#include <iostream>
#include <string>
#include <vector>

// grid[row][col] is a digit from 1 to 9, or 0 for an empty square.
using Grid = std::array<std::array<int, 9>, 9>;

// The digits that an empty square can still be, once every given has been shooped.
std::vector<int> possibilities(const Grid& grid, int row, int col) {
    return {1, 2, 3, 4, 5, 6, 7, 8, 9};  // TODO
}

// Fills in the grid, and says whether that could be done.
bool solve(Grid& grid) {
    return false;  // TODO
}

// A question is 81 squares, row after row, with a dot for each that is empty.
std::string answer(const std::string& question, bool isRulesCheck) {
    Grid grid;
    for (int at = 0; at < 81; at++) {
        grid[at / 9][at % 9] = question.at(at) == '.' ? 0 : question.at(at) - '0';
    }
    if (!isRulesCheck && !solve(grid)) return "none";

    std::string line;
    for (int at = 0; at < 81; at++) {
        int row = at / 9, col = at % 9;
        std::vector<int> digits = {grid[row][col]};
        if (isRulesCheck && grid[row][col] == 0) digits = possibilities(grid, row, col);
        if (isRulesCheck && at > 0) line += ' ';
        if (digits.empty()) line += '-';
        for (int digit : digits) line += std::to_string(digit);
    }
    return line;
}

// Only answers go to std::cout. To debug, use std::cerr.
int main(int argc, char* argv[]) {
    bool isRulesCheck = argc > 1 && std::string(argv[1]) == "rules";
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << answer(line, isRulesCheck) << std::endl;
    }
}
