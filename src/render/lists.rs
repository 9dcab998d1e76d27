//! Each kind of [`List`] as lines of text.

use std::borrow::Cow;

use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

use crate::dialogue::{
    AssignmentList, AssignmentRow, Audience, GameList, List, Part, PlayerList, ScoreList, Window,
    WorkStatus,
};
use crate::state::{Feat, Points};
use crate::text::{clock, counted, day_and_time, in_columns};

/// One line of a list.
pub(crate) struct ListLine {
    pub text: String,
    /// What a player would type to go on with the item that it names.
    pub command: Option<String>,
}

impl<T: Into<String>> From<T> for ListLine {
    fn from(text: T) -> Self {
        Self { text: text.into(), command: None }
    }
}

/// A part's text, if it has any, with no line end after it.
pub(crate) fn paragraph(part: &Part) -> Option<Cow<'_, str>> {
    match part {
        Part::Words(text) | Part::Line(text) | Part::Instructions(text) => Some(text.into()),
        Part::Extra(_) => None,
        Part::List(list) => {
            let lines = lines(list);
            (!lines.is_empty()).then(|| lines.iter().map(|line| &line.text).join("\n").into())
        }
    }
}

/// A list, with what is said above and below it.
pub(crate) fn lines(list: &List) -> Vec<ListLine> {
    match list {
        List::Players(list) => players(list),
        List::Scores(list) => vec![scores(list).into()],
        List::Games(list) => games(list),
        List::Assignments(list) => assignments(list),
        List::Moves(moves) => vec![in_columns(moves).into()],
        List::Questions(..) => Vec::new(),
    }
}

fn players(list: &PlayerList) -> Vec<ListLine> {
    let Some(width) = widest(list.players.iter().map(|player| player.name.as_str())) else {
        let kind = if list.audience == Audience::Student { "player" } else { "guest" };
        return vec![format!("No {kind} here has that name.").into()];
    };
    let mut lines = vec![format!("{} here:", counted(list.total, "player")).into()];
    for player in &list.players {
        let private = if player.is_private { " (private)" } else { "" };
        let you = if player.is_you { " (you)" } else { "" };
        lines.push(ListLine {
            text: format!("  {}  {}{private}{you}", padded(&player.name, width), player.game),
            command: (!player.is_private && !player.is_you)
                .then(|| format!("watch {}", player.name)),
        });
    }
    lines.extend(unlisted_players(list).into_iter().map(ListLine::from));
    lines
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
            "No win{which} ranks yet. A practice win ranks if it had no help, unless you typed its \
             puzzle in or asked for it by its code. Of assignments, only a series ranks, by its \
             attempts for points."
        );
    }
    let has_series = list.wins.iter().any(|win| matches!(win.feat, Feat::Answers { .. }));
    let best = if has_series { "best results" } else { "quickest wins" };
    let mut lines = vec![format!("The {best} without help:")];
    for wins in list.wins.chunk_by(|a, b| a.board == b.board) {
        let width = widest(wins.iter().map(|win| win.name.as_str())).unwrap_or(0);
        lines.push(wins[0].board.clone());
        lines.extend(wins.iter().map(|win| {
            let feat = match win.feat {
                Feat::Win { moves } => format!("{:>7}  {moves} moves", clock(win.length)),
                Feat::Answers { right, out_of } => {
                    let seconds = win.length.as_secs_f64();
                    format!("{right:>4} of {out_of} right, in {seconds:.2} seconds")
                }
            };
            format!("  {:2}. {}  {feat}", win.rank, padded(&win.name, width))
        }));
    }
    if list.has_several_boards {
        lines.push("Type scores and a board for more of it.".into());
    }
    lines.join("\n")
}

fn games(list: &GameList) -> Vec<ListLine> {
    let GameList { number, games: listed, .. } = list;
    if listed.is_empty() {
        return Vec::new();
    }
    let games = listed.iter().map(|(number, game)| ListLine {
        text: format!("  {number}. {game}, {}", counted(game.tally.moves, "move")),
        command: Some(format!(
            "{} {number}",
            if game.tally.is_won() { "replay" } else { "resume" }
        )),
    });
    let earlier = if list.has_earlier_steps { "...; " } else { "" };
    let steps = if list.steps.is_empty() { "no moves".into() } else { list.steps.join("; ") };
    let below = format!(
        "Game {number}: {earlier}{steps}\nType resume, replay or review, and a game's number."
    );
    chain!(["Your games:".into()], games, [below.into()]).collect()
}

fn assignments(list: &AssignmentList) -> Vec<ListLine> {
    let Some(width) = widest(list.assignments.iter().map(|row| row.name.as_str())) else {
        return vec![if list.is_to_do {
            "You have no open assignment to do.".into()
        } else {
            "No assignment has been set.".into()
        }];
    };
    let rows = list.assignments.iter().map(|row| ListLine {
        text: format!("  {}  {}", padded(row.name.as_str(), width), state(row)),
        command: Some(format!("assignment {}", row.name)),
    });
    let which = if list.is_to_do { "open assignments" } else { "assignments" };
    let below = "Type assignment and its name to work on one.";
    chain!([format!("Your {which}:").into()], rows, [below.into()]).collect()
}

/// When an assignment opens or is due, in its own time zone.
pub(super) fn when(window: &Window) -> String {
    match window {
        Window::Opens(time) => format!("opens {}", day_and_time(time)),
        Window::Open { due: Some(due) } => format!("open, due {}", day_and_time(due)),
        Window::Open { due: None } => "open".into(),
        Window::Late { due, worth } => {
            format!("was due {}, and a win now earns {worth}", day_and_time(due))
        }
        Window::WasDue(due) => format!("was due {}", day_and_time(due)),
        Window::HelpReturned => "closed when help returned".into(),
    }
}

fn state(row: &AssignmentRow) -> String {
    let when = when(&row.window);
    let worth = row.out_of.in_words();
    let points = row.points.unwrap_or_default();
    let earned =
        if points > Points::ZERO { format!("{points} of {worth}") } else { "no points".into() };
    let state = match row.status {
        WorkStatus::Excused => "excused".into(),
        _ if row.is_set_by_hand => format!("{points} of {worth}, set by your instructor"),
        WorkStatus::NotStarted => format!("{worth}, {when}"),
        WorkStatus::Unfinished { .. } if row.is_done() => format!("done: {earned}"),
        WorkStatus::Unfinished { .. } if row.series.is_some() => {
            format!("{worth}, {when}; {earned} so far")
        }
        WorkStatus::Unfinished { moves } => {
            let has_points = row.points.is_some() && row.why.is_some();
            let so_far = if has_points { format!(", for {earned}") } else { String::new() };
            format!("{worth}, {when}; begun, {}{so_far}", counted(moves, "move"))
        }
        WorkStatus::Won => format!("done: won, for {}", points.in_words()),
        WorkStatus::WonLate => format!("done: won late, for {earned}"),
        WorkStatus::WonAfterHelp => format!("done: won after help returned, for {earned}"),
        WorkStatus::Damaged => {
            format!("{worth}, {when}; your saved game is damaged, so tell your instructor")
        }
    };
    let why = row.why.as_ref().map_or_default(|why| format!(" ({why})"));
    let series = row.series.as_ref().map_or_default(|series| format!("; {}", series.about));
    format!("{state}{why}{series}")
}

/// The width of a column of names, unless there are none.
fn widest<'a>(names: impl Iterator<Item = &'a str>) -> Option<usize> {
    names.map(UnicodeWidthStr::width).max()
}

/// A name in a column. A character may take two columns of a terminal, or none.
fn padded(name: &str, width: usize) -> String {
    format!("{name}{}", " ".repeat(width - name.width()))
}
