//! What one player may use, across all of their connections.
//!
//! Each student has an [`Account`], and the guests at one address share one. A lecture hall may be
//! one address, so a session that is itself heavy may use only the first half of its account's
//! burst. The second half is left for the sessions that play at a person's pace.

mod limits;
mod meter;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;

pub use limits::Limits;
pub use meter::{Meter, Rate};

use crate::locks::lock;
use crate::pool::Share;

/// What a line costs in bytes even if it stores nothing, so that every kind of flood runs down.
const BYTES_A_LINE: f64 = 64.0;

/// The longest that a new session is kept waiting, rather than turned away.
pub const LONGEST_QUEUE: Duration = Duration::from_secs(10);

/// Whose account it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// The guests at an address.
    Guests(IpAddr),
    /// The student with this id.
    Student(String),
}

impl Holder {
    /// One IPv6 machine can take any address of its network, so that counts as one address.
    pub fn at(address: IpAddr) -> Self {
        Self::Guests(match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        })
    }
}

/// What is budgeted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// Lines, for one session alone.
    Lines,
    /// Logins and connections.
    Sessions,
    /// Bytes of journal and log.
    Bytes,
    /// Seconds of the solvers' time.
    Work,
}

/// The accounts that are in use or in debt.
#[derive(Default)]
pub struct Ledger(Mutex<HashMap<Holder, Arc<Account>>>);

/// What one holder has used.
#[derive(Default)]
pub struct Account {
    meters: Mutex<Meters>,
    /// Its part of the solvers' pool.
    pub solvers: Share,
    /// Its part of the pool that reads the journal.
    pub clerks: Share,
    /// Held while a code is checked for its student, so that guesses at one delay no other.
    pub login: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Meters {
    sessions: Meter,
    bytes: Meter,
    work: Meter,
}

/// One session's use of an account.
#[derive(Default)]
pub struct Allowance {
    account: Arc<Account>,
    lines: Meter,
    own_bytes: Meter,
    own_work: Meter,
}

impl Ledger {
    /// A holder's account.
    pub fn account(&self, holder: Holder) -> Arc<Account> {
        Arc::clone(lock(&self.0).entry(holder).or_default())
    }

    /// Forgets the accounts that no session uses and that owe nothing.
    pub fn tidy(&self, limits: &Limits) {
        let now = Instant::now();
        lock(&self.0).retain(|_, account| {
            let Meters { sessions, bytes, work } = *account.meters(limits, now);
            Arc::strong_count(account) > 1
                || ![sessions, bytes, work].iter().all(|meter| meter.is_paid(now))
        });
    }
}

impl Account {
    /// Takes back the charge for a session that a student has since logged in to.
    pub fn refund_session(&self, limits: &Limits) {
        lock(&self.meters).sessions.refund(1.0, limits.sessions);
    }

    /// Its meters, with the pools' work so far charged to them. That counts a job that was given up.
    fn meters(&self, limits: &Limits, now: Instant) -> MutexGuard<'_, Meters> {
        let (mut meters, worked) =
            (lock(&self.meters), self.solvers.take_spent() + self.clerks.take_spent());
        meters.work.charge(worked.as_secs_f64(), limits.work, now);
        meters
    }
}

impl Allowance {
    /// Takes a place in the account's queue of new sessions, and gives the wait for it. `None` if
    /// that would be longer than `patience`.
    pub fn open(
        account: Arc<Account>,
        limits: &Limits,
        patience: Duration,
    ) -> Option<(Self, Duration)> {
        let allowance = Self {
            account,
            lines: Meter::default(),
            own_bytes: Meter::default(),
            own_work: Meter::default(),
        };
        let wait = allowance.wait(Resource::Sessions, limits, Instant::now());
        (wait <= patience).then(|| {
            lock(&allowance.account.meters).sessions.charge(1.0, limits.sessions, Instant::now());
            (allowance, wait)
        })
    }

    /// Moves the session to a student's account and charges that for it. Gives the account that it
    /// has left.
    pub fn transfer(&mut self, account: Arc<Account>, limits: &Limits) -> Arc<Account> {
        lock(&account.meters).sessions.charge(1.0, limits.sessions, Instant::now());
        std::mem::replace(&mut self.account, account)
    }

    /// The account that it draws on.
    pub fn account(&self) -> &Arc<Account> {
        &self.account
    }

    /// Charges for a line, and gives how long it must wait for its turn.
    pub fn charge_line(&mut self, limits: &Limits, now: Instant) -> Duration {
        self.lines.charge(1.0, limits.lines, now);
        self.charge_bytes(BYTES_A_LINE, limits, now);
        self.wait(Resource::Lines, limits, now)
    }

    /// Charges for bytes of journal and log.
    pub fn charge_bytes(&mut self, bytes: f64, limits: &Limits, now: Instant) {
        self.own_bytes.charge(bytes, personal_bytes(), now);
        lock(&self.account.meters).bytes.charge(bytes, limits.bytes, now);
    }

    /// Notes that the session has waited for a job since `asked`. The pool charges the account.
    pub fn note_job(&mut self, asked: Instant) {
        self.own_work.charge(asked.elapsed().as_secs_f64(), personal_work(), Instant::now());
    }

    /// How long the session must wait before it uses more of a resource.
    pub fn wait(&self, resource: Resource, limits: &Limits, now: Instant) -> Duration {
        let fair = |shared: Rate, own: Meter, personal| {
            if own.wait(personal, now).is_zero() { shared } else { shared.halved() }
        };
        match resource {
            Resource::Lines => self.lines.wait(limits.lines, now),
            Resource::Sessions => lock(&self.account.meters).sessions.wait(limits.sessions, now),
            Resource::Bytes => lock(&self.account.meters)
                .bytes
                .wait(fair(limits.bytes, self.own_bytes, personal_bytes()), now),
            Resource::Work => self
                .account
                .meters(limits, now)
                .work
                .wait(fair(limits.work, self.own_work, personal_work()), now),
        }
    }
}

/// A quick person's pace: a move a second, or eight hundred at once.
fn personal_bytes() -> Rate {
    Rate::new(340.0, Duration::from_secs(1), 272_000.0)
}

/// A person's patience: waiting for hints a tenth of the time, or for half a minute on end.
fn personal_work() -> Rate {
    Rate::new(0.1, Duration::from_secs(1), 30.0)
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;
    use crate::config::Config;
    use crate::game::Job;
    use crate::pool::{Pool, Priority};

    fn connect(ledger: &Ledger, holder: Holder) -> Option<(Allowance, Duration)> {
        Allowance::open(ledger.account(holder), &Limits::of(&Config::default()), LONGEST_QUEUE)
    }

    fn hall() -> Holder {
        Holder::at([192, 0, 2, 1].into())
    }

    #[tokio::test(start_paused = true)]
    async fn a_runaway_is_held_to_its_day_and_its_neighbors_never_wait() {
        const MOST_A_LINE: f64 = 2_500.0;
        let (ledger, limits, start) =
            (Ledger::default(), Limits::of(&Config::default()), Instant::now());
        let [mut runaway, neighbor] = [(); 2].map(|()| connect(&ledger, hall()).unwrap().0);
        let mut stored = 0.0;
        while start.elapsed() < Duration::from_hours(24) {
            advance(runaway.wait(Resource::Bytes, &limits, Instant::now())).await;
            runaway.charge_bytes(MOST_A_LINE, &limits, Instant::now());
            stored += MOST_A_LINE;
            assert!(neighbor.wait(Resource::Bytes, &limits, Instant::now()).is_zero());
        }
        assert_eq!((stored / f64::from(1 << 20)).round(), 384.0);
    }

    #[tokio::test(start_paused = true)]
    async fn reconnecting_clears_no_debt_and_touches_no_other_account() {
        let (ledger, limits) = (Ledger::default(), Limits::of(&Config::default()));
        let wait = |holder| {
            connect(&ledger, holder).unwrap().0.wait(Resource::Bytes, &limits, Instant::now())
        };
        connect(&ledger, hall()).unwrap().0.charge_bytes(
            f64::from(512 << 20),
            &limits,
            Instant::now(),
        );
        ledger.tidy(&limits);
        assert_eq!(wait(hall()).as_secs_f64().round(), 86_400.0);
        assert!(
            wait(Holder::Student("1".into())).is_zero()
                && wait(Holder::at([192, 0, 2, 2].into())).is_zero()
        );

        advance(Duration::from_hours(49)).await;
        ledger.tidy(&limits);
        assert!(lock(&ledger.0).is_empty());
    }

    #[tokio::test]
    async fn a_jobs_time_is_charged_to_every_session_of_its_account() {
        let limits =
            Limits { work: Rate::new(1.0, Duration::from_hours(1_000), 0.0), ..Limits::default() };
        let ledger = Ledger::default();
        let job = Job::new(|_| std::thread::sleep(Duration::from_millis(1)));
        Pool::new(Priority::Usual).run(job, &ledger.account(hall()).solvers).await.unwrap();
        let (session, _) = connect(&ledger, hall()).unwrap();
        assert!(session.wait(Resource::Work, &limits, Instant::now()) > Duration::from_mins(59));
    }

    #[tokio::test(start_paused = true)]
    async fn a_whole_hall_connects_at_once_and_a_login_gives_its_place_back() {
        let (ledger, limits) = (Ledger::default(), Limits::of(&Config::default()));
        for id in 0..10_000 {
            let (mut session, wait) = connect(&ledger, hall()).unwrap();
            session
                .transfer(ledger.account(Holder::Student(id.to_string())), &limits)
                .refund_session(&limits);
            assert!(wait.is_zero());
        }
        let waits: Vec<_> = std::iter::from_fn(|| Some(connect(&ledger, hall())?.1)).collect();
        assert_eq!(
            (waits.iter().filter(|wait| wait.is_zero()).count(), waits.len()),
            (3_001, 3_021)
        );
    }
}
