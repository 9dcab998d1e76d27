//! Each kind of [`List`] as lines of text.

use std::borrow::Cow;

use itertools::Itertools;

use crate::dialogue::{
    AssignmentList, AssignmentRow, Audience, GameList, List, Part, PlayerList, ScoreList, Window,
    WorkStatus,
};
use crate::text::{clock, counted, day_and_time, in_columns, points};

/// A part's text, if it has any, with no line end after it.
pub(super) fn paragraph(part: &Part) -> Option<Cow<'_, str>> {
    match part {
        Part::Words(text) | Part::Line(text) | Part::Instructions(text) => Some(text.into()),
        Part::Extra(_) => None,
        Part::List(List::Players(list)) => Some(players(list).into()),
        Part::List(List::Scores(list)) => Some(scores(list).into()),
        Part::List(List::Games(list)) => games(list).map(Cow::from),
        Part::List(List::Assignments(list)) => Some(assignments(list).into()),
        Part::List(List::Moves(moves)) => Some(in_columns(moves).into()),
    }
}

fn players(list: &PlayerList) -> String {
    let Some(width) = widest(list.players.iter().map(|player| player.name.as_str())) else {
        let kind = if list.audience == Audience::Student { "player" } else { "guest" };
        return format!("No {kind} here has that name.");
    };
    let mut lines = vec![format!("{} here:", counted(list.total, "player"))];
    for player in &list.players {
        let private = if player.is_private { " (private)" } else { "" };
        let you = if player.is_you { " (you)" } else { "" };
        lines.push(format!("  {:width$}  {}{private}{you}", player.name, player.game));
    }
    lines.extend(unlisted_players(list));
    lines.join("\n")
}

/// What is said under a list of players, of those who are not on it.
pub(super) fn unlisted_players(list: &PlayerList) -> Vec<String> {
    let mut lines = Vec::new();
    if let Audience::Guest { hidden_students: hidden @ 1.. } = list.audience
        && !list.is_search
    {
        lines.push(format!("Also {}, whom only classmates can see.", counted(hidden, "student")));
    }
    lines.push(match list.total - list.players.len() {
        0 if list.total == 1 && !list.is_search => "There is no one else to watch.".into(),
        0 => "Type watch and a name to follow a game.".into(),
        _ if list.is_search => "And more. Type more of the name.".into(),
        more => format!("And {more} more. Type who and a name to look for someone."),
    });
    lines
}

fn scores(list: &ScoreList) -> String {
    if list.wins.is_empty() {
        let which = if list.is_search { " on such a board" } else { "" };
        return format!(
            "No win{which} ranks yet. A practice win ranks if it had no help. Assignments, and \
             puzzles that you type in or ask for by their code, do not."
        );
    }
    let mut lines = vec!["The quickest wins without help:".to_owned()];
    for wins in list.wins.chunk_by(|a, b| a.board == b.board) {
        let width = widest(wins.iter().map(|win| win.name.as_str())).unwrap_or(0);
        lines.push(wins[0].board.clone());
        lines.extend(wins.iter().map(|win| {
            let time = clock(win.length);
            format!("  {:2}. {:width$}  {time:>7}  {} moves", win.rank, win.name, win.moves)
        }));
    }
    if list.has_several_boards {
        lines.push("Type scores and a board for more of it.".into());
    }
    lines.join("\n")
}

fn games(list: &GameList) -> Option<String> {
    let GameList { number, games: listed, .. } = list;
    listed.first()?;
    let games = listed
        .iter()
        .map(|(number, game)| format!("  {number}. {game}, {}", counted(game.tally.moves, "move")));
    let earlier = if list.has_earlier_steps { "...; " } else { "" };
    let steps = if list.steps.is_empty() { "no moves".into() } else { list.steps.join("; ") };
    Some(format!(
        "Your games:\n{}\nGame {number}: {earlier}{steps}\n\
         Type resume, replay or review, and a game's number.",
        games.format("\n")
    ))
}

fn assignments(list: &AssignmentList) -> String {
    let Some(width) = widest(list.assignments.iter().map(|row| row.name.as_str())) else {
        return if list.is_to_do {
            "You have no open assignment to do.".into()
        } else {
            "No assignment has been set.".into()
        };
    };
    let lines = list.assignments.iter().map(|row| format!("  {:width$}  {}", row.name, state(row)));
    let which = if list.is_to_do { "open assignments" } else { "assignments" };
    format!("Your {which}:\n{}\nType assignment and its name to work on one.", lines.format("\n"))
}

/// When an assignment opens or is due, in its own time zone.
pub(super) fn when(window: &Window) -> String {
    match window {
        Window::Opens(time) => format!("opens {}", day_and_time(time)),
        Window::Open { due: Some(due) } => format!("open, due {}", day_and_time(due)),
        Window::Open { due: None } => "open".into(),
        Window::WasDue(due) => format!("was due {}", day_and_time(due)),
        Window::HelpReturned => "closed when help returned".into(),
    }
}

fn state(row: &AssignmentRow) -> String {
    let when = when(&row.window);
    let worth = points(row.out_of);
    match row.status {
        WorkStatus::NotStarted => format!("{worth}, {when}"),
        WorkStatus::Unfinished { moves } => {
            format!("{worth}, {when}; begun, {}", counted(moves, "move"))
        }
        WorkStatus::Won => format!("done: won, for {}", points(row.points.unwrap_or_default())),
        WorkStatus::WonLate => "done: won late, for no points".into(),
        WorkStatus::WonAfterHelp => "done: won after help returned, for no points".into(),
        WorkStatus::Damaged => {
            format!("{worth}, {when}; your saved game is damaged, so tell your instructor")
        }
    }
}

/// The width of a column of names, unless there are none.
fn widest<'a>(names: impl Iterator<Item = &'a str>) -> Option<usize> {
    names.map(|name| name.chars().count()).max()
}
