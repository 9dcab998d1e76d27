//! `gridhall example`

/// The files in `config/`, for someone who has only the installed command.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Example {
    /// Settings with three assignments
    Class,
    /// Settings for a course in which students write programs
    Programming,
    /// Every setting, at its default
    Settings,
    /// A systemd unit
    Service,
    /// A student's first program for pegs, in C++
    #[value(name = "pegs.cpp")]
    PegsCpp,
    /// The same in Python
    #[value(name = "pegs.py")]
    PegsPython,
    /// A student's first program for Sudoku, in C++
    #[value(name = "sudoku.cpp")]
    SudokuCpp,
    /// The same in Python
    #[value(name = "sudoku.py")]
    SudokuPython,
}

impl Example {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Class => include_str!("../../config/class.toml"),
            Self::Programming => include_str!("../../config/programming.toml"),
            Self::PegsCpp => include_str!("../../config/starters/pegs.cpp"),
            Self::PegsPython => include_str!("../../config/starters/pegs.py"),
            Self::SudokuCpp => include_str!("../../config/starters/sudoku.cpp"),
            Self::SudokuPython => include_str!("../../config/starters/sudoku.py"),
            Self::Settings => include_str!("../../config/gridhall.toml"),
            Self::Service => include_str!("../../config/gridhall.service"),
        }
    }
}
