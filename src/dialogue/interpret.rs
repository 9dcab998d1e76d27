//! Works out what a line asks for.

use super::commands::{self, Action};
use super::paste::Paste;
use super::recall::Showing;
use super::{
    Consultation, Detour, Dialogue, Format, Input, MAX_LINE, Proposal, Recall, Request, Subject,
    Trouble, Turn, arguments, help, suggest,
};
use crate::catalog;
use crate::event::Event;
use crate::game::{
    Ask, Deal, Intent, Kind, Objection, Outcome, Palette, Preset, Scene, Stage, Step, Words,
};

impl Dialogue {
    /// Decides what to do about an input.
    pub fn hear(&mut self, input: &Input) -> Turn {
        match (input, self.detour.take()) {
            (Input::Line(line), _) if self.is_at_door => self.hear_at_door(Words::new(line)),
            (Input::Line(line), Some(Detour::Replaying(showing)))
                if !commands::breaks_replay(line) =>
            {
                self.go_on_replaying(Some(showing).filter(|_| line.trim().is_empty()))
            }
            (Input::Line(line), Some(Detour::Watching)) if !commands::breaks_replay(line) => {
                Turn::Reply(
                    self.tell_with_board("You have stopped watching. This is your own game."),
                )
            }
            (Input::Line(line), Some(Detour::Pasting(paste)))
                if !commands::is_common(Words::new(line)) =>
            {
                self.go_on_pasting(paste, line)
            }
            (Input::Line(line), _) => {
                let line = Words::new(line);
                let objecting = |objection| Turn::Propose(Proposal::objection(objection, line));
                self.interpret(line).unwrap_or_else(objecting)
            }
            (Input::TooLong, _) => Turn::Propose(
                Proposal::unclear(format!("That line is too long: the limit is {MAX_LINE} bytes."))
                    .with_trouble(Trouble::TooLong),
            ),
            (Input::Interrupt, _) => self.say("\nTo leave, type quit and press Enter."),
            (Input::Quit, _) => Turn::Quit,
        }
    }

    /// Nothing that is typed before a login is recorded. A student's id may begin like a command.
    fn hear_at_door(&mut self, line: Words<'_>) -> Turn {
        let turn = match commands::find(line) {
            Ok(Some((action @ (Action::Login | Action::Json | Action::Quit), rest)))
                if rest.as_typed().chars().next().is_none_or(char::is_whitespace) =>
            {
                self.run(action, rest)
            }
            _ => arguments::login(line).map(Turn::Ask),
        };
        turn.unwrap_or_else(|_| {
            Turn::Reply(self.decline(Trouble::LoginRequired, help::HOW_TO_LOG_IN))
        })
    }

    fn interpret(&mut self, line: Words<'_>) -> Result<Turn, Objection> {
        if line.is_empty() {
            return Ok(self.show(Scene::default()));
        }
        if let Some((action, arguments)) = commands::find(line)? {
            return self.run(action, arguments);
        }
        if let Some((word, request)) = line.split_word()
            && let Some(kind) = catalog::named(word)
        {
            return Ok(self.deal(kind, request));
        }
        match self.table.play().interpret(line, self.table.palette) {
            Ok(Intent::Show(scene)) => {
                Ok(self.show(Scene { view: scene.view.map(|view| self.labelled(view)), ..scene }))
            }
            Ok(Intent::Move { text, stage }) => {
                Ok(Event::Move { text, result: stage.outcome() }.into())
            }
            Err(Objection::Unclear(_))
                if self
                    .house
                    .assignments
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(line.as_typed().trim())) =>
            {
                Ok(Turn::Ask(Request::Assignment(arguments::text(line))))
            }
            Err(Objection::Unclear(how)) => {
                Err(Objection::Unclear(suggest::explain(line, how, self.table.play())))
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn run(&mut self, action: Action, rest: Words<'_>) -> Result<Turn, Objection> {
        let play = self.table.play();
        Ok(match action {
            Action::Help => {
                self.say(help::answer(rest, play)? + "\nType board to see the board again.")
            }
            Action::Board => self.show_board(),
            Action::Boards => self.say(help::boards(&self.house.presets)),
            Action::Recall(wanted) => Turn::Ask(Request::Recall(Recall {
                wanted,
                game: arguments::game_number(rest)?,
                palette: self.table.palette,
                in_hand: Box::new(Subject::of(&self.table)),
            })),
            Action::Hint => self.advise(arguments::hint(rest, play)?),
            Action::Ask(ask) => self.advise(ask),
            Action::Undo => {
                let steps = arguments::count(rest)?;
                play.check(Step::Undo(steps))?;
                Event::Undo { steps }.into()
            }
            Action::Redo => {
                let steps = arguments::count(rest)?;
                play.check(Step::Redo(steps))?;
                Event::Redo { steps }.into()
            }
            Action::Restart => Event::Restart.into(),
            Action::Color => {
                let is_on = arguments::switch("color", rest, self.table.palette == Palette::Plain)?;
                self.table.palette = if is_on { Palette::Color } else { Palette::Plain };
                self.show_board()
            }
            Action::Json => {
                let is_on = arguments::switch("json", rest, true)?;
                self.format = if is_on { Format::Json } else { Format::Text };
                self.table.palette = Palette::Plain;
                self.show_board()
            }
            Action::Login => Turn::Ask(arguments::login(rest)?),
            Action::Private => {
                Turn::Ask(Request::Private(arguments::switch("private", rest, true)?))
            }
            Action::Request(request) => Turn::Ask(request(arguments::text(rest))),
            Action::Quit => Turn::Quit,
        })
    }

    fn deal(&mut self, kind: &'static Kind, request: Words<'_>) -> Turn {
        let typed = request.as_typed().trim_start();
        let (name, options) = typed.split_once(' ').unwrap_or((typed, ""));
        let is_named =
            |p: &&Preset| p.game == kind.guide.topic.name && p.name.eq_ignore_ascii_case(name);
        let preset =
            self.house.presets.iter().find(is_named).map(|p| format!("{} {options}", p.request));
        match (kind.deal)(preset.as_deref().map_or(request, Words::new)) {
            Ok(Deal::Now(setup)) => Turn::Propose(Proposal::new_game(kind, Ok(setup), false)),
            Ok(Deal::Unchecked(setup)) => Turn::Ask(Consultation::load(kind, setup)),
            Ok(Deal::Later(job)) => {
                Turn::Work(job.map(|dealt| Proposal::new_game(kind, dealt, false).into()))
            }
            Ok(Deal::Fresh(job)) => {
                Turn::Work(job.map(|dealt| Proposal::new_game(kind, dealt, true).into()))
            }
            Ok(Deal::Paste) => {
                self.detour = Some(Detour::Pasting(Box::new(Paste::new(kind, request.as_typed()))));
                self.say("Paste or type the grid, a row a line. An empty line ends it.")
            }
            Err(objection) => Turn::Propose(Proposal::new_game(kind, Err(objection), false)),
        }
    }

    fn go_on_pasting(&mut self, mut paste: Box<Paste>, row: &str) -> Turn {
        if row.trim().is_empty() {
            return match paste.text() {
                Ok(request) => self.deal(paste.kind, Words::new(request)),
                Err(explanation) => Turn::Propose(Proposal::unclear(explanation)),
            };
        }
        paste.add(row);
        self.detour = Some(Detour::Pasting(paste));
        self.show(Scene::default())
    }

    pub(super) fn go_on_replaying(&mut self, showing: Option<Box<Showing>>) -> Turn {
        match showing.and_then(|mut showing| Some((showing.next_scene()?, showing))) {
            Some((scene, showing)) => {
                self.detour = Some(Detour::Replaying(showing));
                self.show(scene)
            }
            None => Turn::Reply(
                self.tell_with_board("The replay is over. This is your game as it stands."),
            ),
        }
    }

    fn advise(&self, ask: Ask) -> Turn {
        if self.table.play().stage() == Stage::Over(Outcome::Won) {
            return self.say("You have already won this game.");
        }
        Turn::Ask(Consultation::help(ask, &self.table))
    }

    fn show_board(&self) -> Turn {
        self.show(Scene { remark: None, view: self.view() })
    }
}
