//! `login` and `resume`: a session takes over from an earlier one, and goes on with its game.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use tokio::time::{Instant, sleep_until};
use tracing::warn;

use super::commit::Commit;
use super::memory::SavedGame;
use super::{Cut, Session, Stream};
use crate::budget::{Holder, Resource};
use crate::catalog::FIRST_GAME;
use crate::class::LoginCode;
use crate::dialogue::{Proposal, Reply, Secret, Trouble};
use crate::event::{Ending, Event, SessionId};
use crate::hall::{Card, Player};
use crate::journal::{self, Note};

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
    pub(super) async fn log_in(
        &mut self,
        Secret(id): Secret,
        Secret(code): Secret,
    ) -> Result<Reply, Cut> {
        if self.student().is_some() {
            let name = self.seat.read(Card::name);
            let words =
                format!("You are already logged in as {name}. To change, quit and connect again.");
            return Ok(self.dialogue.decline(Trouble::Unavailable, words));
        }
        let asked = Instant::now();
        let student = self.look_up(move |reader, _| {
            let is_theirs = |hash: &str| LoginCode::typed(&code).matches(hash);
            Ok(reader
                .student(&id)?
                .filter(|student| student.code_hash.as_deref().is_some_and(is_theirs)))
        });
        let Some(student) = student.await?.map(Arc::new) else {
            let advice = "That id and code do not match. Check them against your slip, with any zeros \
                          that your id begins with. Your instructor can give you a new code.";
            return self.penalize(asked, advice).await;
        };

        let account = self.host.ledger.account(Holder::Student(student.id.clone()));
        let guests = self.allowance.transfer(account, &self.host.limits());
        for resource in [Resource::Sessions, Resource::Bytes, Resource::Work] {
            self.afford(resource).await?;
        }

        let game = match self.take_over(student.session).await? {
            Legacy::InUse => return Ok(self.dialogue.decline(Trouble::Unavailable, IN_USE)),
            Legacy::Game(game) => Some(game).filter(|game| game.is_worth_resuming()),
            Legacy::Nothing => None,
        };
        let (class, whose) = (self.host.class(), Arc::clone(&student));
        let agenda = self
            .look_up(move |reader, _| Ok(class.agenda(reader, &whose, Timestamp::now(), true)?))
            .await?;
        let name = if student.name.is_empty() { &student.id } else { &student.name };
        let mut words = format!("You are logged in as {name}.\n{agenda}");

        let login = Event::Login { student: student.id.clone() };
        let claim = Note::Login { student: student.id.clone(), after: student.session };
        let (proposal, dealt) = match game {
            Some(game) => {
                words += "\nThis is the game that you left unfinished.";
                let class = self.host.class();
                let set = game.table.assignment().and_then(|name| class.assignment(name));
                if let Some(set) =
                    set.filter(|set| set.terms.is_past_due(&student, Timestamp::now()))
                {
                    words = format!(
                        "{words}\n{}",
                        set.terms.briefing(&student, Timestamp::now(), false)
                    );
                }
                (Proposal::resuming([login, game.bookmark.resume()], game.table), game.dealt)
            }
            None => {
                if self.dialogue.is_at_door() {
                    words = format!("{words}\n\n{}", self.dialogue.table().play().instructions());
                }
                words += "\nThis board is only practice. Type help for the commands.";
                (login.into(), self.dealt)
            }
        };
        let reply = self
            .inherit(proposal.saying(words), Some(claim), dealt, Some(Player::Student(student)))
            .await;
        // Not before now, or a script could connect for nothing by dropping each login half way.
        if self.student().is_some() {
            guests.refund_session(&self.host.limits());
        }
        reply
    }

    pub(super) async fn resume(&mut self, Secret(code): Secret) -> Result<Reply, Cut> {
        if let Some(left) = self.left.filter(|_| code.is_empty()) {
            let game =
                self.look_up(move |reader, effort| SavedGame::load(reader, left, effort)).await?;
            return self.go_on_with(game, None).await;
        }
        let Some(first) = self.host.class().signet.session(&code) else {
            let advice = "That is not a resume code. Type resume and the code that was shown when you \
                          connected before. Students type login instead.";
            return self.penalize(Instant::now(), advice).await;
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
                    return self.go_on_with(game, Some(Note::Handover(heir))).await;
                }
                Legacy::Nothing => "That game is no longer kept.",
                Legacy::InUse => IN_USE,
            }
        };
        Ok(self.dialogue.decline(Trouble::Unavailable, refusal))
    }

    async fn go_on_with(
        &mut self,
        game: Box<SavedGame>,
        claim: Option<Note>,
    ) -> Result<Reply, Cut> {
        let proposal = Proposal::resuming([game.bookmark.resume()], game.table);
        let proposal = proposal.saying("Welcome back. This is your game as you left it.".into());
        self.inherit(proposal, claim, game.dealt, None).await
    }

    async fn penalize(&mut self, asked: Instant, advice: &str) -> Result<Reply, Cut> {
        warn!("wrong code");
        let penalty = PENALTY * (1 << self.wrong_codes.min(3));
        self.wrong_codes = self.wrong_codes.saturating_add(1);
        self.wait(sleep_until(asked + penalty)).await?;
        self.spend(0);
        self.afford_talk().await?;
        Ok(self.dialogue.decline(Trouble::WrongCode, advice))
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
                Ok(session) => (session.game().map(|game| SavedGame::load(reader, game, effort)))
                    .and_then(|game| {
                        game.inspect_err(|fault| warn!(%earlier, %fault, "cannot resume")).ok()
                    })
                    .map_or(Legacy::Nothing, Legacy::Game),
                Err(journal::Error::NoSuchSession(_)) => Legacy::Nothing,
                Err(failure) => return Err(failure.into()),
            })
        })
        .await
    }

    async fn inherit(
        &mut self,
        proposal: Proposal,
        claim: Option<Note>,
        dealt: Timestamp,
        player: Option<Player>,
    ) -> Result<Reply, Cut> {
        let commit = Commit { proposal, time: Timestamp::now() };
        let outcome = self.submit(&commit, claim.into_iter().collect()).await;
        let is_stored = outcome.is_ok();
        if let Some(player) = player.filter(|_| is_stored) {
            self.seat.update(|card| card.player = player);
        }
        let reply = self.conclude(commit, outcome);
        if is_stored {
            self.dealt = dealt;
            self.show_game();
        }
        reply
    }
}

impl SavedGame {
    /// Neither a won game nor the board that every session opens with is.
    fn is_worth_resuming(&self) -> bool {
        let (tally, play) = (self.table.tally(), self.table.play());
        let is_first = (play.guide().topic.name, &*play.setup()) == FIRST_GAME;
        !(tally.is_won() || (is_first && tally.is_untouched() && self.table.assignment().is_none()))
    }
}
