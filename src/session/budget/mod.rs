//! What one player may use, across all of their connections.
//!
//! Each student has an [`Account`], and the guests at one address share one. A lecture hall may be
//! one address, so a session that is itself heavy may use only the first half of its account's
//! burst. The second half is left for the sessions that play at a person's pace.

mod limits;
mod meter;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use tokio::time::Instant;

pub(crate) use limits::Limits;
pub(crate) use meter::{Meter, Rate};

use super::pool::Share;
use crate::state::StudentId;

/// What a line costs in bytes even if it stores nothing, so that every kind of flood runs down.
const BYTES_A_LINE: usize = 64;

/// The longest that a new session is kept waiting, rather than turned away.
pub(crate) const LONGEST_QUEUE: Duration = Duration::from_secs(10);

/// Whose account it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum AccountId {
    /// The guests at an address.
    Guests(IpAddr),
    /// The student with this id.
    Student(StudentId),
}

impl AccountId {
    /// One IPv6 machine can take any address of its network, so that counts as one address.
    pub(crate) fn guests_at(address: IpAddr) -> Self {
        Self::Guests(match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        })
    }
}

/// What is budgeted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum Resource {
    /// Lines, for one session alone.
    Lines,
    /// Logins and connections.
    Sessions,
    /// Bytes of journal and log.
    Bytes,
    /// Seconds of the solvers' time.
    SolverTime,
}

/// The accounts that are in use or in debt.
#[derive(Default)]
pub(crate) struct Accounts(Mutex<HashMap<AccountId, Arc<Account>>>);

/// What one student has used, or the guests at one address.
#[derive(Default)]
pub(crate) struct Account {
    meters: Mutex<Meters>,
    /// Its part of the solvers' pool.
    pub(super) solvers: Share,
    /// Its part of the pool that reads the journal.
    pub(super) readers: Share,
    /// Held while a code is checked for its student, so that guesses at one delay no other.
    pub code_check: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Meters {
    sessions: Meter,
    bytes: Meter,
    solver_time: Meter,
}

/// One session's use of an account.
#[derive(Default)]
pub(crate) struct SessionBudget {
    account: Arc<Account>,
    lines: Meter,
    /// What this session alone has used, against a person's pace.
    own_bytes: Meter,
    own_solver_time: Meter,
}

impl Accounts {
    /// An account, which is opened if need be.
    pub(crate) fn get(&self, id: AccountId) -> Arc<Account> {
        Arc::clone(self.0.lock().entry(id).or_default())
    }

    /// Forgets the accounts that no session uses and that owe nothing.
    pub(crate) fn tidy(&self, limits: &Limits) {
        let now = Instant::now();
        self.0.lock().retain(|_, account| {
            let Meters { sessions, bytes, solver_time } = *account.meters(limits, now);
            Arc::strong_count(account) > 1
                || ![sessions, bytes, solver_time].iter().all(|meter| meter.is_paid(now))
        });
    }
}

impl Account {
    /// Takes back the charge for a session that a student has since logged in to.
    pub(crate) fn refund_session(&self, limits: &Limits) {
        self.meters.lock().sessions.refund(1.0, limits.sessions);
    }

    /// Its meters, with the pools' work so far charged to them. That counts a job that was given
    /// up.
    fn meters(&self, limits: &Limits, now: Instant) -> MutexGuard<'_, Meters> {
        let mut meters = self.meters.lock();
        let worked = self.solvers.take_spent() + self.readers.take_spent();
        meters.solver_time.charge(worked.as_secs_f64(), limits.solver_time, now);
        meters
    }
}

impl SessionBudget {
    /// Takes a place in the account's queue of new sessions, and gives the wait for it. `None` if
    /// that would be longer than `patience`.
    pub(crate) fn open(
        account: Arc<Account>,
        limits: &Limits,
        patience: Duration,
    ) -> Option<(Self, Duration)> {
        let budget = Self {
            account,
            lines: Meter::default(),
            own_bytes: Meter::default(),
            own_solver_time: Meter::default(),
        };
        let now = Instant::now();
        let wait = budget.wait(Resource::Sessions, limits, now);
        if wait > patience {
            return None;
        }
        budget.account.meters.lock().sessions.charge(1.0, limits.sessions, now);
        Some((budget, wait))
    }

    /// Moves the session to a student's account and charges that for it. Gives the account that it
    /// has left.
    pub(crate) fn transfer(
        &mut self,
        account: Arc<Account>,
        limits: &Limits,
        now: Instant,
    ) -> Arc<Account> {
        account.meters.lock().sessions.charge(1.0, limits.sessions, now);
        std::mem::replace(&mut self.account, account)
    }

    /// The account that it draws on.
    pub(crate) fn account(&self) -> &Arc<Account> {
        &self.account
    }

    /// Charges for a line.
    pub(crate) fn charge_line(&mut self, limits: &Limits, now: Instant) {
        self.lines.charge(1.0, limits.lines, now);
        self.charge_bytes(BYTES_A_LINE, limits, now);
    }

    /// Takes a line back off the session's rate. Its bytes stay charged.
    pub(crate) fn refund_line(&mut self, limits: &Limits) {
        self.lines.refund(1.0, limits.lines);
    }

    /// Charges for bytes of journal and log.
    pub(crate) fn charge_bytes(&mut self, bytes: usize, limits: &Limits, now: Instant) {
        let bytes = bytes as f64;
        self.own_bytes.charge(bytes, personal_bytes(), now);
        self.account.meters.lock().bytes.charge(bytes, limits.bytes, now);
    }

    /// Notes that the session has waited this long for a job. The pool charges the account.
    pub(crate) fn note_job(&mut self, waited: Duration, now: Instant) {
        self.own_solver_time.charge(waited.as_secs_f64(), personal_solver_time(), now);
    }

    /// How long the session must wait before it uses more of a resource.
    pub(crate) fn wait(&self, resource: Resource, limits: &Limits, now: Instant) -> Duration {
        let fair = |shared: Rate, own: Meter, personal| {
            if own.wait(personal, now).is_zero() { shared } else { shared.halved() }
        };
        match resource {
            Resource::Lines => self.lines.wait(limits.lines, now),
            Resource::Sessions => self.account.meters.lock().sessions.wait(limits.sessions, now),
            Resource::Bytes => self
                .account
                .meters
                .lock()
                .bytes
                .wait(fair(limits.bytes, self.own_bytes, personal_bytes()), now),
            Resource::SolverTime => self
                .account
                .meters(limits, now)
                .solver_time
                .wait(fair(limits.solver_time, self.own_solver_time, personal_solver_time()), now),
        }
    }
}

/// A quick person's pace: a move a second, or eight hundred at once.
fn personal_bytes() -> Rate {
    Rate::new(340.0, Duration::from_secs(1), 272_000.0)
}

/// A person's patience: waiting for hints a tenth of the time, or for half a minute on end.
fn personal_solver_time() -> Rate {
    Rate::new(0.1, Duration::from_secs(1), 30.0)
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;
    use crate::config::Config;
    use crate::rules::game::Job;
    use crate::session::pool::{Pool, Priority};

    fn connect(accounts: &Accounts, id: AccountId) -> Option<(SessionBudget, Duration)> {
        SessionBudget::open(accounts.get(id), &Limits::of(&Config::default()), LONGEST_QUEUE)
    }

    fn lecture_hall() -> AccountId {
        AccountId::guests_at([192, 0, 2, 1].into())
    }

    #[tokio::test(start_paused = true)]
    async fn a_runaway_is_held_to_its_day_and_its_neighbors_never_wait() {
        const MOST_A_LINE: usize = 2_500;
        let accounts = Accounts::default();
        let limits = Limits::of(&Config::default());
        let start = Instant::now();
        let [mut runaway, neighbor] =
            [(); 2].map(|()| connect(&accounts, lecture_hall()).unwrap().0);
        let mut stored = 0;
        while start.elapsed() < Duration::from_hours(24) {
            advance(runaway.wait(Resource::Bytes, &limits, Instant::now())).await;
            runaway.charge_bytes(MOST_A_LINE, &limits, Instant::now());
            stored += MOST_A_LINE;
            assert!(neighbor.wait(Resource::Bytes, &limits, Instant::now()).is_zero());
        }
        assert_eq!((stored as f64 / f64::from(1 << 20)).round(), 384.0);
    }

    #[tokio::test(start_paused = true)]
    async fn reconnecting_clears_no_debt_and_touches_no_other_account() {
        let accounts = Accounts::default();
        let limits = Limits::of(&Config::default());
        let wait =
            |id| connect(&accounts, id).unwrap().0.wait(Resource::Bytes, &limits, Instant::now());
        connect(&accounts, lecture_hall()).unwrap().0.charge_bytes(
            512 << 20,
            &limits,
            Instant::now(),
        );
        accounts.tidy(&limits);
        assert_eq!(wait(lecture_hall()).as_secs_f64().round(), 86_400.0);
        assert!(
            wait(AccountId::Student(StudentId::new("1"))).is_zero()
                && wait(AccountId::guests_at([192, 0, 2, 2].into())).is_zero()
        );

        advance(Duration::from_hours(49)).await;
        accounts.tidy(&limits);
        assert!(accounts.0.lock().is_empty());
    }

    #[tokio::test]
    async fn a_jobs_time_is_charged_to_every_session_of_its_account() {
        let limits = Limits {
            solver_time: Rate::new(1.0, Duration::from_hours(1_000), 0.0),
            ..Limits::default()
        };
        let accounts = Accounts::default();
        let job = Job::new(|_| std::thread::sleep(Duration::from_millis(1)));
        Pool::new(Priority::Usual).run(job, &accounts.get(lecture_hall()).solvers).await.unwrap();
        let (session, _) = connect(&accounts, lecture_hall()).unwrap();
        assert!(
            session.wait(Resource::SolverTime, &limits, Instant::now()) > Duration::from_mins(59)
        );
    }

    #[tokio::test(start_paused = true)]
    async fn a_whole_hall_connects_at_once_and_a_login_gives_its_place_back() {
        let accounts = Accounts::default();
        let limits = Limits::of(&Config::default());
        for id in 0..10_000 {
            let (mut session, wait) = connect(&accounts, lecture_hall()).unwrap();
            session
                .transfer(
                    accounts.get(AccountId::Student(StudentId::new(&id.to_string()))),
                    &limits,
                    Instant::now(),
                )
                .refund_session(&limits);
            assert!(wait.is_zero());
        }
        let waits: Vec<_> =
            std::iter::from_fn(|| Some(connect(&accounts, lecture_hall())?.1)).collect();
        assert_eq!(
            (waits.iter().filter(|wait| wait.is_zero()).count(), waits.len()),
            (3_001, 3_021)
        );
    }
}
