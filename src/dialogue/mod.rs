//! The conversation with one player, as a state machine with no I/O and no clock.
//!
//! [`Dialogue::handle`] takes one [`Input`], leaves the game as it is, and gives an [`Action`]. The
//! usual one is a [`Proposal`]: events that take effect only when the session has committed them
//! and handed them to [`Dialogue::accept`]. Every input ends in one typed [`Reply`], which a door
//! renders.

mod arguments;
mod commands;
mod farewell;
mod feedback;
mod help;
mod interpret;
mod introduction;
mod lists;
mod login;
mod message;
mod new_game;
mod paste;
mod policy;
mod proposal;
mod reply;
mod request;
mod secrecy;
mod series;
mod solver;
mod suggest;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

use jiff::SignedDuration;

pub(crate) use commands::begins_a_command;
pub(crate) use farewell::{WayBack, farewell};
pub(crate) use feedback::{ANSWER_LABEL, AttemptView, QUESTION_LABEL, attempt_title};
pub(crate) use help::welcome;
pub(crate) use lists::{
    AssignmentList, AssignmentRow, Audience, GameList, List, PlayerList, PlayerRow, ScoreList,
    ScoreRow, SeriesRow, Window, WorkStatus,
};
pub(crate) use login::{LoginPrompt, LoginRefusal, LoginStep};
pub(crate) use message::{ErrorCode, Extra, Message, Part};
pub(crate) use policy::{Logins, Policy};
pub(crate) use proposal::Proposal;
pub(crate) use reply::{
    Alert, Answer, Format, GameView, Handling, Identity, Prompt, RacePart, Reply, Style,
};
pub(crate) use request::{Credentials, HandWish, LookBack, LookBackKind, Request, Secret};
pub(crate) use secrecy::start_of_code;
pub(crate) use solver::{Disclosure, HelpRules, HelpSubject, SolverRequest};

use introduction::Introduction;
use message::ShownBoard;
use paste::Paste;

use crate::rules::board::{BoardView, Gesture, Lens, Picture};
use crate::rules::game::Stage;
use crate::state::{BadEvent, Event, GameState, Receipt, SessionState};
use crate::text::clock;

/// The longest line that is read, in bytes. A 16x16 Sudoku with a space after each square takes
/// half.
pub(crate) const MAX_LINE: usize = 1024;

/// Something that a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// Typed a line, of at most [`MAX_LINE`] bytes and with no ASCII control character but tabs.
    /// The doors' line editor sees to both.
    Line(String),
    /// Typed a line of more than [`MAX_LINE`] bytes.
    TooLong,
    /// Did something to the board, with a pointer or with keys.
    Gesture(Gesture),
    /// Pressed Ctrl-C.
    Interrupt,
    /// Pressed Ctrl-D.
    Quit,
}

/// What the dialogue wants done about an input.
#[derive(Debug)]
pub(crate) enum Action {
    /// Say this, through [`Dialogue::reply`]. The game has not changed.
    Say(Message),
    /// Commit these events, and then call [`Dialogue::accept`].
    Commit(Box<Proposal>),
    /// Answer this with a solver, or from the journal, the course or the hall.
    Request(Request),
    /// End the session.
    Quit,
}

impl From<Proposal> for Action {
    fn from(proposal: Proposal) -> Self {
        Self::Commit(Box::new(proposal))
    }
}

/// One player's conversation.
pub(crate) struct Dialogue {
    policy: Arc<Policy>,
    state: SessionState,
    mode: Mode,
    style: Style,
    lens: Lens,
    /// It is there if no code may be given on this connection.
    login_refusal: Option<LoginRefusal>,
}

/// What the next line is taken for.
enum Mode {
    /// A login, which is required. Until then the game in hand is hidden.
    LoggingIn,
    /// A command or a move.
    Playing,
    /// A row of a puzzle.
    Pasting(Box<Paste>),
    /// The sign to show the next step of a replay, or to stop.
    Replaying(ReplaySteps),
    /// The sign to stop watching someone.
    Watching,
}

/// What to show for each step of a replay.
pub(crate) type ReplaySteps = Box<dyn Iterator<Item = Message> + Send + Sync>;

impl Dialogue {
    /// A new session's dialogue. It asks for a login first, if the policy requires one.
    pub(crate) fn new(state: SessionState, policy: Arc<Policy>) -> Self {
        let mode = if policy.logins == Logins::Required { Mode::LoggingIn } else { Mode::Playing };
        Self {
            policy,
            state,
            mode,
            style: Style::default(),
            lens: Lens::default(),
            login_refusal: None,
        }
    }

    /// The dialogue of a student who has given their code at a [`LoginPrompt`] in the lobby.
    pub(crate) fn from_lobby(state: SessionState, policy: Arc<Policy>) -> Self {
        Self { mode: Mode::LoggingIn, ..Self::new(state, policy) }
    }

    /// The same, on a connection where any `refusal` is the answer to a login.
    pub(crate) fn refusing_logins(self, refusal: Option<LoginRefusal>) -> Self {
        Self { login_refusal: refusal, ..self }
    }

    /// A copy to play ahead on, unless the next line belongs to a login, a paste, a replay or a watch.
    pub(crate) fn draft(&self) -> Option<Self> {
        matches!(self.mode, Mode::Playing).then(|| Self {
            policy: Arc::clone(&self.policy),
            state: self.state.clone(),
            mode: Mode::Playing,
            login_refusal: self.login_refusal.clone(),
            ..*self
        })
    }

    /// The game in hand.
    pub(crate) fn game(&self) -> &GameState {
        self.state.game()
    }

    /// How the player wants replies rendered.
    pub(crate) fn style(&self) -> Style {
        self.style
    }

    /// Tells it how its replies are rendered, which decides what they must hold.
    pub(crate) fn set_style(&mut self, style: Style) {
        self.style = style;
    }

    /// The policy that is in force.
    pub(crate) fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Puts another policy in force.
    pub(crate) fn set_policy(&mut self, policy: Arc<Policy>) {
        self.policy = policy;
    }

    /// Whether a login is required and not yet given.
    pub(crate) fn is_logging_in(&self) -> bool {
        matches!(self.mode, Mode::LoggingIn)
    }

    /// Gives effect to a proposal whose events have been committed, and answers it.
    pub(crate) fn accept(
        &mut self,
        proposal: Proposal,
        receipt: Receipt,
    ) -> Result<Reply, BadEvent> {
        let is_login = proposal.is_login();
        if proposal.switches_game() {
            self.lens = self.lens.for_another_game();
        }
        let Proposal { events, prepared, mut message, .. } = proposal;
        let is_new_game = matches!(events[..], [Event::Game { .. }]);
        let before = is_new_game.then(|| Introduction::of(self));
        let was_won = self.game().tally().is_won();
        let mut remark = self.state.apply(&events, prepared, receipt)?;
        if is_login {
            self.mode = Mode::Playing;
        }

        let mut footnotes = Vec::new();
        if let Some(cells) = events.last().and_then(Event::hint_cells) {
            // The words go under any board, where they cannot scroll away.
            footnotes.extend(remark.take());
            message = message.with_hint(cells.clone());
        } else if is_login || events.iter().any(Event::changes_board) {
            self.follow_the_move();
            message = message.with_game_board();
        }
        let news = before.map(|before| Introduction::of(self).news_since(before));
        let ended = self.game().scorecard().filter(|_| events.iter().any(Event::ends_attempt));
        // The feedback says it all of the last answer.
        remark.take_if(|_| ended.is_some() && events.last() != Some(&Event::Finish));
        message = remark.into_iter().fold(message, Message::and_words);
        message = ended.into_iter().fold(message, Message::and_feedback);
        message = news.into_iter().flatten().fold(message, Message::and_instructions);
        if events.iter().any(Event::is_win) {
            let length = receipt.time.duration_since(self.game().dealt());
            footnotes.extend(self.after_a_win((!was_won).then_some(length)));
        }

        footnotes.extend(self.time_left(receipt.time));

        let mut reply = self.reply(message);
        for words in footnotes {
            reply.add_footnote(words);
        }
        Ok(reply)
    }

    /// Begins to watch the player called `name`. The next line ends that.
    pub(crate) fn begin_watching(&mut self, name: &str) -> Message {
        self.mode = Mode::Watching;
        Message::words(format!(
            "You are watching {name} until you press Enter. Your own game is kept."
        ))
    }

    /// Ends any replay, watch or paste, since another game is about to be put in hand.
    pub(crate) fn return_to_play(&mut self) {
        if !self.is_logging_in() {
            self.mode = Mode::Playing;
        }
    }

    /// Completes a message with the prompt, and with the game in hand.
    pub(crate) fn reply(&self, message: Message) -> Reply {
        if self.is_logging_in() {
            return LoginPrompt::reply(message);
        }
        let Message { parts, board, error } = message;
        let in_hand = || self.labelled(self.lens.apply(self.game().play().view()));
        // Text never shows it, and describing it is a good part of a move's cost.
        let mut game = (self.style.format != Format::Text).then(|| GameView::of(self.game()));
        if let Some(game) = game.as_mut().filter(|_| self.style.format.has_controls()) {
            let picture = (self.style.format == Format::Page).then(|| {
                let seen = self.lens.apply(game.board.clone());
                match &board {
                    ShownBoard::None | ShownBoard::InHand => Picture::from(&seen),
                    ShownBoard::Hinted(cells) => Picture::of_hint(seen, cells),
                    ShownBoard::Other(board) => Picture::from(board.as_ref()),
                }
            });
            game.handling = Some(Handling::of(self.game(), picture));
        }
        let is_screen = self.style.format == Format::Screen;
        let board = match board {
            // A replay or a watch has put another board on the screen, which stays.
            ShownBoard::None => (is_screen && self.prompt() != Prompt::PressEnter).then(in_hand),
            ShownBoard::InHand => Some(in_hand()),
            ShownBoard::Hinted(cells) => {
                game = game.map(|game| {
                    Box::new(GameView { board: game.board.with_hint(&cells), ..*game })
                });
                (is_screen || cells.show.is_some()).then(|| in_hand().with_hint(&cells))
            }
            ShownBoard::Other(board) => Some(*board),
        };
        let prompt = self.prompt();
        Reply::Answer(Answer { parts, board, footnotes: Vec::new(), prompt, error, game })
    }

    fn follow_the_move(&mut self) {
        if self.lens.window.is_some() {
            self.lens.follow(&self.state.game().play().view());
        }
    }

    /// What is said under the board that has been won. Only a game's first win has a `length`.
    fn after_a_win(&self, length: Option<SignedDuration>) -> impl Iterator<Item = String> + use<> {
        let practice = self
            .is_practice()
            .then(|| "This was practice, so it counts toward no assignment.".into());
        length.map(|length| format!("Your time: {}", clock(length))).into_iter().chain(practice)
    }

    fn prompt(&self) -> Prompt {
        let game = self.game();
        match (&self.mode, game.stage()) {
            (Mode::LoggingIn, _) => Prompt::Login,
            (Mode::Pasting(_), _) => Prompt::MoreRows,
            (Mode::Replaying(_) | Mode::Watching, _) => Prompt::PressEnter,
            (Mode::Playing, Stage::Opening { question }) => Prompt::Opening(question),
            (Mode::Playing, Stage::Underway) => Prompt::Move,
            (Mode::Playing, Stage::Over(_)) if game.attempt().is_some() => Prompt::AfterAttempt,
            (Mode::Playing, Stage::Over(outcome)) => match game.assignment() {
                Some(_) => Prompt::AfterAssignment(outcome),
                None => Prompt::AfterPractice { game: game.game_name(), outcome },
            },
        }
    }

    /// Whether the game in hand could be mistaken for an assignment, and is not one.
    fn is_practice(&self) -> bool {
        self.policy.logins != Logins::None && self.game().assignment().is_none()
    }

    /// A view of the game in hand, with what it counts for in its title.
    fn labelled(&self, mut view: BoardView) -> BoardView {
        if self.is_practice() && self.game().daily().is_none() && self.game().racer().is_none() {
            view.title.push_str(" [practice]");
        }
        self.game().labelled(view)
    }
}
