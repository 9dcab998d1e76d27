//! Login codes, resume codes and tickets. All are made of consonants.

use std::fmt::{self, Display};

use hmac::{Hmac, KeyInit, Mac};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::state::SessionId;
use crate::text::{in_consonants, is_consonant};

/// 51 bits in a login code. A resume code has 34, and opens only one guest's game.
const LOGIN_LETTERS: usize = 12;
const RESUME_LETTERS: usize = 8;

/// 102 bits. No one types a ticket.
const TICKET_LETTERS: usize = 24;

/// A millisecond's work. The code's own length is what protects it, and a class logs in at once.
const ROUNDS: u32 = 4096;

/// What a student logs in with. It prints as `kfmq-xbtr-wzhd`.
#[derive(Hash)]
pub(crate) struct LoginCode(String);

/// A login code as it is stored, with colons between: a salt, the code's PBKDF2-SHA256, and one
/// byte of a quick hash. The codes of version 0.1 have no such byte.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CodeHash(pub(super) String);

impl CodeHash {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl LoginCode {
    /// A fresh code, from the system's random source.
    pub(crate) fn random() -> Self {
        Self(in_consonants(rand::random(), LOGIN_LETTERS))
    }

    /// The code that `typed` would be, whatever its letter case, dashes and blanks.
    pub(crate) fn typed(typed: &str) -> Self {
        Self(bare(typed))
    }

    /// What is stored in its place.
    pub(crate) fn hash(&self) -> CodeHash {
        let salt = format!("{:032x}", rand::random::<u128>());
        CodeHash(format!("{salt}:{}:{}", self.slow_hash(&salt), self.quick_hash(&salt)))
    }

    /// Rules out all but one in 256 wrong codes at no cost, so that a flood of them delays no one.
    pub(crate) fn may_match(&self, hash: &CodeHash) -> bool {
        let mut parts = hash.0.split(':');
        let salt = parts.next().unwrap_or_default();
        parts.nth(1).is_none_or(|quick| quick == self.quick_hash(salt))
    }

    /// Whether `hash` was made from this code.
    pub(crate) fn matches(&self, hash: &CodeHash) -> bool {
        hash.0.split(':').next_tuple().is_some_and(|(salt, slow)| slow == self.slow_hash(salt))
    }

    fn quick_hash(&self, salt: &str) -> String {
        format!("{:02x}", Sha256::new().chain_update(salt).chain_update(&self.0).finalize()[0])
    }

    fn slow_hash(&self, salt: &str) -> String {
        let key =
            pbkdf2::pbkdf2_hmac_array::<Sha256, 16>(self.0.as_bytes(), salt.as_bytes(), ROUNDS);
        format!("{:032x}", u128::from_be_bytes(key))
    }
}

impl Display for LoginCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.chars().chunks(4).into_iter().map(String::from_iter).join("-"))
    }
}

/// Signs sessions' ids, so that no resume code or ticket has to be stored.
#[derive(Clone)]
pub(crate) struct ResumeSigner(Hmac<Sha256>);

impl ResumeSigner {
    pub(super) fn new(secret: &str) -> Option<Self> {
        Hmac::new_from_slice(secret.as_bytes()).ok().map(Self)
    }

    /// A session's resume code: its signature, then its id.
    pub(crate) fn code(&self, session: SessionId) -> String {
        self.sign(session, "", RESUME_LETTERS)
    }

    /// The session whose code was typed.
    pub(crate) fn session(&self, typed: &str) -> Option<SessionId> {
        self.check(typed, "", RESUME_LETTERS)
    }

    /// What a student's page keeps in place of their login code. A new code ends it.
    pub(crate) fn ticket(&self, session: SessionId, code: &CodeHash) -> String {
        self.sign(session, code.as_str(), TICKET_LETTERS)
    }

    /// The session that a ticket was made in, for the student with this code.
    pub(crate) fn ticket_session(&self, ticket: &str, code: &CodeHash) -> Option<SessionId> {
        self.check(ticket, code.as_str(), TICKET_LETTERS)
    }

    fn sign(&self, session: SessionId, holder: &str, letters: usize) -> String {
        let signed = self.0.clone().chain_update(session.0.to_be_bytes()).chain_update(holder);
        let signature = signed.finalize().into_bytes();
        let number = signature.iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
        format!("{}{session}", in_consonants(number, letters))
    }

    fn check(&self, typed: &str, holder: &str, letters: usize) -> Option<SessionId> {
        let typed = bare(typed);
        let session = typed.get(letters..)?.parse().ok()?;
        (self.sign(session, holder, letters) == typed).then_some(session)
    }
}

/// Whether `text` could hold a code of either kind.
pub(super) fn may_hold_code(text: &str) -> bool {
    bare(text).as_bytes().split(|&byte| !is_consonant(byte)).any(|run| run.len() >= RESUME_LETTERS)
}

fn bare(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_code_matches_its_hash_however_it_is_typed_and_no_other_does() {
        let code = LoginCode::random();
        let hash = code.hash();
        let shown = code.to_string();
        for typed in
            [shown.clone(), shown.to_uppercase(), shown.replace('-', " "), shown.replace('-', "")]
        {
            assert!(LoginCode::typed(&typed).matches(&hash) && may_hold_code(&typed));
        }
        assert!(!LoginCode::random().matches(&hash) && !LoginCode::typed("").matches(&hash));
        assert_ne!(code.hash(), hash);
        let guesses = (0..2560).map(|guess| LoginCode::typed(&guess.to_string()));
        assert!(code.may_match(&hash) && guesses.filter(|it| it.may_match(&hash)).count() < 64);
    }

    #[test]
    fn a_resume_code_opens_one_session_of_one_journal() {
        let [ours, theirs] = ["a", "b"].map(|secret| ResumeSigner::new(secret).unwrap());
        let code = ours.code(SessionId(17));
        assert_eq!(ours.session(&code.to_uppercase()), Some(SessionId(17)));
        assert_eq!([ours.session(&code.replace("17", "18")), theirs.session(&code)], [None; 2]);
    }
}
