//! Carries out the instructor's orders.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tracing::{error, info, warn};

use super::{Order, Presence, Server};
use crate::budget::Limits;
use crate::class::{Class, Directory, Occasion, Syllabus};
use crate::config::Config;
use crate::dialogue::{MAX_LINE, Reply};
use crate::event::Ending;
use crate::game::counted;
use crate::hall::{Card, Mail};
use crate::replay::printable;

impl Server {
    pub(super) async fn obey(&self, order: Order) -> Result<Value, String> {
        let lines = match &order {
            Order::Who | Order::Reload | Order::Refresh
                if let Some(loss) = self.host.journal.loss() =>
            {
                return Err(loss.into());
            }
            Order::Address => return Ok(json!(self.address)),
            Order::Who => return Ok(json!(self.who())),
            Order::Announce(text) => self.announce(text),
            Order::Kick(who) => self.kick(who).await,
            Order::Reload => self.reload().await.context("the old settings stay in force"),
            Order::Refresh => self.refresh().await,
        };
        lines.inspect(|_| info!(?order, "obeyed")).map(|lines| json!(lines)).map_err(|failure| {
            let failure = format!("{failure:#}");
            error!(?order, failure, "not obeyed");
            failure
        })
    }

    fn who(&self) -> Vec<Presence> {
        let presence = |card: &Card| Presence {
            session: card.session,
            name: card.full_name(),
            student: card.student().map(|student| student.id.clone()),
            game: card.game.to_string(),
            idle: card.last_heard.elapsed(),
        };
        self.host
            .hall
            .seats()
            .iter()
            .map(|seat| seat.read(presence))
            .sorted_by_key(|it| it.session)
            .collect()
    }

    fn announce(&self, text: &str) -> anyhow::Result<Vec<String>> {
        let text = printable(&text.split_whitespace().join(" "));
        ensure!(
            (1..=MAX_LINE).contains(&text.len()),
            "an announcement has from 1 to {MAX_LINE} bytes"
        );
        let (notice, seats) = (
            Arc::new(Reply::Notice(format!("From the instructor: {text}"))),
            self.host.hall.seats(),
        );
        seats.iter().for_each(|seat| seat.post(Mail::Say(Arc::clone(&notice))));
        Ok(vec![format!("Told {}.", counted(seats.len(), "player"))])
    }

    async fn kick(&self, who: &str) -> anyhow::Result<Vec<String>> {
        let seats = self.host.hall.seats();
        let find = |is_them: &dyn Fn(&Card) -> bool| seats.iter().find(|seat| seat.read(is_them));
        let seat = find(&|card| card.session.to_string() == who)
            .or_else(|| {
                find(&|card| {
                    card.student().is_some_and(|student| student.id.eq_ignore_ascii_case(who))
                })
            })
            .or_else(|| find(&|card| card.full_name() == who || card.name() == who));
        let Some(seat) = seat else {
            bail!(
                "no one here has the session id, student id or name {who:?}; gridhall who lists them"
            )
        };
        seat.dismiss(Ending::Kicked);
        seat.vacated().await;
        Ok(vec![format!("Ended session {}, of {}.", seat.session(), seat.read(Card::full_name))])
    }

    async fn reload(&self) -> anyhow::Result<Vec<String>> {
        self.refresh_roster().await?;
        let (_turn, reread) = (self.changing_class.lock().await, Arc::clone(&self.reread));
        let (config, syllabus) = spawn_blocking(move || reread()).await??;
        let warnings = self.open_class(syllabus, Occasion::NewSettings).await?;
        self.host.replace_limits(Limits::of(&config));
        let old = self.config.send_replace(config);
        let fixed = |config: &Config| (config.listen, config.data.clone(), config.log_format);
        let restart = (fixed(&old) != fixed(&self.config.borrow()))
            .then(|| "listen, data and log_format change only at a restart".into());
        let is_guest = |card: &Card| card.student().is_none() && !card.game.is_empty();
        let guests = self.host.hall.seats().iter().filter(|seat| seat.read(is_guest)).count();
        let stay = (self.config.borrow().require_login && guests > 0)
            .then(|| format!("a reload drops no one, so {} can play on without a login; gridhall kick ends a session", counted(guests, "guest")));
        let done = format!(
            "Reloaded, with {}.",
            counted(self.host.class().assignments.len(), "assignment")
        );
        Ok([done]
            .into_iter()
            .chain(
                warnings.into_iter().chain(restart).chain(stay).map(|it| format!("Warning: {it}.")),
            )
            .collect())
    }

    async fn refresh(&self) -> anyhow::Result<Vec<String>> {
        self.refresh_roster().await?;
        if !self.is_class_stale.load(Relaxed) {
            return Ok(Vec::new());
        }
        let _turn = self.changing_class.lock().await;
        self.open_class(self.host.class().syllabus.clone(), Occasion::InPassing).await
    }

    /// Puts the journal's roster in force.
    async fn refresh_roster(&self) -> anyhow::Result<()> {
        let (_turn, journal) = (self.changing_roster.lock().await, self.host.journal.clone());
        let old = self.host.roster();
        let read = move || {
            let roster = Directory::read(&journal.reader()?)?;
            anyhow::Ok((!roster.opens_class_like(&old), roster))
        };
        let (has_changed, roster) = spawn_blocking(read).await??;
        self.host.replace_roster(roster);
        self.is_class_stale.fetch_or(has_changed, Relaxed);
        Ok(())
    }

    /// Puts a class in force, and gives its warnings.
    async fn open_class(
        &self,
        syllabus: Syllabus,
        occasion: Occasion,
    ) -> anyhow::Result<Vec<String>> {
        let folder = self.host.journal.folder().clone();
        let was_stale = self.is_class_stale.swap(false, Relaxed);
        let class = spawn_blocking(move || Class::open(syllabus, &folder, occasion)).await?;
        let class = class.inspect_err(|_| _ = self.is_class_stale.fetch_or(was_stale, Relaxed))?;
        let warnings = class.warnings.clone();
        warnings.iter().for_each(|warning| warn!(warning));
        self.host.replace_class(class);
        Ok(warnings)
    }
}
