//! The part of an attempt in which answers go one way, and marks the other.

use std::pin::pin;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::StreamExt;
use tokio::time::{Instant, sleep_until};

use super::User;
use super::answers::{Answers, Numbered, OutOfStep};
use super::program::Program;
use super::server::{Reply, Server};
use super::stop::Stop;
use crate::dialogue::AttemptView;

/// How long before the time is up any answers that are being held back are sent.
const LAST_CALL: Duration = Duration::from_millis(250);

/// How long a program whose last answer is wrong is watched for one too many.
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
                    let sure = line.map(|line| self.answers.take(&line));
                    sure.and_then(|sure| self.pass_on(sure)).err()
                }
                () = sleep_until(time), if limit.is_some() => Some(overdue),
                _ = interruptions.next() => {
                    ensure!(is_running, "stopped before the server had answered");
                    Some(Stop::Interrupted)
                }
            };
            stopped = stopped.or(stop.map(|stop| self.finish(stop)));
        }
    }

    /// When the program is next to be stopped, and why.
    fn limit(&self, last_heard: Instant) -> Option<(Instant, Stop)> {
        let early = if self.answers.held() > 0 { LAST_CALL } else { Duration::ZERO };
        let time_up = self.time_up.map(|time| (time - early, Stop::OutOfTime));
        let wait = if self.answers.is_full() { Some(LAST_LOOK) } else { self.wait };
        let silence = wait.map(|wait| (last_heard + wait, Stop::Silent(wait)));
        time_up.into_iter().chain(silence).min_by_key(|&(time, _)| time)
    }

    /// Sends the answers that are sure, even if they are the last that can be.
    fn pass_on(&self, sure: Result<Numbered, OutOfStep>) -> Result<(), Stop> {
        let (Ok(answers) | Err(OutOfStep(answers))) = &sure;
        for (number, text) in answers {
            // With its question's number, an answer can never be taken for another's.
            self.server.send(&format!("answer #{number} {text}"));
        }
        sure.map(drop).or(Err(Stop::OutOfStep))
    }

    /// Stops the program and ends the attempt. It gives the truest reason for that.
    fn finish(&mut self, stop: Stop) -> Stop {
        self.program.kill();
        let rest = self.answers.take_the_rest(stop.is_normal_end());
        let stop = self.pass_on(rest).err().unwrap_or(stop);
        if !self.answers.is_complete() {
            self.server.send("finish");
        }
        stop
    }
}
