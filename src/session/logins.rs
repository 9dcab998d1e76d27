//! Checks login codes, so that no flood of wrong ones delays a right one.
//!
//! Most wrong codes fail a quick hash. One that passes it costs a slow hash only once, because it
//! is remembered, and each student's checks queue apart from everyone else's.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use super::Host;
use crate::budget::Holder;
use crate::class::LoginCode;
use crate::dialogue::Secret;
use crate::event::Fault;
use crate::game::Job;
use crate::journal::Student;
use crate::locks::lock;
use crate::pool::Share;

/// How many wrong codes are remembered. Finding that many takes 256 times as many guesses.
const MOST_REMEMBERED: usize = 1 << 19;

/// What the checks of one process share.
#[derive(Default)]
pub(super) struct Checks {
    /// Their part of the pool. Whoever asks is not yet known, so no one is charged for it.
    share: Share,
    /// A keyed hash of each wrong code, together with the stored hash that it was wrong for.
    wrong: Mutex<HashSet<u64>>,
    key: RandomState,
}

impl Checks {
    fn remember(&self, guess: u64) {
        let mut wrong = lock(&self.wrong);
        if wrong.len() == MOST_REMEMBERED {
            wrong.clear();
        }
        wrong.insert(guess);
    }
}

impl Host {
    /// The student whose id and code these are, as the journal has them now.
    pub(super) async fn check_login(
        &self,
        Secret(id): Secret,
        Secret(code): Secret,
    ) -> Result<Option<Student>, Fault> {
        let (code, roster, checks) = (LoginCode::typed(&code), self.roster(), &self.logins);
        let known = roster.student(&id).and_then(|it| Some((it.id.clone(), it.code_hash.clone()?)));
        let Some((id, hash)) = known.filter(|(_, hash)| code.may_match(hash)) else {
            return Ok(None);
        };
        let guess = checks.key.hash_one((&hash, &code));
        let account = self.ledger.account(Holder::Student(id.clone()));
        let _turn = account.login.lock().await;
        if lock(&checks.wrong).contains(&guess) {
            return Ok(None);
        }
        let journal = self.journal.clone();
        let check = Job::new(move |_| match code.matches(&hash) {
            true => Ok(journal.reader()?.student(&id)?.filter(|it| it.code_hash == Some(hash))),
            false => Ok::<_, Fault>(None),
        });
        let student = self.clerks.run(check, &checks.share).await??;
        if student.is_none() {
            checks.remember(guess);
        }
        Ok(student)
    }
}
