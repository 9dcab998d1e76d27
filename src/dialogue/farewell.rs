//! The last words of a session.

use super::{Alert, Reply};
use crate::state::{Ending, SessionId};

/// How a player whose session is ending can go on with their game.
#[derive(Clone, Debug)]
pub(crate) enum WayBack {
    /// With this resume code.
    Resume(String),
    /// By logging in.
    LogIn,
    /// By logging in with the code that they have just been given.
    NewCode,
    /// They never began, because they did not log in.
    Nowhere,
    /// It is not sure that they can, because the journal has been lost.
    Lost,
}

/// A goodbye if the player chose to leave, and otherwise a notice that says why they must.
pub(crate) fn farewell(session: SessionId, ending: Ending, way_back: WayBack) -> Reply {
    let goodbye = format!("Goodbye! This was session {session}.");
    let saved = "Your moves are saved.\nTo go on with your game, come back and";
    let kept = match &way_back {
        WayBack::Resume(code) => format!("{saved} type: resume {code}\n"),
        WayBack::LogIn => format!("{saved} log in.\n"),
        WayBack::NewCode => "Your moves are saved. Log in with your new code.\n".into(),
        WayBack::Nowhere => String::new(),
        WayBack::Lost => "Its records are in trouble, so tell your instructor.\n".into(),
    };
    let why = match ending {
        Ending::Quit => return Reply::Goodbye(kept + &goodbye),
        Ending::Disconnected | Ending::Left => return Reply::Goodbye(format!("\n{kept}{goodbye}")),
        Ending::Superseded => "Your game goes on in another connection. ".into(),
        Ending::Kicked if matches!(way_back, WayBack::NewCode) => {
            format!("The staff have changed your code, so this session has ended.\n{kept}")
        }
        Ending::Kicked => "Your instructor has ended this session. ".into(),
        Ending::Shutdown => format!("gridhall is shutting down. {kept}"),
        Ending::Interrupted => format!("Sorry, gridhall has failed. {kept}"),
        Ending::Idle => format!("You have been idle for too long. {kept}"),
        Ending::Stalled => format!("Your client has stopped reading. {kept}"),
    };
    Reply::Alert(Alert::Ended(ending), why + &goodbye)
}
