//! Checks login codes, so that no flood of wrong ones delays a right one.
//!
//! Most wrong codes fail a quick hash. One that passes it costs a slow hash only once, because it
//! is remembered, and each student's checks queue apart from everyone else's.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use parking_lot::Mutex;

use super::Services;
use crate::course::{LoginCode, Student};
use crate::dialogue::Credentials;
use crate::rules::game::Job;
use crate::session::budget::AccountId;
use crate::session::pool::Share;
use crate::state::BoxError;

/// How many wrong codes are remembered. Finding that many takes 256 times as many guesses.
const MOST_REMEMBERED: usize = 1 << 19;

/// What the checks of one process share.
#[derive(Default)]
pub(super) struct CodeChecks {
    /// Their part of the pool. Whoever asks is not yet known, so no one is charged for it.
    share: Share,
    /// A keyed hash of each wrong code, together with the stored hash that it was wrong for.
    wrong: Mutex<HashSet<u64>>,
    key: RandomState,
}

impl CodeChecks {
    fn remember_wrong(&self, guess: u64) {
        let mut wrong = self.wrong.lock();
        if wrong.len() == MOST_REMEMBERED {
            wrong.clear();
        }
        wrong.insert(guess);
    }
}

impl Services {
    /// The student whose id and code these are, as the journal has them now.
    pub(crate) async fn check_code(&self, typed: Credentials) -> Result<Option<Student>, BoxError> {
        let code = LoginCode::typed(&typed.code.0);
        let (id, hash) = match self.roster().student(&typed.id.0) {
            Some(Student { id, code_hash: Some(hash), .. }) if code.may_match(hash) => {
                (id.clone(), hash.clone())
            }
            _ => return Ok(None),
        };

        let checks = &self.code_checks;
        let guess = checks.key.hash_one((&hash, &code));
        let account = self.accounts.get(AccountId::Student(id.clone()));
        let _one_at_a_time = account.code_check.lock().await;
        if checks.wrong.lock().contains(&guess) {
            return Ok(None);
        }

        let journal = self.journal.clone();
        let check = Job::new(move |_| -> Result<_, BoxError> {
            if !code.matches(&hash) {
                return Ok(None);
            }
            // The code may have been reset since the roster was read.
            let student = Student::read(&journal.reader()?, &id)?;
            Ok(student.filter(|student| student.code_hash == Some(hash)))
        });
        let student = self.readers.run(check, &checks.share).await??;
        if student.is_none() {
            checks.remember_wrong(guess);
        }
        Ok(student)
    }
}
