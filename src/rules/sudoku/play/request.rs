//! New games: what a player asks for, and the setup that the record keeps.

use strum::VariantArray;

use super::Sudoku;
use crate::rules::game::{Deal, Job, OwnPuzzle, Rejection};
use crate::rules::sudoku::wording::listed;
use crate::rules::sudoku::{
    Board, Generator, Grade, Puzzle, Rating, Reading, Size, Solver, Variant,
};

/// Reads `[VARIANT] [SIZE] [GRADE]` in any order, or `load [VARIANT] [PUZZLE]`. A puzzle needs no
/// `load`.
pub(super) fn deal(request: &str) -> Result<Deal<Sudoku>, Rejection> {
    match split_word(request) {
        (word, rest) if word.eq_ignore_ascii_case("load") => load(rest),
        _ if holds_a_puzzle(request) => load(request),
        _ => generate(request),
    }
}

/// Whether a request has more squares in it than any kind of Sudoku has in its name.
fn holds_a_puzzle(request: &str) -> bool {
    request.chars().filter(|&c| c.is_ascii_digit() || c == '.').count() >= Size::Four.area()
}

fn generate(request: &str) -> Result<Deal<Sudoku>, Rejection> {
    let mut variant = None;
    let mut size = None;
    let mut grade = None;
    for word in request.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
        let word = if word.eq_ignore_ascii_case("x") { "diagonal" } else { word };
        let is_news = match (word.parse::<Variant>(), word.parse::<Size>(), word.parse::<Grade>()) {
            (Ok(asked), ..) => variant.replace(asked).is_none(),
            (_, Ok(asked), _) => size.replace(asked).is_none(),
            (.., Ok(asked)) => grade.replace(asked).is_none(),
            _ => false,
        };
        if !is_news {
            return Err(Rejection::Unclear(format!(
                "There is no such Sudoku. You can choose one of each of these:\n  {}\n  {}\n  {}",
                listed(Grade::VARIANTS.iter(), "or"),
                listed(Variant::VARIANTS.iter(), "or"),
                listed(Size::ALL.iter(), "or"),
            )));
        }
    }
    let variant = variant.unwrap_or(Variant::Classic);
    let grade = grade.unwrap_or(Grade::Easy);
    let generator = Generator::new(variant, size.unwrap_or(variant.sizes()[0]), Some(grade))
        .map_err(|reason| Rejection::Refused(format!("Sorry, {reason}.")))?;
    Ok(Deal::Fresh(Job::new(move |context| {
        begin(&generator.generate_fair(context.seed()), Some(grade))
    })))
}

pub(super) fn load(request: &str) -> Result<Deal<Sudoku>, Rejection> {
    let (variant, text) = take_word::<Variant>(request);
    let pasted = text.split_once('\n').map(|(_, rows)| rows);
    if pasted.is_none() && text.trim().is_empty() {
        return Ok(Deal::Paste);
    }
    if pasted.is_some_and(|rows| rows.trim().is_empty()) {
        return Err(Rejection::Unclear("Nothing was loaded.".into()));
    }
    let Reading { line, puzzle, alphabet, ruled_out } =
        Puzzle::read(pasted.unwrap_or(text), variant);
    let puzzle = puzzle.map_err(|cause| {
        let at = if pasted.is_some() { format!("line {line}: ") } else { String::new() };
        let gaps = " An empty line ends a paste, so leave out any that the grid has.";
        let advice = if pasted.is_some() && cause.may_go_on() { gaps } else { "" };
        Rejection::Unclear(format!("Not loaded: {at}{cause}.{advice}"))
    })?;
    let game = begin(&puzzle, None)?;
    if game.board.empty_squares() == 0 {
        return Err(not_loaded("every square is filled already"));
    }
    let marks = (!ruled_out.is_empty())
        .then(|| "every possibility is on, whatever the pencil marks said".into());
    let remarks = alphabet.key().into_iter().chain(marks);
    let remark = remarks.reduce(|one, other| format!("{one}, and {other}"));
    let remark = remark.map(|remark| format!("In this game, {remark}."));
    Ok(Deal::Unchecked(OwnPuzzle { opening: game, remark }))
}

/// Only a proper puzzle is played, so that whatever goes wrong later is not the puzzle's fault.
pub(super) fn checked(game: Sudoku) -> Result<Sudoku, Rejection> {
    let puzzle = game.board.puzzle();
    Solver::PROMPT.solve(&puzzle).map_err(not_loaded)?;
    Ok(Sudoku { grade: Some(Rating::of(&puzzle).grade), ..game })
}

/// `VARIANT [GRADE] PUZZLE [REGIONS]`
pub(super) fn write_setup(game: &Sudoku) -> String {
    let grade = game.grade.map_or_default(|grade| format!(" {grade}"));
    format!("{}{grade} {}", game.board.layout().variant(), game.board.puzzle())
}

pub(super) fn read_setup(setup: &str) -> Result<Sudoku, Rejection> {
    let (variant, rest) = take_word(setup);
    let (grade, text) = take_word(rest);
    read_puzzle(text, variant, grade)
}

pub(super) fn read_puzzle(
    text: &str,
    variant: Option<Variant>,
    grade: Option<Grade>,
) -> Result<Sudoku, Rejection> {
    begin(&Puzzle::read(text, variant).puzzle.map_err(not_loaded)?, grade)
}

fn begin(puzzle: &Puzzle, grade: Option<Grade>) -> Result<Sudoku, Rejection> {
    Ok(Sudoku { grade, ..Board::new(puzzle).map_err(not_loaded)?.into() })
}

fn not_loaded(cause: impl std::fmt::Display) -> Rejection {
    Rejection::Refused(format!("Not loaded: {cause}."))
}

/// The first word as a `T`, if it is one, and the text that is left.
fn take_word<T: std::str::FromStr>(text: &str) -> (Option<T>, &str) {
    let (word, rest) = split_word(text);
    word.parse().map_or((None, text), |value| (Some(value), rest))
}

/// A dot is an empty square here, so only blanks end a word.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', '\t']);
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}
