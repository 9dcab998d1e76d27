//! The commands that work in every game.

mod choose;
mod class;
mod play;
mod series;

use super::{LookBackKind, Request};
use crate::rules::catalog::GAMES;
use crate::rules::game::{Command, GameInPlay, Rejection, Topic, Words};

const TABLES: [&[Command<Builtin>]; 4] =
    [choose::COMMANDS, play::COMMANDS, class::COMMANDS, series::COMMANDS];

/// A command that works in every game.
#[derive(Clone, Copy)]
pub(super) enum Builtin {
    Hint,
    Check,
    Solve,
    Board,
    Boards,
    Play,
    New,
    Daily,
    Resume,
    Rules,
    Color,
    Screen,
    Json,
    Login,
    Private,
    Race,
    /// Makes a request from the text after the command's name, if there is any.
    Request(fn(Option<String>) -> Request),
    LookBack(LookBackKind),
    Undo,
    Redo,
    Restart,
    Answer,
    Skip,
    Finish,
    Help,
    Quit,
}

/// The command that `line` begins with, and the words after its name.
pub(super) fn find(line: Words<'_>) -> Result<Option<(Builtin, Words<'_>)>, Rejection> {
    let found = TABLES.into_iter().find_map(|table| Command::find(table, line).transpose());
    Ok(found.transpose()?.map(|(&action, arguments)| (action, arguments)))
}

/// Every command that can be typed during `play`, in the order that `help` lists them.
pub(super) fn topics(play: &dyn GameInPlay) -> impl Iterator<Item = &'static Topic> + use<> {
    let games = GAMES.iter().map(|kind| &kind.guide.topic);
    let builtins = TABLES.into_iter().flatten().map(|command| &command.topic);
    play.topics().into_iter().chain(games).chain(builtins)
}

/// Whether some command that works in every game has a name that begins with `letters`.
pub(crate) fn begins_a_command(letters: &str) -> bool {
    TABLES.into_iter().flatten().flat_map(|it| it.topic.names()).any(|it| it.starts_with(letters))
}

/// Whether a line that is typed during a paste is a command to carry out. A row may begin with `?`
/// for an empty square, or with `H` for its label, and a title with nearly any word.
pub(super) fn breaks_paste(line: &str) -> bool {
    let is_one_word = line.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
    is_one_word && is_builtin(Words::new(line))
}

fn is_builtin(line: Words<'_>) -> bool {
    matches!(find(line), Ok(Some(_)))
}

/// Whether a line that is typed during a replay or a watch is a command to carry out. Anything else
/// only ends that, `q` included: it is how people leave a pager, and should not end their session.
pub(super) fn breaks_replay(line: &str) -> bool {
    is_builtin(Words::new(line)) && !line.trim().eq_ignore_ascii_case("q")
}
