//! The commands that work in every game.

mod hall;
mod play;

use super::Request;
use super::recall::Wanted;
use crate::catalog::GAMES;
use crate::game::{Ask, Command, Objection, Play, Topic, Words};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Hint,
    Ask(Ask),
    Board,
    Boards,
    Color,
    Json,
    Login,
    Private,
    /// Passes on the text after the command's name.
    Request(fn(String) -> Request),
    Recall(Wanted),
    Undo,
    Redo,
    Restart,
    Help,
    Quit,
}

/// The action of the command that `line` begins with, and the words after its name.
pub(super) fn find(line: Words<'_>) -> Result<Option<(Action, Words<'_>)>, Objection> {
    let found = [play::COMMANDS, hall::COMMANDS]
        .into_iter()
        .find_map(|table| Command::find(table, line).transpose());
    Ok(found.transpose()?.map(|(&action, arguments)| (action, arguments)))
}

/// Every command that can be typed during `play`, in the order that `help` lists them.
pub(super) fn topics(play: &dyn Play) -> impl Iterator<Item = &'static Topic> + use<> {
    let games = GAMES.iter().map(|kind| &kind.guide.topic);
    let common = play::COMMANDS.iter().chain(hall::COMMANDS).map(|command| &command.topic);
    play.topics().into_iter().chain(games).chain(common)
}

/// Whether a line is one of the commands that work at any time.
pub(super) fn is_common(line: Words<'_>) -> bool {
    matches!(find(line), Ok(Some(_)))
}

/// Whether a line that is typed during a replay or a watch is a command to carry out. Anything else only ends
/// the replay, `q` included: that is how people leave a pager, and it should not cost them their game.
pub(super) fn breaks_replay(line: &str) -> bool {
    is_common(Words::new(line)) && !line.trim().eq_ignore_ascii_case("q")
}
