//! New games: what a player asks for, which is also the setup that the record keeps.
//!
//! A setup is `BOARD [POSITION] [JUMPS] [finish start | finish R C] [puzzle CODE]`. A board that
//! was drawn in a file is its name, then its rows with `/` after each and `-` for no hole.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Solitaire;
use crate::rules::game::{Deal, Game, Job, Preset, Rejection};
use crate::rules::peg::{
    Code, Difficulty, Goal, Hole, Holes, Lattice, Pegboard, Shape, Slot, UnknownBoard, figures,
};

/// The board that puzzles are dealt on.
const PUZZLE_BOARD: &str = "english";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Setup {
    pub(super) name: String,
    shape: Shape,
    pegs: Holes,
    goal: Goal,
    pub(super) code: Option<Code>,
}

pub(super) fn deal(request: &str) -> Result<Deal<Solitaire>, Rejection> {
    let request = request.to_ascii_lowercase();
    let request = request.trim();
    let is_full_name = request.split_whitespace().next() == Some("solitaire");
    let request = if is_full_name { request.trim_prefix("solitaire").trim() } else { request };
    let Some(which) = request.strip_prefix("puzzle") else {
        // A record's setup may carry a code, but a player must not put one on a position of their
        // own.
        let setup = Setup { code: None, ..request.parse()? };
        return Ok(Deal::Now(setup.into()));
    };
    let which = Some(which.trim()).filter(|which| !which.is_empty()).unwrap_or("easy");
    let code = which.parse::<Code>().ok();
    let difficulty = which.parse::<Difficulty>().ok();
    let difficulty = code.map(Code::difficulty).or(difficulty).ok_or_else(|| {
        unclear("After peg puzzle, give easy, medium or hard, or a code such as m04217.")
    })?;
    let english: Setup = PUZZLE_BOARD.parse()?;
    let job = Job::new(move |context| {
        let code = code.unwrap_or_else(|| Code::new(difficulty, context.seed()));
        Ok(Setup { pegs: code.deal(english.shape), code: Some(code), ..english }.into())
    });
    Ok(if code.is_some() { Deal::Later(job) } else { Deal::Fresh(job) })
}

impl Solitaire {
    /// A drawn board, for players to ask for by name.
    pub(crate) fn preset(name: &str, board: &Pegboard) -> Result<Preset, Rejection> {
        let name = name.to_ascii_lowercase();
        if !is_free_name(&name) {
            return Err(unclear(
                "a board's name is a letter, then up to 19 letters and digits, and is not one of gridhall's own",
            ));
        }
        let shape = board.shape();
        let pegs = board.peg_holes();
        let setup =
            Setup { name: name.clone(), shape, pegs, goal: board.goal(), code: None }.to_string();
        setup.parse::<Setup>()?;
        let summary = format!("{} holes", shape.holes().len());
        Ok(Preset { game: Self::GUIDE.topic.name, name, summary, request: setup })
    }
}

impl Setup {
    /// What listings call it. A position is never mistaken for the whole board.
    pub(super) fn label(&self) -> String {
        match self.code {
            Some(code) => format!("puzzle {}", code.difficulty()),
            None if self.is_full() => self.name.clone(),
            None if let Some(figure) = self.figure() => format!("{} {figure}", self.name),
            None if let Some(start) = self.board().starting_hole() => {
                format!("{} start {start}", self.name)
            }
            None => format!("{} position", self.name),
        }
    }

    /// The name of the classic figure that it begins with, if any.
    pub(super) fn figure(&self) -> Option<&'static str> {
        if self.name == figures::BOARD { figures::name_of(self.pegs) } else { None }
    }

    /// Only fresh puzzles, figures and gridhall's own full boards are ranked.
    pub(super) fn ranking(&self, is_fresh: bool) -> Option<String> {
        let named = Shape::named(&self.name).ok()?;
        match (is_fresh, self.pegs == named.holes() || self.figure().is_some()) {
            (false, false) => None,
            _ if named == self.shape => Some(self.label()),
            _ => Some(format!("{} {}", self.label(), self.shape.lattice())),
        }
    }

    /// Whether every hole begins with a peg.
    pub(super) fn is_full(&self) -> bool {
        self.pegs == self.shape.holes()
    }

    /// Another position on the same board, with the same goal.
    pub(super) fn with_pegs(&self, pegs: Holes) -> Self {
        Self { pegs, code: None, ..self.clone() }
    }

    pub(super) fn board(&self) -> Pegboard {
        Pegboard::with_pegs(self.shape, self.pegs).with_goal(self.goal)
    }

    /// Reads the words that name a board, and gives the rest.
    fn read_board<'a>(words: &'a [&'a str]) -> Result<(Self, &'a [&'a str]), Rejection> {
        let is_number =
            |word: &str| word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
        let (name, rest) = match words {
            [name, rows, rest @ ..] if rows.contains('/') && is_free_name(name) => {
                let is_triangle = rest.first() == Some(&"triangular");
                return Ok((Self::drawn(name, rows, is_triangle)?, rest));
            }
            [figures::BOARD, name, rest @ ..] if let Some(figure) = Pegboard::figure(name) => {
                return Ok((Self::of_figure(&figure), rest));
            }
            [name, rest @ ..]
                if Shape::named(name).is_err()
                    && let Some(figure) = Pegboard::figure(name) =>
            {
                return Ok((Self::of_figure(&figure), rest));
            }
            [rows, "x" | "by", cols, rest @ ..] => (format!("{rows}x{cols}"), rest),
            [rows, cols, rest @ ..] if is_number(rows) && is_number(cols) => {
                (format!("{rows}x{cols}"), rest)
            }
            [side, rest @ ..] if is_number(side) => (format!("{side}x{side}"), rest),
            ["triangle", side, rest @ ..] if is_number(side) => (format!("triangle{side}"), rest),
            ["triangle", rest @ ..] => ("triangle5".into(), rest),
            [] | ["start" | "finish" | "orthogonal" | "diagonal", ..] => ("4x4".into(), words),
            [name, rest @ ..] => ((*name).into(), rest),
        };
        let shape = Shape::named(&name).map_err(|cause| match cause {
            UnknownBoard::Name => unclear("There is no such board. Type boards for the list."),
            UnknownBoard::Size(limit) => unclear(format!("That size will not do: {limit}.")),
        })?;
        let name = if shape.is_rectangle() { shape.to_string() } else { name };
        Ok((Self { name, shape, pegs: shape.holes(), goal: Goal::Anywhere, code: None }, rest))
    }

    fn of_figure(figure: &Pegboard) -> Self {
        Self {
            name: figures::BOARD.into(),
            shape: figure.shape(),
            pegs: figure.peg_holes(),
            goal: Goal::Anywhere,
            code: None,
        }
    }

    fn drawn(name: &str, rows: &str, is_triangle: bool) -> Result<Self, Rejection> {
        let mut holes = Holes::NONE;
        let mut pegs = Holes::NONE;
        let bad = || unclear("That is not a board.");
        for (row, symbols) in rows.split('/').enumerate() {
            for (col, symbol) in symbols.chars().enumerate().filter(|&(_, symbol)| symbol != '-') {
                let hole = Hole::new(row, col).ok_or_else(bad)?;
                holes = holes | hole;
                match symbol {
                    'x' => pegs = pegs | hole,
                    'o' => {}
                    _ => return Err(bad()),
                }
            }
        }
        let shape = Shape::new(holes, Lattice::Orthogonal);
        let shape = if is_triangle {
            Shape::triangle(shape.rows()).ok().filter(|triangle| triangle.holes() == holes)
        } else {
            (!holes.is_empty()).then_some(shape)
        };
        Ok(Self {
            name: name.into(),
            shape: shape.ok_or_else(bad)?,
            pegs,
            goal: Goal::Anywhere,
            code: None,
        })
    }

    /// Reads one option, and gives the words after it.
    fn read_option<'a>(&mut self, words: &'a [&'a str]) -> Result<&'a [&'a str], Rejection> {
        match words {
            ["finish", "start", rest @ ..] => {
                self.goal = Goal::Start;
                Ok(rest)
            }
            ["finish", row, col, rest @ ..]
                if let (Ok(row), Ok(col)) = (row.parse(), col.parse()) =>
            {
                self.goal = Goal::Hole(self.board().hole(row, col)?);
                Ok(rest)
            }
            ["start", row, col, rest @ ..]
                if let (Ok(row), Ok(col)) = (row.parse(), col.parse()) =>
            {
                self.pegs = self.shape.holes() - self.board().hole(row, col)?;
                Ok(rest)
            }
            ["puzzle", code, rest @ ..] if let Ok(code) = code.parse() => {
                self.code = Some(code);
                Ok(rest)
            }
            [word, rest @ ..] if let Ok(lattice) = word.parse() => {
                let shape = self.shape.with_lattice(lattice);
                self.shape =
                    shape.ok_or_else(|| unclear("A triangle's jumps cannot be changed."))?;
                Ok(rest)
            }
            [word, rest @ ..] if let Ok(pegs) = self.shape.read_position(word) => {
                self.pegs = pegs;
                Ok(rest)
            }
            _ => Err(unclear(
                "After the board, you can add orthogonal, diagonal, start R C, finish start or \
                 finish R C.",
            )),
        }
    }
}

impl FromStr for Setup {
    type Err = Rejection;

    fn from_str(text: &str) -> Result<Self, Rejection> {
        let text = text.to_ascii_lowercase();
        let words: Vec<_> = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let (mut setup, mut options) = Self::read_board(&words)?;
        while !options.is_empty() {
            options = setup.read_option(options)?;
        }
        match (setup.shape.holes() - setup.pegs).len() {
            1.. if setup.shape.jumps(setup.pegs).is_empty() => {
                Err(unclear("That position has no jump."))
            }
            2.. if setup.goal == Goal::Start => {
                Err(unclear("That position has no one starting hole."))
            }
            _ => Ok(setup),
        }
    }
}

impl Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, shape, pegs, goal, code } = self;
        let named = Shape::named(name).ok();
        out.write_str(name)?;
        if named.is_none() {
            out.write_str(" ")?;
            let board = self.board();
            for row in 0..shape.rows() {
                for slot in &board.grid()[row] {
                    match slot {
                        Slot::Missing => out.write_str("-")?,
                        Slot::Peg | Slot::Empty => slot.fmt(out)?,
                    }
                }
                out.write_str("/")?;
            }
        } else if !self.is_full() {
            write!(out, " {}", shape.write_position(*pegs))?;
        }
        if named != Some(*shape) {
            write!(out, " {}", shape.lattice())?;
        }
        match goal {
            Goal::Anywhere => {}
            Goal::Start => out.write_str(" finish start")?,
            Goal::Hole(hole) => write!(out, " finish {hole}")?,
        }
        if let Some(code) = code {
            write!(out, " puzzle {code}")?;
        }
        Ok(())
    }
}

fn is_free_name(name: &str) -> bool {
    let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && name.len() <= 20;
    let is_keyword = name.starts_with("puzzle")
        || ["triangle", "start", "finish", "orthogonal", "diagonal"].contains(&name);
    is_plain && !is_keyword && Shape::named(name).is_err()
}

fn unclear(explanation: impl Into<String>) -> Rejection {
    Rejection::Unclear(explanation.into())
}
