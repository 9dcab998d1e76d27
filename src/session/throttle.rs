//! What each thing that a session does costs, and how long it must wait to afford that.
//!
//! This only counts, and is told the time. The [`Client`](super::Client) does the waiting.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use strum::EnumCount;
use tokio::time::Instant;

use super::budget::{Account, Limits, Resource, SessionBudget};
use crate::dialogue::{Action, Logins, Reply, Request};
use crate::state::Event;

/// The most bytes that an event takes in the journal and a JSON log together, apart from its text.
const BYTES_AN_EVENT: usize = 260;

/// How many exchanges that store nothing a session has before they wait for its budget. With these
/// a student can reach their login, whatever the guests at their address owe.
const FREE_TALK: u8 = 32;

/// The wait after a first wrong code. It doubles with each one, up to three times. Only the
/// connection that guessed waits, so no one can lock anyone else out.
const WRONG_CODE_PENALTY: Duration = Duration::from_secs(1);

/// One session's use of its budget.
pub(super) struct Throttle {
    budget: SessionBudget,
    /// The guests' account that the session was opened on, while a student is logging in.
    opened_on: Option<Arc<Account>>,
    /// Whether the player has been told of the limit on each resource.
    has_been_slowed: [bool; Resource::COUNT],
    free_talk: u8,
    wrong_codes: u8,
}

/// What something draws on, besides the line that asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cost {
    /// Nothing, so that a player can always leave or give a code.
    Free,
    /// An exchange that stores nothing.
    Talk,
    /// A commit.
    Store,
    /// A job or a look-up, and perhaps a commit.
    Work,
    /// The same, and one of a student's logins.
    Login,
}

/// A wait that a session must make.
pub(super) struct Delay {
    pub length: Duration,
    /// It has never had to wait for this resource before.
    pub is_first: bool,
}

impl Cost {
    pub(super) fn of(action: &Action, is_guest: bool) -> Self {
        match action {
            Action::Quit | Action::Request(Request::Login(_)) => Self::Free,
            Action::Request(request) if is_guest && request.is_for_students() => Self::Talk,
            Action::Say(_) => Self::Talk,
            Action::Commit(_) => Self::Store,
            Action::Request(_) => Self::Work,
        }
    }
}

impl Throttle {
    pub(super) fn new(budget: SessionBudget) -> Self {
        Self {
            budget,
            opened_on: None,
            has_been_slowed: [false; Resource::COUNT],
            free_talk: FREE_TALK,
            wrong_codes: 0,
        }
    }

    /// The account that the session draws on.
    pub(super) fn account(&self) -> &Arc<Account> {
        self.budget.account()
    }

    /// The resources that must be in credit for something of this cost. Free talk is used up first.
    pub(super) fn needs(&mut self, cost: Cost) -> &'static [Resource] {
        match cost {
            Cost::Free => &[],
            Cost::Talk if self.free_talk > 0 => {
                self.free_talk -= 1;
                &[]
            }
            Cost::Talk | Cost::Store => &[Resource::Bytes],
            Cost::Work => &[Resource::Bytes, Resource::SolverTime],
            Cost::Login => &[Resource::Sessions, Resource::Bytes, Resource::SolverTime],
        }
    }

    /// How long the session must wait before it uses more of a resource, if at all.
    pub(super) fn delay(
        &mut self,
        resource: Resource,
        limits: &Limits,
        now: Instant,
    ) -> Option<Delay> {
        let length = self.budget.wait(resource, limits, now);
        if length.is_zero() {
            return None;
        }
        let has_been_slowed = mem::replace(&mut self.has_been_slowed[resource as usize], true);
        Some(Delay { length, is_first: !has_been_slowed })
    }

    /// Whether a line could be taken and stored with no wait.
    pub(super) fn is_in_credit(&self, limits: &Limits, now: Instant) -> bool {
        let is_free = |resource| self.budget.wait(resource, limits, now).is_zero();
        is_free(Resource::Lines) && is_free(Resource::Bytes)
    }

    /// Whether storing anything would have to wait, and [`Cost::Talk`] would not.
    pub(super) fn can_only_talk(&self, limits: &Limits, now: Instant) -> bool {
        self.free_talk > 0 && !self.budget.wait(Resource::Bytes, limits, now).is_zero()
    }

    pub(super) fn charge_for_line(&mut self, limits: &Limits, now: Instant) {
        self.budget.charge_line(limits, now);
    }

    /// Charges for a new session's row in the journal, and for its first event.
    pub(super) fn charge_for_session(&mut self, limits: &Limits, now: Instant) {
        self.budget.charge_bytes(2 * BYTES_AN_EVENT, limits, now);
    }

    /// Charges for a commit, whether or not it was stored. An event's text is in the journal and in
    /// the log. A commit with no event still changes a row.
    pub(super) fn charge_for_commit(&mut self, events: &[Event], limits: &Limits, now: Instant) {
        let text: usize = events.iter().map(Event::text_length).sum();
        self.budget.charge_bytes(events.len().max(1) * BYTES_AN_EVENT + 2 * text, limits, now);
        // An attempt's answers are bounded by its questions, and slowing them would cost it time.
        if let [Event::Answer { .. }] = events {
            self.budget.refund_line(limits);
        }
    }

    /// Notes that the session has waited for a job since `asked`.
    pub(super) fn charge_for_job(&mut self, asked: Instant, now: Instant) {
        self.budget.note_job(now - asked, now);
    }

    /// Charges for a wrong code's line in the log, and gives the wait that it earns.
    pub(super) fn charge_for_wrong_code(&mut self, limits: &Limits, now: Instant) -> Duration {
        self.budget.charge_bytes(BYTES_AN_EVENT, limits, now);
        let penalty = WRONG_CODE_PENALTY * (1 << self.wrong_codes.min(3));
        self.wrong_codes = self.wrong_codes.saturating_add(1);
        penalty
    }

    /// Moves the session to the account of a student who has given their code.
    pub(super) fn begin_login(&mut self, account: Arc<Account>, limits: &Limits, now: Instant) {
        let left = self.budget.transfer(account, limits, now);
        self.opened_on.get_or_insert(left);
    }

    /// Gives the guests back what the session's start cost them. This waits until the login is
    /// stored, or a script could connect for nothing by dropping each login half way.
    pub(super) fn finish_login(&mut self, limits: &Limits) {
        if let Some(guests) = self.opened_on.take() {
            guests.refund_session(limits);
        }
    }
}

/// Tells a player why their replies have become slow.
pub(super) fn slowed_notice(resource: Resource, is_guest: bool, logins: Logins) -> Reply {
    let who = if is_guest { "The guests at your address have" } else { "You have" };
    let why = match resource {
        Resource::Lines => "Your lines are coming too fast".into(),
        Resource::Sessions => format!("{who} connected too often"),
        Resource::Bytes => format!("{who} sent a day's worth of lines"),
        Resource::SolverTime => format!("{who} used an hour's worth of the solvers' time"),
    };
    let login_would_help = is_guest && resource != Resource::Lines && logins != Logins::None;
    let way_out = if login_would_help {
        "Students: connect again and log in first, and you will not wait.\n"
    } else {
        ""
    };
    Reply::Notice(format!(
        "{why}, so replies are slowed.\n{way_out}No line is lost. Is a program running away?"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Config, Limit};

    #[test]
    fn a_session_in_debt_talks_freely_for_a_while_and_is_told_of_its_wait_once() {
        let limits = Limits::of(&Config { max_stored_mib_per_day: Limit(1), ..Config::default() });
        let mut throttle = Throttle::new(SessionBudget::default());
        let now = Instant::now();
        throttle.charge_for_commit(&vec![Event::Restart; 5_000], &limits, now);
        let mut is_first = || throttle.delay(Resource::Bytes, &limits, now).unwrap().is_first;
        assert_eq!([is_first(), is_first()], [true, false]);

        assert!(throttle.can_only_talk(&limits, now));
        let free = (0..100).filter(|_| throttle.needs(Cost::Talk).is_empty()).count();
        assert_eq!(free, usize::from(FREE_TALK));
        assert!(!throttle.can_only_talk(&limits, now));
    }

    #[test]
    fn each_wrong_code_waits_twice_as_long_up_to_eight_seconds() {
        let mut throttle = Throttle::new(SessionBudget::default());
        let penalty = |()| throttle.charge_for_wrong_code(&Limits::default(), Instant::now());
        assert_eq!([(); 5].map(penalty), [1, 2, 4, 8, 8].map(Duration::from_secs));
    }
}
