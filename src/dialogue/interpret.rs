//! Works out what an input asks for.

use std::mem;

use super::commands::{self, Builtin};
use super::{
    Action, Dialogue, ErrorCode, Input, List, LoginPrompt, LoginStep, LookBack, MAX_LINE, Message,
    Mode, Paste, Proposal, ReplaySteps, Request, SolverRequest, Style, arguments, help, suggest,
};
use crate::rules::board::Palette;
use crate::rules::catalog;
use crate::rules::game::{
    Deal, GameKind, HintKind, Intent, Outcome, Rejection, Shown, Stage, Step, Words,
};
use crate::state::Event;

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
            Input::TooLong => Action::from(Proposal::unclear(too_long())),
            Input::Interrupt => Action::Say(interrupted()),
            Input::Quit => Action::Quit,
        }
    }

    fn handle_login(&mut self, input: &Input) -> Action {
        let mut prompt = LoginPrompt { style: self.style };
        let step = prompt.handle(input);
        self.style = prompt.style;
        match step {
            LoginStep::Say(message) => Action::Say(message),
            LoginStep::Check(credentials) => Action::Request(Request::Login(credentials)),
            LoginStep::Quit => Action::Quit,
        }
    }

    fn handle_line(&mut self, line: &str, mode: Mode) -> Action {
        let words = Words::new(line);
        match mode {
            Mode::Replaying(steps) if line.trim().is_empty() => {
                Action::Say(self.next_replay_step(steps))
            }
            Mode::Replaying(_) if !commands::breaks_replay(line) => Action::Say(replay_is_over()),
            Mode::Watching if !commands::breaks_replay(line) => {
                let words = "You have stopped watching. This is your own game.";
                Action::Say(Message::words(words).with_game_board())
            }
            Mode::Pasting(paste) if !commands::is_builtin(words) => {
                self.add_pasted_row(paste, line)
            }
            _ => self
                .interpret(words)
                .unwrap_or_else(|rejection| Action::from(Proposal::rejection(rejection, words))),
        }
    }

    /// Reads a line as a built-in command, a game's name, or something for the game in hand.
    fn interpret(&mut self, line: Words<'_>) -> Result<Action, Rejection> {
        if line.is_empty() {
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
        let play = self.game().play();
        match play.interpret(line) {
            Ok(Intent::Move(legal)) => Ok(Action::from(Proposal::default().and_move(legal))),
            Ok(Intent::Show(shown)) => Ok(Action::Say(self.show(shown))),
            Err(Rejection::Unclear(_)) if self.policy.has_assignment(line.as_typed()) => {
                Ok(Action::Request(Request::Assignment(line.as_typed().into())))
            }
            Err(Rejection::Unclear(how)) => {
                Err(Rejection::Unclear(suggest::explain(line, how, play)))
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn run(&mut self, command: Builtin, rest: Words<'_>) -> Result<Action, Rejection> {
        let play = self.state.game().play();
        let show_board = Action::Say(Message::default().with_game_board());
        Ok(match command {
            Builtin::Help => {
                let answer = Message::words(help::answer(rest, play)?);
                Action::Say(answer.and_words("Type board to see the board again."))
            }
            Builtin::Board => show_board,
            Builtin::Boards => Action::Say(Message::words(help::boards(&self.policy.presets))),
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
            Builtin::Color => {
                let is_on = arguments::switch("color", rest, self.style.palette == Palette::Plain)?;
                self.style.palette = if is_on { Palette::Color } else { Palette::Plain };
                show_board
            }
            Builtin::Json => {
                self.style = Style::with_json(arguments::switch("json", rest, true)?);
                show_board
            }
            Builtin::Login => Action::Request(Request::Login(arguments::credentials(rest)?)),
            Builtin::Private => {
                Action::Request(Request::Private(arguments::switch("private", rest, true)?))
            }
            Builtin::Request(request) => Action::Request(request(arguments::text(rest))),
            Builtin::Quit => Action::Quit,
        })
    }

    fn show(&self, shown: Shown) -> Message {
        match shown {
            Shown::Words(words) => Message::words(words),
            Shown::Board(board) => Message::default().with_board(self.labelled(board)),
            Shown::Moves { heading, moves } => Message::words(heading).and_list(List::Moves(moves)),
        }
    }

    fn ask_solver(&self, kind: HintKind) -> Action {
        if self.game().play().stage() == Stage::Over(Outcome::Won) {
            return Action::Say(Message::words("You have already won this game."));
        }
        Action::Request(Request::Solver(Box::new(SolverRequest::hint(kind, self.game()))))
    }

    fn deal(&mut self, kind: &'static GameKind, request: Words<'_>) -> Action {
        let preset = self.policy.expand_preset(kind, request.as_typed());
        match (kind.deal)(preset.as_deref().map_or(request, Words::new)) {
            Ok(Deal::Now(setup)) => Action::from(Proposal::new_game(kind, Ok(setup), false)),
            Ok(Deal::Unchecked(setup)) => {
                Action::Request(Request::Solver(Box::new(SolverRequest::Load { kind, setup })))
            }
            Ok(Deal::Later(job)) => Action::Request(Request::Deal(
                job.map(|dealt| Proposal::new_game(kind, dealt, false)),
            )),
            Ok(Deal::Fresh(job)) => Action::Request(Request::Deal(
                job.map(|dealt| Proposal::new_game(kind, dealt, true)),
            )),
            Ok(Deal::Paste) => {
                self.mode = Mode::Pasting(Box::new(Paste::new(kind, request.as_typed())));
                let how = "Paste or type the grid, a row a line. An empty line ends it.";
                Action::Say(Message::words(how))
            }
            Err(rejection) => Action::from(Proposal::rejection(rejection, kind.name())),
        }
    }

    fn add_pasted_row(&mut self, mut paste: Box<Paste>, row: &str) -> Action {
        if !row.trim().is_empty() {
            paste.add(row);
            self.mode = Mode::Pasting(paste);
            return Action::Say(Message::default());
        }
        match paste.text() {
            Ok(request) => self.deal(paste.kind, Words::new(request)),
            Err(why) => Action::from(Proposal::unclear(Message::error(ErrorCode::Unclear, why))),
        }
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
