//! A connection that there is no room for as a guest, while it has the chance to log in.
//!
//! Guests can use up the hall, or their address's share of it, and a class may have that address
//! too. So a newcomer is asked for a login before being turned away. Nothing is recorded until then.

use std::future::poll_fn;
use std::sync::Arc;

use super::{Client, Host, Stream};
use crate::dialogue::{Dialogue, Format, Request, Turn};
use crate::journal::Student;
use crate::telnet::Frame;

/// How many lines and telnet options are answered. A person needs a few of each.
const MOST_FRAMES: usize = 40;

/// A student whose code has been checked.
pub struct Login {
    /// Who they are.
    pub student: Student,
    /// How they want replies written.
    pub(super) format: Format,
}

/// Says `why` there is no room, and then waits for a right code. It gives `None` once the client
/// has gone, quit or had its tries.
pub async fn wait_for_login<T: Stream>(
    client: &mut Client<T>,
    why: &str,
    host: &Host,
) -> Option<Login> {
    let mut dialogue = Dialogue::at_door(Arc::clone(&host.class().house), Format::Text).ok()?;
    client.queue(&dialogue.ask_for_login(why));
    for _ in 0..MOST_FRAMES {
        client.flush().await.ok()?;
        let input = match poll_fn(|context| client.poll_frame(context)).await.ok()?? {
            Frame::Input(input) => input,
            Frame::Negotiation(answer) => {
                client.queue(answer);
                continue;
            }
            Frame::Filler => return None,
        };
        let reply = match dialogue.hear(&input) {
            Turn::Ask(Request::Login { id, code }) => {
                let student = tokio::select! {
                    biased;
                    student = host.check_login(id, code) => student.ok()?,
                    _ = client.broken() => return None,
                };
                match student {
                    Some(student) => return Some(Login { student, format: dialogue.format() }),
                    None => dialogue.refuse_login(),
                }
            }
            Turn::Reply(reply) => reply,
            Turn::Propose(complaint) => dialogue.abandon(complaint),
            Turn::Ask(_) | Turn::Work(_) | Turn::Quit => return None,
        };
        client.set_format(dialogue.format());
        client.queue(&reply);
    }
    None
}
