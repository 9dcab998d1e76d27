//! The game in hand, and what each event does to it.

use crate::catalog;
use crate::event::Event;
use crate::game::{Objection, Palette, Play, Scene, Step};

/// A session's game in hand.
pub struct Table {
    play: Box<dyn Play>,
    /// How its boards are drawn. This is no part of the record.
    pub palette: Palette,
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
    pub fn open(event: &Event) -> Result<Self, BadEvent> {
        let Event::Game { game, setup } = event else {
            return Err(BadEvent::NoGame);
        };
        let kind = catalog::find(game).ok_or_else(|| BadEvent::UnknownGame(game.clone()))?;
        Ok(Self { play: (kind.open)(setup)?, palette: Palette::Plain })
    }

    /// The game in hand.
    pub fn play(&self) -> &dyn Play {
        self.play.as_ref()
    }

    /// Applies the next event. One that cannot be applied changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Scene, BadEvent> {
        let step = match event {
            Event::Game { .. } => {
                self.play = Self::open(event)?.play;
                return Ok(self.scene(None));
            }
            Event::Hint { ask, text, plan } => {
                self.play.note_hint(*ask, plan)?;
                return Ok(Scene::saying(text));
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
        Scene { remark, view: Some(self.play.view(self.palette)) }
    }
}
