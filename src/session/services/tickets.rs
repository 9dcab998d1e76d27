//! How a page that is cut off gets back to its game.
//!
//! A guest's page keeps their resume code. A student's keeps a ticket, and never their login code.
//! A ticket stands in for that code only until they sign out, close the page, are kicked or log in
//! somewhere else.

use jiff::{SignedDuration, Timestamp};

use super::Services;
use crate::course::Student;
use crate::dialogue::Identity;
use crate::records::journal::{Error, Reader};
use crate::session::hall::Presence;
use crate::state::{Ending, SessionId};

/// How long a ticket lasts once its page has been cut off, or has gone to sleep.
const ASLEEP: SignedDuration = SignedDuration::from_hours(24);

/// How long it lasts once its page has gone, which cannot tell a reload from a closed tab.
const RELOADING: SignedDuration = SignedDuration::from_secs(20);

/// Who a page's player is, and their way back.
pub(crate) fn identity(presence: &Presence, services: &Services, now: Timestamp) -> Identity {
    let course = services.course();
    let signer = &course.resume_signer;
    let student = presence.student().and_then(|it| Some((&it.id, it.code_hash.as_ref()?)));
    Identity {
        name: presence.full_name(),
        is_student: student.is_some(),
        is_private: presence.is_private,
        has_hand_up: presence.hand.is_some(),
        race: presence.race,
        logins: course.policy.logins,
        now,
        way_back: match student {
            Some((id, code)) => format!("login {id} {}", signer.ticket(presence.session, code)),
            None => format!("resume {}", signer.code(presence.session)),
        },
    }
}

/// Whether a ticket that was made in the session `first` still lets `student` in.
pub(super) fn holds(
    first: SessionId,
    student: &Student,
    reader: &Reader,
    now: Timestamp,
) -> Result<bool, Error> {
    // The page may have been cut off again before it was given a later session's ticket.
    let latest = reader.latest_successor(first)?;
    if student.session != Some(latest) {
        return Ok(false);
    }
    let session = match reader.find(latest) {
        Err(Error::NoSuchSession(_)) => return Ok(false),
        found => found?,
    };
    let lifetime = match reader.ending(&session)? {
        Some(Ending::Quit | Ending::Kicked) => return Ok(false),
        Some(Ending::Left) => RELOADING,
        _ => ASLEEP,
    };
    Ok(now.duration_since(reader.last_active(&session)?) < lifetime)
}
