//! Works out which new game a player is asking for.

use itertools::Itertools;

use super::{
    Action, Dialogue, ErrorCode, Message, Mode, Paste, Proposal, Request, SolverRequest, help,
};
use crate::rules::catalog::{self, DAILY_GAME, GAMES};
use crate::rules::game::{Deal, GameKind, Rejection, Words};

impl Dialogue {
    /// `play`, followed by a game, a board or a code.
    pub(super) fn play(&mut self, request: Words<'_>) -> Result<Action, Rejection> {
        let (word, rest) = request.split_word().unwrap_or(("", request));
        if request.is_empty() {
            Ok(Action::Say(help::boards(&self.policy.presets, self.style.format)))
        } else if let Some(kind) = catalog::named(word) {
            Ok(self.deal(kind, rest))
        } else if word.eq_ignore_ascii_case("daily") {
            daily(rest)
        } else if word.eq_ignore_ascii_case("again") {
            self.another(rest)
        } else if let Some(kind) = self.game_for(request.as_typed()) {
            Ok(self.deal(kind, request))
        } else if let Ok(code) = request.as_typed().parse() {
            Ok(Action::Request(Request::PlayShared(code)))
        } else {
            Err(Rejection::Unclear(
                "There is no such game or board. Type boards for the list.".into(),
            ))
        }
    }

    /// `new`, by itself or as `play`.
    pub(super) fn another(&mut self, request: Words<'_>) -> Result<Action, Rejection> {
        match (&request.plain()[..], catalog::find(self.game().game_name())) {
            ("" | "game" | "one" | "puzzle", Some(kind)) => {
                if let Some(name) = self.game().scorecard().map(|card| &card.set.series) {
                    let verb = self.game().assignment().map_or("practice", |_| "attempt");
                    let how = format!("For new questions, type {verb} {name}");
                    return Err(Rejection::Unclear(how));
                } else if self.game().assignment().is_some() {
                    return Err(Rejection::Unclear(format!(
                        "To try this assignment again, type restart. For practice, type {}.",
                        kind.guide.fresh
                    )));
                }
                let request = self.game().play().request_for_another();
                Ok(self.deal_exactly(kind, Words::new(&request)))
            }
            _ => self.play(request),
        }
    }

    /// The game that has a board by the name that `line` begins with, such as `english`.
    pub(super) fn game_of_board(&self, line: Words<'_>) -> Option<&'static GameKind> {
        let name = line.as_typed().split_whitespace().next()?;
        if name.contains(char::is_alphabetic) { self.game_for(name) } else { None }
    }

    /// A game's name, followed by `request`.
    pub(super) fn deal(&mut self, kind: &'static GameKind, request: Words<'_>) -> Action {
        if let Some(preset) = self.policy.expand_preset(kind, request.as_typed()) {
            self.deal_exactly(kind, Words::new(&preset))
        } else if let Ok(code) = request.as_typed().parse()
            && !self.understands(kind, request.as_typed())
        {
            Action::Request(Request::PlayShared(code))
        } else if request.plain() == "daily" {
            Action::Request(Request::Daily(kind))
        } else {
            self.deal_exactly(kind, request)
        }
    }

    pub(super) fn add_pasted_row(&mut self, mut paste: Box<Paste>, row: &str) -> Action {
        // A spreadsheet's empty row is all tabs.
        if !row.trim_matches(' ').is_empty() {
            paste.add(row);
            self.mode = Mode::Pasting(paste);
            return Action::Say(Message::default());
        }
        match paste.text() {
            Ok(request) => self.deal_exactly(paste.kind, Words::new(request)),
            Err(why) => Action::from(Proposal::unclear(Message::error(ErrorCode::Unclear, why))),
        }
    }

    /// The game that `request` is for: one that lists such a board, or else the game in hand, or
    /// else any.
    fn game_for(&self, request: &str) -> Option<&'static GameKind> {
        let first = request.split_whitespace().next()?;
        let preference = |kind: &&GameKind| {
            (!kind.guide.lists_board(first), kind.name() != self.game().game_name())
        };
        GAMES.iter().sorted_by_key(preference).find(|kind| self.understands(kind, request))
    }

    fn understands(&self, kind: &GameKind, request: &str) -> bool {
        self.policy.expand_preset(kind, request).is_some()
            || !matches!((kind.deal)(Words::new(request)), Err(Rejection::Unclear(_)))
    }

    fn deal_exactly(&mut self, kind: &'static GameKind, request: Words<'_>) -> Action {
        match (kind.deal)(request) {
            Ok(Deal::Now(setup)) => Action::from(Proposal::new_game(kind, Ok(setup), false)),
            Ok(Deal::Unchecked(own)) => {
                Action::Request(Request::Solver(Box::new(SolverRequest::Load { kind, own })))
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
                Action::Say(Message::default().and_instructions(how))
            }
            Err(rejection) => Action::from(Proposal::rejection(rejection, kind.name())),
        }
    }
}

/// `daily`, by itself or with a game's name.
pub(super) fn daily(game: Words<'_>) -> Result<Action, Rejection> {
    let name = game.plain();
    let kind = catalog::named(if matches!(&name[..], "" | "puzzle") { DAILY_GAME } else { &name });
    let names = || GAMES.iter().map(GameKind::name).format(" or ");
    let kind = kind
        .ok_or_else(|| Rejection::Unclear(format!("Type daily by itself, or with {}.", names())))?;
    Ok(Action::Request(Request::Daily(kind)))
}
