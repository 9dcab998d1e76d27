//! The commands that work in every game.

mod class;
mod play;

use super::{LookBackKind, Request};
use crate::rules::catalog::GAMES;
use crate::rules::game::{Command, GameInPlay, Rejection, Topic, Words};

/// A command that works in every game.
#[derive(Clone, Copy)]
pub(super) enum Builtin {
    Hint,
    Check,
    Solve,
    Board,
    Boards,
    Color,
    Json,
    Login,
    Private,
    /// Makes a request from the text after the command's name, if there is any.
    Request(fn(Option<String>) -> Request),
    LookBack(LookBackKind),
    Undo,
    Redo,
    Restart,
    Help,
    Quit,
}

/// The command that `line` begins with, and the words after its name.
pub(super) fn find(line: Words<'_>) -> Result<Option<(Builtin, Words<'_>)>, Rejection> {
    let found = [play::COMMANDS, class::COMMANDS]
        .into_iter()
        .find_map(|table| Command::find(table, line).transpose());
    Ok(found.transpose()?.map(|(&action, arguments)| (action, arguments)))
}

/// Every command that can be typed during `play`, in the order that `help` lists them.
pub(super) fn topics(play: &dyn GameInPlay) -> impl Iterator<Item = &'static Topic> + use<> {
    let games = GAMES.iter().map(|kind| &kind.guide.topic);
    let builtins = play::COMMANDS.iter().chain(class::COMMANDS).map(|command| &command.topic);
    play.topics().into_iter().chain(games).chain(builtins)
}

/// Whether a line is one of the commands that work at any time.
pub(super) fn is_builtin(line: Words<'_>) -> bool {
    matches!(find(line), Ok(Some(_)))
}

/// Whether a line that is typed during a replay or a watch is a command to carry out. Anything else
/// only ends that, `q` included: it is how people leave a pager, and should not end their session.
pub(super) fn breaks_replay(line: &str) -> bool {
    is_builtin(Words::new(line)) && !line.trim().eq_ignore_ascii_case("q")
}
