//! The client that a student runs. It takes a series' questions to their program and its answers
//! to the server, in `json` mode. The server alone marks them and keeps the time.

mod address;
mod answers;
mod program;
mod server;
mod ssh;

use std::ffi::OsString;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures::{Stream, StreamExt};
use tokio::time::{Instant, sleep_until};

pub(crate) use address::Address;
pub(crate) use program::CODE_VARIABLE;

use answers::Answers;
use program::{Program, Stop};
use server::{Reply, Server};

use crate::dialogue::{AttemptView, ErrorCode};
use crate::text::counted;

/// How long a program may print nothing, in a series that has no time limit.
const USUAL_WAIT: Duration = Duration::from_secs(30);

/// How long before the time is up any answers that are being held back are sent.
const LAST_CALL: Duration = Duration::from_millis(250);

const HOW_TO_GO_ON: &str =
    "what was answered counts, and the same command goes on with the rest while there is time";

/// The student at the terminal.
pub(crate) trait User {
    /// Their id and their login code.
    fn credentials(&self) -> Result<(String, String)>;

    /// Whether to trust a server that has not been seen before.
    fn trusts(&self, server: &Address, fingerprint: &str) -> Result<bool>;

    fn tell(&self, words: &str);

    fn show_progress(&self, attempt: &AttemptView);

    /// An item for each time that they ask to stop, from now on.
    fn interruptions(&self) -> Result<impl Stream<Item = ()>>;
}

/// One run of a program against a series.
pub(crate) struct Submission {
    pub series: String,
    pub server: Address,
    pub is_practice: bool,
    /// Log in even for practice.
    pub has_id: bool,
    /// How long the program may print nothing, if not the usual time.
    pub wait: Option<Duration>,
    /// The program and its arguments.
    pub command: Vec<OsString>,
}

impl Submission {
    /// Makes an attempt, and gives the paragraphs that say how it went.
    pub(crate) async fn run(&self, user: &impl User) -> Result<Vec<String>> {
        // It is started first, so that a mistyped command costs no attempt.
        let mut program = Program::start(&self.command)?;
        let (mut server, greeting) = Server::connect(&self.server, user).await?;
        self.log_in(&mut server, &greeting, user).await?;

        let verb = if self.is_practice { "practice" } else { "attempt" };
        let opening = server.ask(&format!("{verb} {}", self.series), user).await?.accepted()?;
        let (game, attempt) = opening.attempt()?;
        user.tell(&heading(attempt));
        user.show_progress(attempt);
        let questions = opening.questions();
        program.give(&questions);
        let mut answers = Answers::new(game, attempt, &questions)?;

        let exchange = Exchange {
            time_up: attempt.seconds.map(|it| Instant::now() + Duration::from_secs(it.into())),
            wait: self.wait.or(attempt.seconds.is_none().then_some(USUAL_WAIT)),
            server: &mut server,
            program: &mut program,
            answers: &mut answers,
        };
        let (last, stop) = exchange.run(user).await.context(HOW_TO_GO_ON)?;
        server.quit().await;

        let (_, attempt) = last.attempt()?;
        let stop = stop.unwrap_or(Stop::OutOfTime);
        let practice = format!("This was practice: {} of {} right.", attempt.right, attempt.count);
        let paragraphs = [
            program.errors().await,
            answers.passed_over(),
            (attempt.answered < attempt.count).then(|| stop.explain(attempt)),
            Some(last.text.trim_end().into()),
            self.is_practice.then_some(practice),
        ];
        Ok(paragraphs.into_iter().flatten().collect())
    }

    async fn log_in(&self, server: &mut Server, greeting: &Reply, user: &impl User) -> Result<()> {
        let is_needed = !self.is_practice || greeting.is_at_login();
        if !is_needed && !self.has_id {
            return Ok(());
        }
        // No code is sent until the server has shown that it takes one on this connection.
        let asked = server.ask("assignments", user).await?;
        match asked.error {
            Some(ErrorCode::LoginRequired) => {
                let (id, code) = user.credentials()?;
                server.ask(&format!("login {id} {code}"), user).await?.accepted().map(drop)
            }
            _ if is_needed => bail!("{} {}", asked.text, self.way_round()),
            _ => Ok(()),
        }
    }

    fn way_round(&self) -> &'static str {
        if self.server.is_ssh {
            "--practice needs no login."
        } else {
            "--server ssh://HOST:PORT is encrypted, and --practice needs no login."
        }
    }
}

/// The part of an attempt in which answers go one way and marks the other.
struct Exchange<'a> {
    server: &'a mut Server,
    program: &'a mut Program,
    answers: &'a mut Answers,
    time_up: Option<Instant>,
    wait: Option<Duration>,
}

impl Exchange<'_> {
    /// Gives the reply that ends the attempt, and why the program stopped if it did so first.
    async fn run(self, user: &impl User) -> Result<(Reply, Option<Stop>)> {
        let Self { server, program, answers, time_up, wait } = self;
        let mut interruptions = pin!(user.interruptions()?);
        let mut last_heard = Instant::now();
        let mut stopped = None;
        loop {
            let early = if answers.is_holding() { LAST_CALL } else { Duration::ZERO };
            let time_up = time_up.map(|time| (time - early, Stop::OutOfTime));
            let silence = wait.map(|wait| (last_heard + wait, Stop::Silent(wait)));
            let limit = time_up.into_iter().chain(silence).min_by_key(|&(time, _)| time);
            let is_running = stopped.is_none() && !answers.is_complete();
            let stop = tokio::select! {
                reply = server.reply(user) => {
                    let reply = reply?.accepted()?;
                    let (_, attempt) = reply.attempt()?;
                    user.show_progress(attempt);
                    if attempt.question.is_none() {
                        return Ok((reply, stopped));
                    }
                    continue;
                }
                line = program.next_line(), if is_running => match line {
                    Ok(line) => {
                        last_heard = Instant::now();
                        server.send_answers(answers.take(&line));
                        continue;
                    }
                    Err(stop) => stop,
                },
                () = sleep_until(limit.map_or(last_heard, |(time, _)| time)),
                    if is_running && limit.is_some() => limit.map_or(Stop::OutOfTime, |it| it.1),
                _ = interruptions.next() => {
                    ensure!(is_running, "stopped before the server had answered");
                    Stop::Interrupted
                }
            };
            program.kill();
            stopped = Some(stop);
            server.send_answers(answers.take_the_rest());
            if !answers.is_complete() {
                server.send("finish");
            }
        }
    }
}

/// `solver, attempt 2: 200 questions, with 60 seconds for them all.`
fn heading(attempt: &AttemptView) -> String {
    let AttemptView { series, number, count, answered, seconds, .. } = attempt;
    let which = number.map_or("practice".into(), |number| format!("attempt {number}"));
    let time = seconds.map_or_default(|it| format!(", in {}", counted(it as usize, "second")));
    let earlier = match answered {
        0 => String::new(),
        _ => format!(" It was begun earlier, and goes on from question {}.", answered + 1),
    };
    format!("{series}, {which}: {}{time}.{earlier}", counted(*count, "question"))
}
