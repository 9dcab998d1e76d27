//! A connection that there is no room for as a guest, while it has the chance to log in.
//!
//! Guests can use up the hall, or their address's share of it, and a class may have that address
//! too. So a newcomer is asked for a login before being turned away. Nothing is recorded until
//! then.

use super::{Connection, Login, Received, Services, requests};

use crate::dialogue::{LoginPrompt, LoginStep};

/// How many lines, and how much of a door's own traffic, are answered. A person needs a few of
/// each.
const MOST_RECEIVED: usize = 40;

/// Says `why` there is no room, and then waits for a right code. It gives `None` once the client
/// has gone, quit or had its tries.
pub(crate) async fn wait_for_login(
    connection: &mut impl Connection,
    why: &str,
    services: &Services,
) -> Option<Login> {
    let mut prompt = LoginPrompt { style: connection.style() };
    connection.send(&LoginPrompt::reply(LoginPrompt::no_room_for_guests(why)));
    for _ in 0..MOST_RECEIVED {
        connection.flush().await.ok()?;
        let Received::Input(input) = connection.receive().await? else { continue };
        let message = match prompt.handle(&input) {
            LoginStep::Say(message) => message,
            LoginStep::Check(credentials) => {
                let checked = tokio::select! {
                    biased;
                    checked = services.check_code(credentials) => checked,
                    () = connection.broken() => return None,
                };
                match checked {
                    Ok(Some(login)) => return Some(login),
                    // A wait, as in a session, would use up a student's time here, and a script
                    // would reconnect.
                    Ok(None) => LoginPrompt::wrong_code(),
                    Err(failure) => requests::apology(&failure),
                }
            }
            LoginStep::Quit => return None,
        };
        connection.set_style(prompt.style);
        connection.send(&LoginPrompt::reply(message));
    }
    None
}
