//! The sheets that the screen makes by itself: its menu, the boards, and the page about keys.

use itertools::Itertools;

use super::ink::Ink;
use super::key::Key;
use super::sheet::{Choice, Row, Sheet};
use super::words::Paragraph;
use crate::dialogue::{Identity, Logins, RacePart};
use crate::rules::game::{Menu, MenuRow};

const KEYS: &str = "\
On any board
  arrows, h j k l  move the cursor; a click does too
  Ctrl-Z, Ctrl-Y   undo, redo
  !                a hint; again for more
  Tab              the menu
  Ctrl-C           quit; every move is already saved
Pegs
  Enter, Space     remove the first peg, pick a peg up, or land it here
  then an arrow    jump that way; for a slant, press the digit at its landing
  mouse            click a peg and then a hole, or drag it
Sudoku
  1-9, A-G         write in the square; 0, Space or Delete clears it
  Enter            notes on or off; so does the right button
  -  #             rule digits out; show what each square can still be
Typing
  :                type any line, such as help, sudoku hard or 1 3 3 1
                   Most letters begin a line too. Up brings back earlier ones.
  screen off       plain lines, which suit a screen reader
Signs
  [ ] cursor   { } picked up   ( ) goal   > look here   ! change this
  # in the way   +5 your digit   5' a note or a mark   Shift-drag copies text";

/// The page about keys.
pub(super) fn keys() -> Sheet {
    let ink = |line: &str| if line.starts_with(' ') { Ink::Plain } else { Ink::Strong };
    Sheet::new("Keys", KEYS.lines().map(|line| Paragraph::new(line, ink(line))))
}

/// The menu, for a player who `has_question` of a series in hand or not.
pub(super) fn main(identity: Option<&Identity>, has_question: bool) -> Sheet {
    let send =
        |label: &str, line: &str| Row::choice(format!(" {label}"), Choice::Send(line.into()));
    let is_student = identity.is_some_and(|it| it.is_student);
    let can_log_in = !is_student && identity.is_some_and(|it| it.logins != Logins::None);
    let mut rows = vec![send("Choose a board", "boards")];
    if is_student {
        rows.push(send("Assignments", "assignments"));
    } else if can_log_in {
        rows.push(Row::choice(" Log in, for assignments", Choice::Begin("login ")));
    }
    if identity.is_some_and(|it| it.race == RacePart::Invited) {
        rows.push(send("Join the race", "race"));
    }
    rows.extend([
        if identity.is_some_and(|it| it.has_hand_up) {
            send("Lower your hand", "hand down")
        } else {
            send("Raise your hand", "hand")
        },
        send("Who is here", "who"),
        send("Scores", "scores"),
        send("Your games", "history"),
        heading("This game"),
    ]);
    if has_question {
        rows.extend([send("Skip this question", "skip"), send("End this attempt", "finish")]);
    } else {
        rows.push(send("Another like it", "new"));
    }
    rows.extend([
        send("Start over", "restart"),
        send("Hint", "hint"),
        send("Can it still be won?", "check"),
        send("Where it went wrong", "review"),
        send("Share it with a friend", "share"),
        send("Rules", "rules"),
        heading("gridhall"),
        Row::choice(" Keys", Choice::Press(Key::Char('?'))),
        send("Commands", "help"),
        send("Plain lines, for a screen reader", "screen off"),
        send("Quit", "quit"),
    ]);
    // A student's way back is a secret, and they need only log in.
    if let Some(guest) = identity.filter(|it| !it.is_student) {
        let way_back = format!("If you are cut off, come back and type: {}", guest.way_back);
        rows.extend(["", &way_back].map(|text| Paragraph::new(text, Ink::Plain).into()));
    }
    Sheet::new("Menu", rows)
}

/// What can be played.
pub(super) fn boards(menus: &[Menu]) -> Sheet {
    let rows = menus.iter().flat_map(|menu| {
        let others = (!menu.more.is_empty()).then(|| {
            let sheet = Sheet::new(menu.title, menu.more.iter().map(family));
            Row::choice(" Other sizes", Choice::Open(sheet.into()))
        });
        itertools::chain!([heading(menu.title)], menu.rows.iter().map(family), others)
    });
    Sheet::new("Boards", rows.collect_vec())
}

fn family(MenuRow { name, summary, offers, .. }: &MenuRow) -> Row {
    let choice = match &offers[..] {
        [only] if !summary.is_empty() => Choice::Send(only.line.clone()),
        _ => {
            let rows = offers.iter();
            let rows =
                rows.map(|it| Row::choice(format!(" {}", it.label), Choice::Send(it.line.clone())));
            Choice::Open(Sheet::new(name, rows).into())
        }
    };
    Row::choice(format!(" {name:22}{summary}").trim_end(), choice)
}

fn heading(text: &str) -> Row {
    Paragraph::new(text, Ink::Strong).into()
}
