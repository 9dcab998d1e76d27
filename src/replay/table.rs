//! The game in hand, and what each event does to it.

use std::fmt::{self, Display};

use crate::catalog;
use crate::event::Event;
use crate::game::{Objection, Play, Step, View};

/// A session's game in hand.
pub struct Table {
    play: Box<dyn Play>,
}

/// What a player is shown after an event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// Words that come before the board, or in place of it.
    pub remark: Option<String>,
    /// The board, if it changed or was asked for.
    pub view: Option<View>,
}

impl Scene {
    /// Words with no board.
    pub fn saying(remark: impl Into<String>) -> Self {
        Self { remark: Some(remark.into()), view: None }
    }
}

impl Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A terminal's usual width, less one so that no terminal adds a wrap of its own.
        const WIDTH: usize = 79;
        if let Some(remark) = &self.remark {
            writeln!(out, "{}", textwrap::fill(remark, WIDTH))?;
        }
        self.view.iter().try_for_each(|view| view.fmt(out))
    }
}

/// Why an event cannot be applied.
#[derive(Debug, thiserror::Error)]
pub enum BadEvent {
    /// The record does not open with a game.
    #[error("no game has begun")]
    NoGame,
    /// The catalog has no such game.
    #[error("there is no game called {0:?}")]
    UnknownGame(String),
    /// The rules object.
    #[error(transparent)]
    Objection(#[from] Objection),
}

impl Table {
    /// The table after a session's first event, which must begin a game.
    pub fn open(event: &Event) -> Result<(Self, Scene), BadEvent> {
        let Event::Game { game, setup } = event else {
            return Err(BadEvent::NoGame);
        };
        let kind = catalog::find(game).ok_or_else(|| BadEvent::UnknownGame(game.clone()))?;
        let table = Self { play: (kind.open)(setup)? };
        let scene = table.scene(None);
        Ok((table, scene))
    }

    /// The game in hand.
    pub fn play(&self) -> &dyn Play {
        self.play.as_ref()
    }

    /// Applies the next event. One that cannot be applied changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Scene, BadEvent> {
        let step = match event {
            Event::Game { .. } => {
                let (table, scene) = Self::open(event)?;
                *self = table;
                return Ok(scene);
            }
            Event::Refused { reason, .. } => return Ok(Scene::saying(reason)),
            Event::Unclear | Event::End { .. } => return Ok(Scene::default()),
            Event::Move { text, .. } => Step::Move(text),
            Event::Undo { steps } => Step::Undo(*steps),
            Event::Redo { steps } => Step::Redo(*steps),
            Event::Restart => Step::Restart,
        };
        let remark = self.play.take(step)?;
        Ok(self.scene(remark))
    }

    /// The board as it stands, after a remark.
    pub fn scene(&self, remark: Option<String>) -> Scene {
        Scene { remark, view: Some(self.play.view()) }
    }
}
