//! Everyone who is connected, at one moment.

use std::sync::Arc;

use serde::Serialize;
use tokio::time::{Instant, sleep};

use super::{Dashboard, Standings, TICK};
use crate::course::Stuck;
use crate::dialogue::RacePart;
use crate::session::Services;
use crate::session::hall::{Activity, Hand, LiveGame, Presence};
use crate::state::{SessionId, StudentId};

#[derive(Default)]
pub(super) struct Room {
    pub places: Vec<(Card, LiveGame)>,
    pub race: Option<Arc<Standings>>,
}

/// What is said of a player beside their board. Most moves change none of it.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Card {
    pub session: SessionId,
    pub student: Option<StudentId>,
    name: String,
    activity: Activity,
    race: RacePart,
    is_won: bool,
    /// How many answers are right, in an attempt at a series.
    answers: Option<String>,
    hand: Option<Box<Hand>>,
    stuck: Option<StuckReason>,
}

/// Why a player looks stuck.
#[derive(Clone, PartialEq, Serialize)]
struct StuckReason {
    words: String,
    /// The least is the most pressing.
    rank: u8,
}

impl Dashboard {
    pub(super) async fn keep_room(&self, services: &Services) {
        loop {
            self.until_followed(&self.room).await;
            self.room.send_replace(Arc::new(Room::of(services, Instant::now())));
            sleep(TICK).await;
        }
    }
}

impl Room {
    fn of(services: &Services, now: Instant) -> Self {
        let place = |presence: &Presence| {
            let game = presence.game.clone()?;
            Some((Card::of(presence, &game, now), game))
        };
        Self {
            places: services.hall.seats().iter().filter_map(|seat| seat.read(place)).collect(),
            race: services.race().map(|race| Arc::new(Standings::of(&race, &services.hall))),
        }
    }
}

impl Card {
    fn of(presence: &Presence, game: &LiveGame, now: Instant) -> Self {
        let reason = |stuck| StuckReason {
            words: match stuck {
                Stuck::Idle => format!("idle {} min", (now - presence.last_input).as_secs() / 60),
                other => other.to_string(),
            },
            rank: stuck as u8,
        };
        Self {
            session: presence.session,
            student: presence.student().map(|student| student.id.clone()),
            name: presence.full_name(),
            activity: presence.activity.clone(),
            race: presence.race,
            is_won: game.signs.is_won,
            answers: game.answers.map(|answers| answers.to_string()),
            hand: presence.hand.clone(),
            stuck: presence.stuck(now).map(reason),
        }
    }
}
