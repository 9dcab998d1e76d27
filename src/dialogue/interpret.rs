//! Works out what an input asks for.

use std::mem;

use super::commands::{self, Builtin};
use super::secrecy::is_bare_login;
use super::{
    Action, Dialogue, ErrorCode, Extra, Format, Input, List, LoginPrompt, LoginStep, Logins,
    LookBack, MAX_LINE, Message, Mode, Proposal, ReplaySteps, Request, SolverRequest, Style,
    arguments, help, new_game, suggest,
};
use crate::rules::board::{Gesture, Palette};
use crate::rules::catalog;
use crate::rules::game::{HintKind, Intent, Outcome, Rejection, Shown, Stage, Step, Words};
use crate::state::{Event, Scorecard};

impl Dialogue {
    /// Decides what to do about an input. The game stays as it is.
    pub(crate) fn handle(&mut self, input: &Input) -> Action {
        if self.is_logging_in() {
            return self.handle_login(input);
        }
        // Any other mode lasts for one line, unless that line renews it.
        let mode = mem::replace(&mut self.mode, Mode::Playing);
        match input {
            Input::Line(line) => self.handle_line(line, mode),
            Input::TooLong => {
                // The rest of the rows must not be taken for moves.
                if let Mode::Pasting(mut paste) = mode {
                    paste.lose_a_row();
                    self.mode = Mode::Pasting(paste);
                }
                Action::from(Proposal::unclear(too_long()))
            }
            Input::Gesture(gesture) => self.handle_gesture(*gesture, mode),
            Input::Interrupt => Action::Say(interrupted()),
            Input::Quit => Action::Quit,
        }
    }

    fn handle_login(&mut self, input: &Input) -> Action {
        let mut prompt = LoginPrompt { style: self.style, refusal: self.login_refusal.as_ref() };
        let step = prompt.handle(input);
        self.style = prompt.style;
        match step {
            LoginStep::Say(message) => Action::Say(message),
            LoginStep::Check(credentials) => Action::Request(Request::Login(credentials)),
            LoginStep::Quit => Action::Quit,
        }
    }

    /// A gesture is for the game in hand, so with another board on show it only ends that.
    fn handle_gesture(&mut self, gesture: Gesture, mode: Mode) -> Action {
        let meant = self.game().play().gesture(gesture).filter(|_| matches!(mode, Mode::Playing));
        let Some(meant) = meant else { return Action::Say(Message::default()) };
        match self.handle_line(&meant.line, mode) {
            Action::Commit(mut proposal) => {
                proposal.message = proposal.message.and_extras([Extra::Gesture(meant)]);
                Action::Commit(proposal)
            }
            other => other,
        }
    }

    fn handle_line(&mut self, line: &str, mode: Mode) -> Action {
        match mode {
            Mode::Replaying(steps) if line.trim().is_empty() => {
                Action::Say(self.next_replay_step(steps))
            }
            Mode::Replaying(_) if !commands::breaks_replay(line) => Action::Say(replay_is_over()),
            Mode::Watching if !commands::breaks_replay(line) => {
                let words = "You have stopped watching. This is your own game.";
                Action::Say(Message::words(words).with_game_board())
            }
            Mode::Pasting(paste) if !commands::breaks_paste(line) => {
                self.add_pasted_row(paste, line)
            }
            _ if line.contains('\t') => self.handle_line(&line.replace('\t', " "), Mode::Playing),
            _ => {
                let words = Words::new(line);
                self.interpret(words)
                    .unwrap_or_else(|rejection| Proposal::rejection(rejection, words).into())
            }
        }
    }

    /// Reads a line as a built-in command, a game's name, or something for the game in hand.
    fn interpret(&mut self, line: Words<'_>) -> Result<Action, Rejection> {
        // A file of moves may have comments.
        if matches!(line.as_typed().split_whitespace().next(), None | Some("#")) {
            return Ok(Action::Say(Message::default()));
        }
        if let Some((command, arguments)) = commands::find(line)? {
            return self.run(command, arguments);
        }
        if let Some((word, request)) = line.split_word()
            && let Some(kind) = catalog::named(word)
        {
            return Ok(self.deal(kind, request));
        }
        match self.game().play().interpret(line, self.lens) {
            Ok(Intent::Move(legal)) => Ok(Action::from(Proposal::default().and_move(legal))),
            Ok(Intent::Show(shown)) => Ok(Action::Say(self.show(shown))),
            Err(Rejection::Unclear(_)) if self.is_bare_answer(line) => self.answer(line),
            Err(Rejection::Unclear(_)) if self.policy.has_assignment(line.as_typed()) => {
                Ok(self.request(Request::Assignment(line.as_typed().into())))
            }
            Err(Rejection::Unclear(_)) if let Some(kind) = self.game_of_board(line) => {
                Ok(self.deal(kind, line))
            }
            Err(Rejection::Unclear(_))
                if self.policy.logins != Logins::None && is_bare_login(line.as_typed()) =>
            {
                let how = "To log in, type login first, and then your id and your code.";
                let words = self.login_refusal.as_ref().map_or(how, |refusal| &refusal.0);
                Err(Rejection::Unclear(words.into()))
            }
            Err(Rejection::Unclear(how)) => {
                Err(Rejection::Unclear(suggest::explain(line, how, self.game().play())))
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn run(&mut self, command: Builtin, rest: Words<'_>) -> Result<Action, Rejection> {
        let play = self.state.game().play();
        let show_board = Action::Say(Message::default().with_game_board());
        Ok(match command {
            Builtin::Help => self.in_place_of_the_board(help::answer(rest, play)?),
            Builtin::Rules => self.in_place_of_the_board(help::rules(rest, play)),
            Builtin::Play => self.play(rest)?,
            Builtin::New => self.another(rest)?,
            Builtin::Daily => new_game::daily(rest)?,
            Builtin::Resume => Action::Request(arguments::resume(rest)),
            Builtin::Board => show_board,
            Builtin::Boards => Action::Say(help::boards(&self.policy.presets, self.style.format)),
            Builtin::LookBack(kind) => {
                let game = arguments::game_number(rest)?;
                Action::Request(Request::LookBack(LookBack { kind, game }))
            }
            Builtin::Hint => self.ask_solver(arguments::hint(rest, play)?),
            Builtin::Check => self.ask_solver(HintKind::Check),
            Builtin::Solve => self.ask_solver(HintKind::Solve),
            Builtin::Undo => {
                let steps = arguments::count(rest)?;
                play.check_step(Step::Undo(steps))?;
                Proposal::from(Event::Undo { steps }).into()
            }
            Builtin::Redo => {
                let steps = arguments::count(rest)?;
                play.check_step(Step::Redo(steps))?;
                Proposal::from(Event::Redo { steps }).into()
            }
            Builtin::Restart => Proposal::from(Event::Restart).into(),
            Builtin::Answer => self.answer(rest)?,
            Builtin::Skip => self.skip()?,
            Builtin::Finish => self.finish()?,
            Builtin::Color => {
                let is_on = arguments::switch("color", rest, self.style.palette == Palette::Plain)?;
                self.style.palette = if is_on { Palette::Color } else { Palette::Plain };
                show_board
            }
            Builtin::Screen => {
                self.style = arguments::screen(rest, self.style)?;
                let message = Message::default().and_instructions(self.instructions());
                Action::Say(message.with_game_board())
            }
            Builtin::Json => {
                self.style = Style::with_json(arguments::switch("json", rest, true)?);
                show_board
            }
            Builtin::Login if let Some(refusal) = &self.login_refusal => {
                Action::Say(refusal.message())
            }
            Builtin::Login => Action::Request(Request::Login(arguments::credentials(rest)?)),
            Builtin::Private => {
                Action::Request(Request::Private(arguments::switch("private", rest, true)?))
            }
            Builtin::Race => Action::Request(Request::Race(arguments::switch("race", rest, true)?)),
            Builtin::Request(request) => self.request(request(arguments::text(rest))),
            Builtin::Quit => Action::Quit,
        })
    }

    /// A guest who asks for an assignment is told to log in, which must not be here if codes are
    /// refused.
    fn request(&self, request: Request) -> Action {
        match &self.login_refusal {
            Some(refusal) if request.is_for_students() => Action::Say(refusal.message()),
            _ => Action::Request(request),
        }
    }

    fn in_place_of_the_board(&self, words: String) -> Action {
        let message = Message::words(words);
        Action::Say(match self.style.format {
            Format::Screen => message,
            _ => message.and_instructions("Type board to see the board again."),
        })
    }

    fn show(&mut self, shown: Shown) -> Message {
        match shown {
            Shown::Words(words) => Message::words(words),
            Shown::Board(board) => Message::default().with_board(self.labelled(board)),
            Shown::Through(lens) => {
                self.lens = lens;
                Message::default().with_game_board()
            }
            Shown::Moves { heading, moves } => Message::words(heading).and_list(List::Moves(moves)),
        }
    }

    fn ask_solver(&self, kind: HintKind) -> Action {
        if self.game().stage() == Stage::Over(Outcome::Won) {
            return Action::Say(Message::words("You have already won this game."));
        } else if self.game().scorecard().is_some_and(Scorecard::is_rules_check) {
            let words = "A rules check has no hints. Type rules to read them.";
            return Action::Say(Message::error(ErrorCode::Withheld, words));
        }
        Action::Request(Request::Solver(Box::new(SolverRequest::hint(kind, self.game()))))
    }

    /// Shows the next step of a replay. Each empty line then shows another.
    pub(crate) fn next_replay_step(&mut self, mut steps: ReplaySteps) -> Message {
        let Some(step) = steps.next() else { return replay_is_over() };
        self.mode = Mode::Replaying(steps);
        step
    }
}

fn replay_is_over() -> Message {
    Message::words("The replay is over. This is your game as it stands.").with_game_board()
}

/// The answer to [`Input::TooLong`].
pub(super) fn too_long() -> Message {
    let words = format!("That line is too long: the limit is {MAX_LINE} bytes.");
    Message::error(ErrorCode::TooLong, words)
}

/// The answer to [`Input::Interrupt`]. The terminal has shown `^C`, so it begins on a new line.
pub(super) fn interrupted() -> Message {
    Message::words("\nTo leave, type quit and press Enter.")
}
