//! Takes each key to the line, the sheet or the board.

use super::area::Spot;
use super::key::{Button, Direction, Key};
use super::sheet::Choice;
use super::table::Outcome;
use super::{Screen, Target, menus};
use crate::dialogue::{Input, Prompt, begins_a_command};
use crate::rules::board::CellId;

/// Where vi's keys meet typing. `help`, `hint` and `login` begin with letters that move the cursor,
/// so a line takes such a letter back for as long as it could be a command.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Typing {
    #[default]
    No,
    /// No, but the last key was this letter, which the board took.
    After(char),
    /// Yes, and the line begins with a letter that was taken back.
    Guessing,
    /// Yes, with no `:` first, so the board may have taken the line's first letters.
    StraightOff,
    Yes,
}

/// What has been sent, as far as that bears on how its answer is shown.
pub(super) enum Sent {
    /// A line that was typed with no `:` first.
    StraightOff,
    /// A row of a pasted puzzle, as it was shown.
    Row(String),
    /// The key that shows or hides the marks.
    Marks,
    Other,
}

impl Screen {
    /// Applies a key, and gives any input that it comes to.
    pub(crate) fn press(&mut self, key: Key) -> Option<Input> {
        self.is_stale = true;
        let notices = self.notices.len();
        self.notices.retain(|notice| !notice.is_answered_by_a_key());
        // The warning asks for Enter, which must not also make a move.
        if key == Key::Enter && self.notices.len() < notices {
            return None;
        }
        let input = self.route(key)?;
        self.waiting.get_or_insert(Sent::Other);
        Some(input)
    }

    /// Whether keys go to the line.
    pub(super) fn is_typing(&self) -> bool {
        self.needs_a_line() || !matches!(self.typing, Typing::No | Typing::After(_))
    }

    /// Whether the prompt can be answered only by typing.
    pub(super) fn needs_a_line(&self) -> bool {
        matches!(self.prompt, Prompt::Login | Prompt::MoreRows)
    }

    fn route(&mut self, key: Key) -> Option<Input> {
        match key {
            Key::Control('c') => Some(Input::Quit),
            Key::Control('d') if self.line.is_empty() => Some(Input::Quit),
            Key::Control('l') => {
                self.shown = None;
                None
            }
            Key::Press(button, spot) if !self.needs_a_line() => self.click(button, spot),
            Key::Release(spot) if !self.needs_a_line() => self.release(spot),
            _ if self.is_typing() => self.type_key(key),
            _ => {
                let last = std::mem::take(&mut self.typing);
                if let Key::Char(letter @ 'a'..='z') = key {
                    self.typing = Typing::After(letter);
                }
                if self.sheets.is_empty() {
                    self.press_on_board(key, last)
                } else {
                    self.press_on_sheet(key, last)
                }
            }
        }
    }

    fn type_key(&mut self, key: Key) -> Option<Input> {
        if key == Key::Escape || key == Key::Backspace && self.line.is_empty() {
            self.stop_typing();
            // Any command ends a paste, and this one changes nothing.
            let ends_a_paste = key == Key::Escape && self.prompt == Prompt::MoreRows;
            return send("board").filter(|_| ends_a_paste);
        }
        let row = (self.prompt == Prompt::MoreRows).then(|| self.line.shown(self.prompt).concat());
        let input = self.line.press(key, self.prompt);
        if input.is_some() {
            self.waiting = match (row, std::mem::take(&mut self.typing)) {
                (Some(row), _) => Some(Sent::Row(row)),
                (_, Typing::StraightOff | Typing::Guessing) => Some(Sent::StraightOff),
                _ => None,
            };
        } else if self.typing == Typing::Guessing {
            let text = self.line.text();
            let word =
                text.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or_default();
            let is_whole = word.len() < text.len();
            if !begins_a_command(word) {
                self.line.set(text.get(1..).unwrap_or_default());
            }
            if is_whole || !begins_a_command(word) || word.len() < 2 {
                self.typing = Typing::StraightOff;
            }
        }
        input
    }

    fn stop_typing(&mut self) {
        self.line.set("");
        self.typing = Typing::No;
    }

    fn press_on_sheet(&mut self, key: Key, last: Typing) -> Option<Input> {
        let sheet = self.sheets.last_mut()?;
        match (key, sheet.selected()) {
            _ if sheet.press(key) => {}
            (Key::Enter | Key::Arrow(Direction::Right), Some(row)) => return self.choose(row),
            (Key::Enter | Key::Escape | Key::Backspace | Key::Arrow(Direction::Left), _) => {
                self.sheets.pop();
            }
            (Key::Tab, _) => self.sheets.clear(),
            (Key::Char('h' | 'l'), _) => {}
            // No move is made on a board that cannot be seen.
            _ => return self.press_anywhere(key, last),
        }
        None
    }

    fn press_on_board(&mut self, key: Key, last: Typing) -> Option<Input> {
        if self.prompt == Prompt::PressEnter {
            match key {
                Key::Enter | Key::Char(' ') => return send(""),
                Key::Escape | Key::Char('q') => return send("stop"),
                _ => {}
            }
        }
        match self.table.as_mut().map_or(Outcome::Ignored, |table| table.press(key)) {
            Outcome::Gesture(gesture) => return Some(Input::Gesture(gesture)),
            Outcome::Done => return None,
            Outcome::Ignored => {}
        }
        match key {
            Key::Control('z') => return send("undo"),
            Key::Control('y') => return send("redo"),
            Key::Char('!') => return send("hint"),
            Key::Char('=') => return send(&self.offer.as_ref()?.line),
            Key::Char('#') => {
                let table = self.table.as_ref().filter(|table| !table.symbols().is_empty())?;
                self.waiting = Some(Sent::Marks);
                return send(if table.board.shows_marks { "marks off" } else { "marks on" });
            }
            Key::Escape if !self.notices.is_empty() => self.notices.clear(),
            Key::Tab => self.sheets.push(menus::main(self.identity.as_ref(), self.has_question)),
            Key::PageDown => self.page += 1,
            Key::PageUp => self.page -= 1,
            _ => return self.press_anywhere(key, last),
        }
        None
    }

    /// The keys that begin a line or explain the others.
    fn press_anywhere(&mut self, key: Key, last: Typing) -> Option<Input> {
        match (key, last) {
            (Key::Char('?'), _) => self.sheets = vec![menus::keys()],
            (Key::Char(':' | '/'), _) => self.typing = Typing::Yes,
            (Key::Char(letter), Typing::After(first))
                if Key::Char(first).direction().is_some()
                    && begins_a_command(&format!("{first}{letter}")) =>
            {
                self.line.set(&format!("{first}{letter}"));
                self.typing = Typing::Guessing;
            }
            (Key::Char(symbol), _) if !symbol.is_alphanumeric() => {}
            (Key::Pasted('\n'), _) => {}
            (Key::Char(_) | Key::Pasted(_) | Key::Control('p'), _) => {
                let may_have_lost_letters = matches!((key, last), (Key::Char(_), Typing::After(_)));
                self.typing = if may_have_lost_letters { Typing::StraightOff } else { Typing::Yes };
                return self.type_key(key);
            }
            _ => {}
        }
        None
    }

    fn choose(&mut self, row: usize) -> Option<Input> {
        let choice = self.sheets.last()?.choice(row)?.clone();
        if !matches!(choice, Choice::Open(_)) {
            self.sheets.clear();
        }
        match choice {
            Choice::Open(sheet) => self.sheets.push(*sheet),
            Choice::Send(line) => return send(&line),
            Choice::Press(key) => return self.route(key),
            Choice::Begin(start) => {
                self.line.set(start);
                self.typing = Typing::Yes;
            }
        }
        None
    }

    /// The board answers as a button goes down, so that a peg can be dragged.
    fn click(&mut self, button: Button, spot: Spot) -> Option<Input> {
        self.pressed = self.target_at(spot);
        let Target::Cell(id) = self.pressed? else { return None };
        self.stop_typing();
        self.table.as_mut()?.click(id, button).gesture()
    }

    /// All else waits until it comes up. After `quit`, that would be typed into the player's shell.
    fn release(&mut self, spot: Spot) -> Option<Input> {
        match (self.pressed.take()?, self.target_at(spot)?) {
            (Target::Cell(_), Target::Cell(id)) => self.table.as_mut()?.release(id).gesture(),
            (pressed, released) if pressed != released => None,
            (_, Target::Row(row)) => self.choose(row),
            (_, Target::Key(key)) => {
                self.stop_typing();
                self.route(key)
            }
            (_, Target::Cell(_)) => None,
        }
    }

    fn target_at(&self, spot: Spot) -> Option<Target> {
        let listed = self.targets.iter().find(|(area, _)| area.contains(spot));
        listed.map(|&(_, target)| target).or_else(|| self.cell_at(spot).map(Target::Cell))
    }

    fn cell_at(&self, spot: Spot) -> Option<CellId> {
        let plan = self.plan()?;
        let mut ids = self.table.as_ref()?.board.cells.iter().map(|cell| cell.id);
        ids.find(|&id| plan.area_of(id).is_some_and(|area| area.contains(spot)))
    }
}

impl Outcome {
    fn gesture(self) -> Option<Input> {
        match self {
            Self::Gesture(gesture) => Some(Input::Gesture(gesture)),
            Self::Ignored | Self::Done => None,
        }
    }
}

fn send(line: &str) -> Option<Input> {
    Some(Input::Line(line.into()))
}
