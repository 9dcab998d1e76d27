//! A connection that there is no room for as a guest, while it has the chance to log in.
//!
//! Guests can use up the hall, or their address's share of it, and a class may have that address
//! too. So a newcomer is asked for a login before being turned away. Nothing is recorded until then.

use super::{Connection, LobbyLogin, Received, Services};
use crate::dialogue::{LoginPrompt, LoginStep};

/// How many lines, and how much of a door's own traffic, are answered. A person needs a few of each.
const MOST_RECEIVED: usize = 40;

/// Says `why` there is no room, and then waits for a right code. It gives `None` once the client
/// has gone, quit or had its tries.
pub(crate) async fn wait_for_login(
    connection: &mut impl Connection,
    why: &str,
    services: &Services,
) -> Option<LobbyLogin> {
    let mut prompt = LoginPrompt::default();
    connection.send(&LoginPrompt::reply(LoginPrompt::no_room_for_guests(why)), prompt.style);
    for _ in 0..MOST_RECEIVED {
        connection.flush().await.ok()?;
        let Received::Input(input) = connection.receive().await? else { continue };
        let message = match prompt.handle(&input) {
            LoginStep::Say(message) => message,
            LoginStep::Check(credentials) => {
                let student = tokio::select! {
                    biased;
                    student = services.check_code(credentials) => student.ok()?,
                    () = connection.broken() => return None,
                };
                match student {
                    Some(student) => return Some(LobbyLogin { student, style: prompt.style }),
                    None => LoginPrompt::wrong_code(),
                }
            }
            LoginStep::Quit => return None,
        };
        connection.send(&LoginPrompt::reply(message), prompt.style);
    }
    None
}
