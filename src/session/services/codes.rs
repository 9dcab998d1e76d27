//! Checks login codes, so that no flood of wrong ones delays a right one.
//!
//! Most wrong codes fail a quick hash. One that passes it costs a slow hash only once, because it
//! is remembered, and each student's checks queue apart from everyone else's.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use jiff::Timestamp;
use parking_lot::Mutex;

use super::{Services, tickets};
use crate::course::{LoginCode, Student};
use crate::dialogue::Credentials;
use crate::rules::game::Job;
use crate::session::budget::AccountId;
use crate::session::pool::Share;
use crate::state::BoxError;

/// How many wrong codes are remembered. Finding that many takes 256 times as many guesses.
const MOST_REMEMBERED: usize = 1 << 19;

/// A student who has shown who they are.
pub(crate) struct Login {
    pub student: Student,
    /// They gave a ticket, so they are only coming back to a page that was cut off.
    pub is_return: bool,
}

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
    /// The student whose id and code or ticket these are, as the journal has them now.
    pub(crate) async fn check_code(&self, typed: Credentials) -> Result<Option<Login>, BoxError> {
        let (id, hash) = match self.roster().student(&typed.id.0) {
            Some(Student { id, code_hash: Some(hash), .. }) => (id.clone(), hash.clone()),
            _ => return Ok(None),
        };
        let ticket = self.course().resume_signer.ticket_session(&typed.code.0, &hash);
        let code = LoginCode::typed(&typed.code.0);
        if ticket.is_none() && !code.may_match(&hash) {
            return Ok(None);
        }

        let checks = &self.code_checks;
        let guess = checks.key.hash_one((&hash, &code));
        let account = self.accounts.get(AccountId::Student(id.clone()));
        let _one_at_a_time = account.code_check.lock().await;
        if checks.wrong.lock().contains(&guess) {
            return Ok(None);
        }

        let journal = self.journal.clone();
        let check = Job::new(move |_| -> Result<_, BoxError> {
            if ticket.is_none() && !code.matches(&hash) {
                return Ok(None);
            }
            // The code may have been reset since the roster was read.
            let reader = journal.reader()?;
            let student = Student::read(&reader, &id)?.filter(|it| it.code_hash == Some(hash));
            Ok(match (student, ticket) {
                (Some(student), Some(first)) => {
                    tickets::holds(first, &student, &reader, Timestamp::now())?.then_some(student)
                }
                (student, _) => student,
            })
        });
        let student = self.readers.run(check, &checks.share).await??;
        if student.is_none() {
            checks.remember_wrong(guess);
        }
        Ok(student.map(|student| Login { student, is_return: ticket.is_some() }))
    }
}
