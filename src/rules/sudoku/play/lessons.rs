//! `help TECHNIQUE`: the idea of each technique, and an example that the technique itself works.

use std::sync::OnceLock;

use itertools::Itertools;
use strum::VariantArray;

use super::syllabus::Lesson;
use super::{Sudoku, hint, looking};
use crate::rules::board::{BoardView, HintBoard, HintCells, Marks, Palette};
use crate::rules::game::Game;
use crate::rules::sudoku::logic::Example;
use crate::rules::sudoku::{Board, Digit, Place, Technique};
use crate::text::folded;

const SEES: &str =
    "Two squares see each other if they share a row, a column, a box or any other cluster.";

/// The text of `help TOPIC`, if that is a technique or `techniques`.
pub(super) fn lesson(topic: &str) -> Option<String> {
    let topic = folded(topic).replace("colour", "color");
    let is_named = |name: &str| [&topic, topic.trim_suffix('s')].contains(&&*folded(name));
    if ["technique", "strategy", "strategies"].into_iter().any(is_named) {
        return Some(format!(
            "The techniques that hints use:\n  {}\nType help and one of them, such as help \
             X-wing. {SEES}",
            Technique::VARIANTS.iter().format(", ")
        ));
    }
    let technique = *Technique::VARIANTS.iter().find(|&&technique| {
        is_named(&technique.to_string())
            || Lesson::of(technique).aliases.iter().any(|it| is_named(it))
    })?;
    // Working an example takes too long to do on every request, on the thread that serves players.
    static TEXTS: [OnceLock<Option<String>>; Technique::VARIANTS.len()] =
        [const { OnceLock::new() }; _];
    TEXTS[technique as usize].get_or_init(|| text(technique)).clone()
}

fn text(technique: Technique) -> Option<String> {
    let Lesson { idea, example, .. } = Lesson::of(technique);
    let example = Example::read(example)?;
    let braces =
        if example.named.is_empty() { "" } else { "braces hold the digits that matter, and " };
    Some(format!("{idea}\nHere {braces}! marks what changes.\n{}", worked(&example, technique)?))
}

/// The rows of an example that matter, and what the technique makes of them.
fn worked(example: &Example, technique: Technique) -> Option<String> {
    let deduction = example.deduction(technique)?;
    let mut board = Sudoku::from(Board::new(&example.puzzle).ok()?).view();
    for cell in board.cells.iter_mut() {
        let named = example.named.iter().filter(|entry| cell.id == entry.place.into());
        cell.notes = Marks::at(named.map(|entry| Digit::index(entry.digit)));
    }
    let last_column = example.puzzle.layout().size().side() - 1;
    let givens = example.puzzle.givens().map(|given| given.place);
    let shown = deduction.grounds | deduction.conclusion.squares();
    let window = looking::around(
        shown.iter().chain(givens).chain([Place::new(0, 0), Place::new(0, last_column)]),
    );
    let show = (technique == Technique::BugPlusOne).then_some(HintBoard::Marks);
    let cells = HintCells { clues: Vec::new(), show, ..hint::cells(&deduction) };
    let board = BoardView { window, ..board }.with_hint(&cells);
    Some(format!("{}{deduction}", board.bare_drawing(Palette::Plain)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_technique_works_its_own_example_and_the_lesson_fits_a_screen() {
        let lessons = Technique::VARIANTS.iter().map(|technique| {
            let text = lesson(&technique.to_string()).unwrap_or_else(|| panic!("{technique}"));
            let text = crate::text::wrapped(&text).to_string();
            assert!(
                text.to_lowercase().contains(&format!("\n{technique}: ").to_lowercase()),
                "{text}"
            );
            assert!(text.lines().count() <= 22, "{text}");
            text
        });
        insta::assert_snapshot!(lessons.format("\n").to_string());
    }

    #[test]
    fn a_technique_is_known_by_its_other_spellings() {
        for (typed, name) in [
            ("xwing", "X-wing"),
            ("Naked Pairs", "naked pair"),
            ("colouring", "simple coloring"),
            ("bug", "BUG+1"),
        ] {
            assert_eq!(lesson(typed).unwrap(), lesson(name).unwrap());
        }
        assert_eq!(lesson("swordplay"), None);
    }
}
