//! `login` and `resume`: a session takes over from an earlier one, and goes on with its game.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use tokio::time::{Instant, sleep_until};
use tracing::warn;

use super::commit::Commit;
use super::memory::SavedGame;
use super::{Cut, Login, Session, Stream};
use crate::budget::{Holder, Resource};
use crate::catalog::FIRST_GAME;
use crate::class::Class;
use crate::dialogue::{Dialogue, Proposal, Reply, Secret, Trouble};
use crate::event::{Ending, Event, SessionId};
use crate::hall::Player;
use crate::journal::{self, Note, Student};

/// The wait after a first wrong code. It doubles with each one, up to three times. Only the
/// connection that guessed waits, so no one can lock anyone else out.
const PENALTY: Duration = Duration::from_secs(1);

/// What an earlier session has left.
enum Legacy {
    Game(Box<SavedGame>),
    /// It has been pruned, or cannot be read. That must not keep a student from logging in.
    Nothing,
    /// It is still going on, in another process.
    InUse,
}

const IN_USE: &str =
    "That game is open in another gridhall on the server's machine. Quit there first.";

impl<T: Stream> Session<'_, T> {
    pub(super) async fn log_in(&mut self, id: Secret, code: Secret) -> Result<Reply, Cut> {
        if let Some(student) = self.student() {
            let name = student.full_name();
            let words =
                format!("You are already logged in as {name}. To change, quit and connect again.");
            return Ok(self.dialogue.decline(Trouble::Unavailable, words));
        }
        let (asked, host) = (Instant::now(), self.host);
        let Some(student) = self.wait(host.check_login(id, code)).await?.map_err(Cut::Failed)?
        else {
            self.penalize(asked).await?;
            return Ok(self.dialogue.refuse_login());
        };
        let account = host.ledger.account(Holder::Student(student.id.clone()));
        let guests = self.allowance.transfer(account, &host.limits());
        let reply = self.enter_as(student, String::new()).await;
        // Not before now, or a script could connect for nothing by dropping each login half way.
        if self.student().is_some() {
            guests.refund_session(&host.limits());
        }
        reply
    }

    pub(super) async fn come_in_from_lobby(&mut self, login: Login) -> Result<Reply, Cut> {
        self.enter_as(login.student, Dialogue::welcome(self.seat.session()) + "\n").await
    }

    /// Makes the session a student's, once it is on their account. The reply begins with `words`.
    async fn enter_as(&mut self, student: Student, mut words: String) -> Result<Reply, Cut> {
        for resource in [Resource::Sessions, Resource::Bytes, Resource::Work] {
            self.afford(resource).await?;
        }
        let (student, class) = (Arc::new(student), self.host.class());
        let game = match self.take_over(student.session).await? {
            Legacy::InUse => return Ok(self.dialogue.decline(Trouble::Unavailable, IN_USE)),
            Legacy::Game(game) => Some(game).filter(|game| game.is_worth_resuming(&class)),
            Legacy::Nothing => None,
        };
        let set =
            game.as_ref().and_then(|game| class.assignment(game.table.assignment()?)).cloned();
        let whose = Arc::clone(&student);
        let (agenda, briefing) = self
            .look_up(move |reader, _| {
                let now = Timestamp::now();
                let briefing = set.map(|set| set.terms.briefing(reader, &whose, now, false));
                Ok((class.agenda(reader, &whose, now, true)?, briefing.transpose()?))
            })
            .await?;
        words += &format!("You are logged in as {}.\n{agenda}", student.full_name());

        let login = Event::Login { student: student.id.clone() };
        let proposal = match game {
            Some(game) => {
                words += "\nThis is the game that you left unfinished.";
                words.extend(briefing.map(|briefing| format!("\n{briefing}")));
                game.resumed_after([login])
            }
            None => {
                if self.dialogue.is_at_door() {
                    words += &format!("\n\n{}", self.dialogue.table().play().instructions());
                }
                words += "\nThis board is only practice. Type assignments for your work, or help.";
                Proposal::from(login)
            }
        };
        let claim = Note::Login {
            student: student.id.clone(),
            code_hash: student.code_hash.clone(),
            after: student.session,
        };
        let commit = Commit { proposal: proposal.saying(words), time: Timestamp::now() };
        let outcome = self.submit(&commit, vec![claim]).await;
        if outcome.is_ok() {
            self.seat.introduce(Player::Student(student));
        }
        let reply = self.conclude(commit, outcome);
        self.show_game();
        reply
    }

    pub(super) async fn resume(&mut self, Secret(code): Secret) -> Result<Reply, Cut> {
        if code.is_empty() {
            let left = self.left;
            let game = self.look_up(move |reader, effort| {
                Ok(left.map(|left| SavedGame::load(reader, left, effort)).transpose()?.flatten())
            });
            let game = game.await?;
            let advice = match self.student() {
                Some(_) => {
                    "You have left no unfinished practice game. For your work, type assignments."
                }
                None => {
                    "You have left no unfinished game in this connection. For an earlier \
                     one's, type resume and its code."
                }
            };
            return match game {
                Some(game) => self.go_on_with(game, Vec::new()).await,
                None => Ok(self.dialogue.decline(Trouble::Unavailable, advice)),
            };
        }
        let Some(first) = self.host.class().signet.session(&code) else {
            let advice = "That is not a resume code. Type resume and the code that was shown when you \
                          connected before. Students type login instead.";
            self.penalize(Instant::now()).await?;
            return Ok(self.dialogue.decline(Trouble::WrongCode, advice));
        };
        let found = self.look_up(move |reader, _| {
            let heir = reader.heir_of(first)?;
            Ok((heir, reader.find(heir).is_ok_and(|session| session.student.is_some())))
        });
        let (heir, is_a_students) = found.await?;
        let refusal = if heir == self.recording.session() {
            "That code is for this very connection. Keep it in case you are cut off."
        } else if is_a_students {
            "A student logged in to that session. Type login to go on with its game."
        } else {
            match self.take_over(Some(heir)).await? {
                Legacy::Game(game) => {
                    return self.go_on_with(game, vec![Note::Handover(heir)]).await;
                }
                Legacy::Nothing => "That game is no longer kept.",
                Legacy::InUse => IN_USE,
            }
        };
        Ok(self.dialogue.decline(Trouble::Unavailable, refusal))
    }

    async fn go_on_with(&mut self, game: Box<SavedGame>, claim: Vec<Note>) -> Result<Reply, Cut> {
        let welcome = "Welcome back. This is your game as you left it.";
        self.settle(game.resumed_after([]).saying(welcome.into()), claim).await
    }

    async fn penalize(&mut self, asked: Instant) -> Result<(), Cut> {
        warn!("wrong code");
        let penalty = PENALTY * (1 << self.wrong_codes.min(3));
        self.wrong_codes = self.wrong_codes.saturating_add(1);
        self.wait(sleep_until(asked + penalty)).await?;
        self.spend(0);
        self.afford_talk().await
    }

    /// Ends the `earlier` session if it is here, and only then reads what it has left.
    async fn take_over(&mut self, earlier: Option<SessionId>) -> Result<Legacy, Cut> {
        let Some(earlier) = earlier else { return Ok(Legacy::Nothing) };
        if let Some(stale) = self.host.hall.seat(earlier) {
            stale.dismiss(Ending::Superseded);
            self.wait(stale.vacated()).await?;
        }
        let journal = self.host.journal.clone();
        self.look_up(move |reader, effort| {
            Ok(match reader.find(earlier) {
                Ok(session) if session.is_open_beside(&journal) => Legacy::InUse,
                Ok(session) => {
                    let game = session.game().map(|game| SavedGame::load(reader, game, effort));
                    game.transpose()?.flatten().map_or(Legacy::Nothing, Legacy::Game)
                }
                Err(journal::Error::NoSuchSession(_)) => Legacy::Nothing,
                Err(failure) => return Err(failure.into()),
            })
        })
        .await
    }
}

impl SavedGame {
    /// A won game is not, nor the board that every session opens with, nor a game for an assignment
    /// that was begun before that opened.
    fn is_worth_resuming(&self, class: &Class) -> bool {
        let (tally, play) = (self.table.tally(), self.table.play());
        let is_first = (play.guide().topic.name, &*play.setup()) == FIRST_GAME;
        let is_pointless = match self.table.assignment() {
            Some(name) => class.assignment(name).is_some_and(|it| !it.terms.has_opened(self.dealt)),
            None => is_first && tally.is_untouched(),
        };
        !(tally.is_won() || is_pointless)
    }
}
