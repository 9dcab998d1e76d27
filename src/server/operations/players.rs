//! The operations on the players who are connected.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, timeout};

use super::Operation;
use crate::course::{NotFound, Power, Staff, Target, in_section, one_called};
use crate::dialogue::{Alert, MAX_LINE, Reply};
use crate::rules::game::SearchDepth;
use crate::server::Server;
use crate::session::hall::{Activity, Hand, Mail, Presence, Seat};
use crate::session::pool::Priority;
use crate::state::{BoxError, Ending, SessionId, StudentId};
use crate::text::one_line;

/// How long the solvers have to find who is in a lost position, at each depth.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// A player who is connected.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WhichPlayer {
    Session(SessionId),
    /// A student's id, or else a session's, or else a name.
    Called(String),
    /// The same, but a session's id comes first.
    SessionOrCalled(String),
}

/// Lists the sessions, oldest first.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Who;

/// One session, as staff see it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SessionInfo {
    pub session: SessionId,
    /// The student's full name, or the guest's.
    pub name: String,
    pub student: Option<StudentId>,
    pub activity: Activity,
    /// How near they are to a win, in words.
    pub progress: String,
    /// How long ago their latest line came.
    pub idle: Duration,
    /// How many of their [recent](crate::state::Tries::RECENT) lines were refused.
    pub refusals: u32,
    pub stuck: Option<String>,
    pub hand: Option<Box<Hand>>,
}

impl SessionInfo {
    fn of(presence: &Presence) -> Self {
        let game = presence.game.as_ref();
        let progress =
            game.map(|game| match game.answers.or(game.findings.map(|it| it.progress)) {
                _ if game.signs.is_won => "won".into(),
                progress => progress.map_or("?".into(), |progress| progress.to_string()),
            });
        Self {
            session: presence.session,
            name: presence.full_name(),
            student: presence.student().map(|student| student.id.clone()),
            activity: presence.activity.clone(),
            progress: progress.unwrap_or_else(|| "logging in".into()),
            idle: presence.last_input.elapsed(),
            refusals: game.map_or(0, |game| game.signs.tries.recent_refusals()),
            stuck: presence.stuck(Instant::now()).map(|reason| reason.to_string()),
            hand: presence.hand.clone(),
        }
    }
}

impl Operation for Who {
    const NAME: &str = "who";
    const POWER: Power = Power::Watch;
    const IS_CHANGE: bool = false;
    type Output = Vec<SessionInfo>;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Vec<SessionInfo>, BoxError> {
        server.check_journal()?;
        let seats = server.seats_for(staff, Self::POWER);
        for depth in [SearchDepth::Glance, SearchDepth::Full] {
            // Someone is waiting, so it does not give way. What it has found in time is kept.
            let _ = timeout(
                SEARCH_TIME,
                server.dashboard.examine(seats.clone(), depth, Priority::Usual),
            )
            .await;
        }
        let sessions = seats.iter().map(|seat| seat.read(SessionInfo::of));
        Ok(sessions.sorted_by_key(|info| info.session).collect())
    }
}

/// Shows a line to every player, or to the students of one section. The answer is how many are here.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Announce {
    pub text: String,
    pub section: Option<String>,
}

impl Operation for Announce {
    const NAME: &str = "announce";
    const POWER: Power = Power::Message;
    type Output = usize;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<usize, BoxError> {
        let text = checked(&self.text, "an announcement")?;
        let mut seats = server.seats_for(staff, Self::POWER);
        if let Some(section) = &self.section {
            let roster = server.services.roster();
            in_section(&staff.students(roster.students()).cloned().collect_vec(), Some(section))?;
            let is_member = |presence: &Presence| match presence.target(&roster) {
                Target::Student(student) => student.sections.has(section),
                Target::Guest | Target::NoOne => false,
            };
            seats.retain(|seat| seat.read(is_member));
        }
        let notice = Arc::new(Reply::Notice(format!("From {}: {text}", staff.title())));
        for seat in &seats {
            seat.post(Mail::Notice(Arc::clone(&notice)));
        }
        let to = self.section.clone().unwrap_or_else(|| staff.scope());
        server.record(staff, None, format!("announced to {to}: {text}")).await;
        Ok(seats.len())
    }
}

/// Shows a line to one player. The answer is their name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Tell {
    pub player: WhichPlayer,
    pub text: String,
}

impl Operation for Tell {
    const NAME: &str = "message";
    const POWER: Power = Power::Message;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let text = checked(&self.text, "a message")?;
        let seat = server.seat_of(&self.player, staff, Self::POWER)?;
        seat.tell(format!("To you alone, from {}: {text}", staff.title()));
        server.record_about(&seat, staff, &format!("wrote: {text}")).await;
        Ok(seat.read(Presence::full_name))
    }
}

/// Lowers a player's hand. The answer is their name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LowerHand(pub WhichPlayer);

impl Operation for LowerHand {
    const NAME: &str = "lower-hand";
    const POWER: Power = Power::Message;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let seat = server.seat_of(&self.0, staff, Self::POWER)?;
        let name = seat.read(Presence::full_name);
        if seat.read(|presence| presence.hand.is_none()) {
            return Err(format!("{name} has no hand up").into());
        }
        let words = format!("Your hand has been lowered by {}.", staff.title());
        seat.update_and_alert(&Arc::new(Reply::Alert(Alert::HandLowered, words)), |presence| {
            presence.hand = None;
        });
        server.record_about(&seat, staff, "lowered a hand").await;
        Ok(name)
    }
}

/// Ends a session.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Kick(pub WhichPlayer);

impl Operation for Kick {
    const NAME: &str = "kick";
    const POWER: Power = Power::Manage;
    type Output = SessionInfo;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<SessionInfo, BoxError> {
        let seat = server.seat_of(&self.0, staff, Self::POWER)?;
        seat.dismiss(Ending::Kicked);
        seat.vacated().await;
        server.record_about(&seat, staff, "ended a session").await;
        Ok(seat.read(SessionInfo::of))
    }
}

impl Server {
    /// The seats of the players on whom `staff` may use a power.
    fn seats_for(&self, staff: &Staff, power: Power) -> Vec<Arc<Seat>> {
        let (mut seats, roster) = (self.services.hall.seats(), self.services.roster());
        seats.retain(|seat| staff.may(power, seat.read(|presence| presence.target(&roster))));
        seats
    }

    /// The one of those that has this player.
    fn seat_of(
        &self,
        player: &WhichPlayer,
        staff: &Staff,
        power: Power,
    ) -> Result<Arc<Seat>, BoxError> {
        let seats = self.seats_for(staff, power);
        let find = |is_them: &dyn Fn(&Presence) -> bool| {
            seats.iter().find(|seat| seat.read(is_them)).cloned()
        };
        let who = match player {
            &WhichPlayer::Session(session) => {
                return Ok(find(&|it| it.session == session).ok_or("that player is not here")?);
            }
            WhichPlayer::Called(who) | WhichPlayer::SessionOrCalled(who) => who,
        };
        let students = staff.students(self.services.roster().students()).cloned().collect_vec();
        let by_session = find(&|it| it.session.to_string() == *who);
        let by_name = || find(&|it| it.full_name() == *who || it.name() == *who);
        let student = match one_called(&students, who) {
            Err(several @ NotFound::Several { .. }) if by_session.is_none() => {
                return Err(several.into());
            }
            student => student.ok(),
        };
        let own = student
            .and_then(|student| find(&|it| it.student().is_some_and(|it| it.id == student.id)));
        let seat = match (player, student) {
            // Words for a student who has a number for an id must not go to that session.
            (WhichPlayer::Called(_), Some(student)) if student.id.matches(who) => own,
            _ => by_session.or(own).or_else(by_name),
        };
        Ok(seat.ok_or_else(|| match student {
            Some(student) => format!("{} is not connected", student.name_and_id()),
            None => format!(
                "no one here has the session id, student id or name {who:?}; gridhall who lists \
                 them"
            ),
        })?)
    }

    async fn record_about(&self, seat: &Seat, staff: &Staff, action: &str) {
        let action = format!("in session {}, {action}", seat.session());
        self.record(staff, seat.student().as_deref(), action).await;
    }
}

/// Words for players, as one harmless line.
fn checked(text: &str, what: &str) -> Result<String, String> {
    let text = one_line(text);
    (1..=MAX_LINE)
        .contains(&text.len())
        .then_some(text)
        .ok_or_else(|| format!("{what} has from 1 to {MAX_LINE} bytes"))
}
