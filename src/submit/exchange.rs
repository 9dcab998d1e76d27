//! The part of an attempt in which answers go one way, and marks the other.

use std::pin::pin;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::StreamExt;
use tokio::time::{Instant, sleep_until};

use super::User;
use super::answers::{Answers, Numbered};
use super::program::Program;
use super::server::{Reply, Server};
use super::stop::Stop;
use crate::dialogue::AttemptView;

/// How long before the time is up any answers that are being held back are sent, and how much
/// longer for each. The server stores them one at a time.
const LAST_CALL: Duration = Duration::from_millis(250);
const FOR_EACH_ANSWER: Duration = Duration::from_millis(5);

/// How long a program is watched for answers too many, if its last ones are held back.
const LAST_LOOK: Duration = Duration::from_secs(1);

pub(super) struct Exchange<'a> {
    pub server: &'a mut Server,
    pub program: &'a mut Program,
    pub answers: &'a mut Answers,
    /// How the attempt stands, by the server's latest reply.
    pub attempt: AttemptView,
    /// When its time is up at the latest.
    pub time_up: Option<Instant>,
    /// How long the program may print nothing.
    pub wait: Option<Duration>,
}

impl Exchange<'_> {
    /// Gives the reply that ends the attempt, and why the program stopped if it did so first.
    pub(super) async fn run(mut self, user: &impl User) -> Result<(Reply, Option<Stop>)> {
        let mut interruptions = pin!(user.interruptions()?);
        let mut last_heard = Instant::now();
        let mut stopped = None;
        loop {
            user.show_progress(&self.attempt, self.answers.held());
            let is_running = stopped.is_none() && !self.answers.is_complete();
            let limit = self.limit(last_heard).filter(|_| is_running);
            let (time, overdue) = limit.unwrap_or((last_heard, Stop::OutOfTime));
            let stop = tokio::select! {
                reply = self.server.reply(user) => {
                    let reply = reply?.accepted()?;
                    self.attempt = reply.attempt()?.1.clone();
                    if self.attempt.question.is_none() {
                        return Ok((reply, stopped));
                    }
                    None
                }
                line = self.program.next_line(), if is_running => {
                    last_heard = Instant::now();
                    line.map_or_else(Some, |line| self.pass_on(&line))
                }
                () = sleep_until(time), if limit.is_some() => Some(overdue),
                _ = interruptions.next() => {
                    ensure!(is_running, "stopped before the server had answered");
                    Some(Stop::Interrupted)
                }
            };
            if let Some(stop) = stop {
                self.finish(stop);
                stopped = Some(stop);
            }
        }
    }

    /// When the program is next to be stopped, and why.
    fn limit(&self, last_heard: Instant) -> Option<(Instant, Stop)> {
        let early = match self.answers.held() {
            0 => Duration::ZERO,
            held => LAST_CALL + FOR_EACH_ANSWER * held as u32,
        };
        let time_up = self.time_up.map(|time| (time - early, Stop::OutOfTime));
        let wait = if self.answers.is_full() { Some(LAST_LOOK) } else { self.wait };
        let silence = wait.map(|wait| (last_heard + wait, Stop::Silent(wait)));
        time_up.into_iter().chain(silence).min_by_key(|&(time, _)| time)
    }

    /// Takes the program's next line, and says if that is reason to stop it.
    fn pass_on(&mut self, line: &str) -> Option<Stop> {
        let answers = self.answers.take(line);
        self.send(answers);
        self.answers.are_too_many().then_some(Stop::Flood)
    }

    /// Stops the program, and ends the attempt.
    fn finish(&mut self, stop: Stop) {
        self.program.kill();
        let rest = self.answers.take_the_rest(stop.is_normal_end());
        self.send(rest);
        if !self.answers.is_complete() {
            self.server.send("finish");
        }
    }

    /// With its question's number, an answer can never be taken for another's.
    fn send(&self, answers: Numbered) {
        for (number, text) in answers {
            self.server.send(&format!("answer #{number} {text}"));
        }
    }
}
