//! The client that a student runs. It takes a series' questions to their program and its answers
//! to the server, in `json` mode. The server alone marks them and keeps the time.

mod address;
mod alignment;
mod answers;
mod command;
mod exchange;
mod program;
mod server;
mod ssh;
mod stop;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::Stream;
use tokio::time::Instant;

pub(crate) use address::Address;
pub(crate) use program::CODE_VARIABLE;

use answers::Answers;
use exchange::Exchange;
use program::Program;
use server::{Reply, Server};
use stop::Stop;

use crate::dialogue::{AttemptView, ErrorCode, attempt_title};
use crate::text::counted;

/// How long a program may print nothing, in a series that has no time limit.
const USUAL_WAIT: Duration = Duration::from_secs(30);

const HOW_TO_GO_ON: &str =
    "what was answered counts, and the same command goes on with the rest while there is time";

/// The student at the terminal.
pub(crate) trait User {
    /// Their id and their login code.
    fn credentials(&self) -> Result<(String, String)>;

    /// Whether to trust a server that has not been seen before.
    fn trusts(&self, server: &Address, fingerprint: &str) -> Result<bool>;

    fn tell(&self, words: &str);

    /// Shows how far an attempt has come, with so many answers that are `unsent`.
    fn show_progress(&self, attempt: &AttemptView, unsent: usize);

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
        let login = self.log_in(&mut server, &greeting, user).await?;
        let is_precious =
            !self.is_practice && login.is_none_or(|it| !it.has_plenty_of_attempts(&self.series));
        if is_precious && let Some(stop) = program.false_start().await {
            server.quit().await;
            let errors = program.errors().await.map_or_default(|errors| format!("\n{errors}"));
            bail!(
                "your program {} before it was asked anything, so no attempt was spent{errors}",
                stop.in_words()
            );
        }

        let verb = if self.is_practice { "practice" } else { "attempt" };
        let opening = server.ask(&format!("{verb} {}", self.series), user).await?.accepted()?;
        let (game, attempt) = opening.attempt()?;
        user.tell(&heading(attempt));
        let questions = opening.questions();
        program.give(&questions);
        let mut answers = Answers::new(game, attempt, &questions)?;

        let exchange = Exchange {
            attempt: attempt.clone(),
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
            answers.out_of_step(),
            (attempt.answered < attempt.count).then(|| stop.explain(attempt)),
            Some(last.text.trim_end().into()),
            self.is_practice.then_some(practice),
        ];
        Ok(paragraphs.into_iter().flatten().collect())
    }

    /// Logs in if need be, and gives the reply to that.
    async fn log_in(
        &self,
        server: &mut Server,
        greeting: &Reply,
        user: &impl User,
    ) -> Result<Option<Reply>> {
        let is_needed = !self.is_practice || greeting.is_at_login();
        if !is_needed && !self.has_id {
            return Ok(None);
        }
        // No code is sent until the server has shown that it takes one on this connection.
        let asked = server.ask("assignments", user).await?;
        match asked.error {
            Some(ErrorCode::LoginRequired) => {
                let (id, code) = user.credentials()?;
                server.ask(&format!("login {id} {code}"), user).await?.accepted().map(Some)
            }
            _ if !is_needed => Ok(None),
            _ if asked.text.contains("ssh") => {
                bail!("{}\nGive --server ssh://HOST:PORT.", asked.text)
            }
            _ => bail!("{} --practice needs no login.", asked.text),
        }
    }
}

/// `solver, attempt 2: 200 questions, in 60 seconds.`
fn heading(attempt: &AttemptView) -> String {
    let AttemptView { series, number, count, answered, seconds, .. } = attempt;
    let title = attempt_title(series, *number);
    let time = seconds.map_or_default(|it| format!(", in {}", counted(it as usize, "second")));
    let earlier = match answered {
        0 => String::new(),
        _ => format!(" It was begun earlier, and goes on from question {}.", answered + 1),
    };
    format!("{title}: {}{time}.{earlier}", counted(*count, "question"))
}
