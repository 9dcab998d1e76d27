//! A connection that there is no room for as a guest, while it has the chance to log in.
//!
//! Guests can use up the hall, or their address's share of it, and a class may have that address
//! too. So a newcomer is asked for a login before being turned away. Nothing is recorded until
//! then.

use super::{Connection, Login, Received, Services, requests};

use crate::dialogue::{LoginPrompt, LoginRefusal, LoginStep};

/// How many lines, and how much of a door's own traffic, are answered. A person needs a few of
/// each.
const MOST_RECEIVED: usize = 40;

/// Says `why` there is no room, and then waits for a right code. It gives `None` once the client
/// has gone, quit or had its tries.
pub(crate) async fn wait_for_login(
    connection: &mut impl Connection,
    why: &str,
    refusal: Option<&LoginRefusal>,
    services: &Services,
) -> Option<Login> {
    let mut prompt = LoginPrompt { style: connection.style(), refusal };
    connection.send(&LoginPrompt::reply(prompt.no_room_for_guests(why)));
    for _ in 0..MOST_RECEIVED {
        let Received::Input(input) = receive(connection).await? else { continue };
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
        let restyled = connection.set_style(prompt.style).await;
        prompt.style = connection.style();
        connection.send(&LoginPrompt::reply(restyled.map_or_else(Into::into, |()| message)));
    }
    None
}

/// The next thing that arrives, past any keys that a door has dealt with.
async fn receive(connection: &mut impl Connection) -> Option<Received> {
    loop {
        connection.flush().await.ok()?;
        let received = connection.receive().await?;
        if received != Received::Keys {
            return Some(received);
        }
    }
}
