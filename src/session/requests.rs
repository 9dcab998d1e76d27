//! Takes each [`Request`] to its service, and does the waiting that the service cannot.
//!
//! The clock is read here, and each service is told the time.

use std::sync::Arc;

use jiff::Timestamp;
use tokio::time::Instant;
use tracing::error;

use super::budget::AccountId;
use super::client::{Client, NoResult};
use super::race::Phase;
use super::services::coursework::Opening;
use super::services::history::{self, PlayerGames};
use super::services::login::{self, StillToTell};
use super::services::presence::{self, Watching};
use super::services::resume::{self, WayToGame};
use super::services::saved::PreviousGame;
use super::services::series::{self, Wish};
use super::services::{Login, coursework, daily, hand, names, racing, scores, share};
use super::throttle::Cost;
use super::{Connection, Decision};
use crate::course::{Agenda, Student};
use crate::dialogue::{
    Credentials, Dialogue, ErrorCode, HelpSubject, List, LoginPrompt, LookBack, Message, Request,
    Secret,
};
use crate::records::journal::Reader;
use crate::rules::game::{Job, JobContext};
use crate::state::{AssignmentName, BoxError, Ending, GameState, SessionId};

type Answered = Result<Decision, NoResult>;

/// Works out what a request comes to.
pub(super) async fn answer(
    request: Request,
    client: &mut Client<'_, impl Connection>,
    dialogue: &mut Dialogue,
    watching: &mut Watching,
) -> Result<Decision, Ending> {
    let seat = &client.seat;
    or_apology(match request {
        Request::Deal(job) => client.solve(job).await.map(Decision::from),
        Request::Solver(request) => {
            let rules = client.services.help_rules(Timestamp::now());
            let job = Job::new(move |context| request.answer(&rules, context));
            client.solve(job).await.map(Decision::from)
        }
        Request::LookBack(request) => look_back(request, client, dialogue).await,
        Request::Login(credentials) => log_in(credentials, client, dialogue).await,
        Request::ResumeSession(code) => resume_by_code(code, client).await,
        Request::ResumeGame(number) => resume_game(number, client, dialogue).await,
        Request::Daily(kind) => {
            let today = client.services.course().day(Timestamp::now());
            let opened = with_games(client, move |games, reader, context| {
                daily::open(kind, today, games, reader, context)
            });
            opened.await.map(|opened| opened.unwrap_or_else(Decision::from))
        }
        Request::Share => {
            let long_way = share::long_way(dialogue.game());
            let shared =
                with_games(client, move |games, reader, _| share::share(&long_way, games, reader));
            shared.await.map(|(Ok(message) | Err(message))| message.into())
        }
        Request::PlayShared(code) => client.read(move |reader, _| share::play(code, reader)).await,
        Request::Assignments => list_assignments(client, dialogue).await,
        Request::Assignment(name) => open_assignment(&name, Wish::Look, client, dialogue).await,
        Request::Attempt(name) => open_assignment(&name, Wish::Another, client, dialogue).await,
        Request::Practice(name) => {
            let course = client.services.course();
            deal(series::practice(name.as_deref(), &course, Timestamp::now()), client).await
        }
        Request::Scores(wanted) => {
            let in_hand = scores::board_name(dialogue.game(), dialogue.policy());
            let course = client.services.course();
            let today = course.day(Timestamp::now());
            let query = scores::Query { wanted, in_hand, is_guest: client.is_guest(), today };
            let list = client.read(move |reader, _| Ok(query.list(&course, reader)?)).await;
            list.map(|list| Message::list(List::Scores(list)).into())
        }
        Request::Name(name) => Ok(names::name(name.as_deref(), seat, &client.services.roster())),
        Request::Who(wanted) => {
            Ok(Message::list(List::Players(presence::who(wanted.as_deref(), seat))).into())
        }
        Request::Watch(wanted) => Ok(Decision::Say(match watching.begin(&wanted, seat) {
            Ok(name) => dialogue.begin_watching(&name),
            Err(refusal) => refusal,
        })),
        Request::Hand(_) if client.is_local => Ok(hand::unseen().into()),
        Request::Hand(wish) => {
            let message = hand::set(wish, seat, Timestamp::now());
            client.send_identity();
            Ok(message.into())
        }
        Request::Race(is_joining) => join_race(is_joining, client).await,
        Request::Private(is_on) => {
            let message = presence::set_private(is_on, seat);
            client.send_identity();
            Ok(message.into())
        }
    })
}

/// Logs in a student whose code was checked in the lobby.
pub(super) async fn enter_from_lobby(
    login: Login,
    client: &mut Client<'_, impl Connection>,
    dialogue: &Dialogue,
) -> Result<Decision, Ending> {
    let to_tell =
        StillToTell { ungreeted: Some(client.seat.session()), ..StillToTell::of(dialogue) };
    or_apology(take_over_as(login, to_tell, client).await)
}

/// What to say of a win or an attempt's end that has just been stored, if `game` is a student's for
/// an assignment. It has yet to be applied there.
pub(super) async fn credit(
    game: &GameState,
    client: &mut Client<'_, impl Connection>,
) -> Result<Option<String>, Ending> {
    let (Some(name), Some(student)) = (game.assignment().cloned(), client.student()) else {
        return Ok(None);
    };
    if game.tally().is_won() {
        return Ok(Some(coursework::already_won(&name)));
    }
    match with_agenda(student, client, move |agenda, _| Ok(agenda.after_win(&name)?)).await {
        Ok(words) => Ok(Some(words)),
        Err(NoResult::Failed(_)) => Ok(Some("Recorded. Type assignments for your points.".into())),
        Err(NoResult::Ended(ending)) => Err(ending),
    }
}

/// A job that fails costs its player one answer, and not their session.
fn or_apology(answered: Answered) -> Result<Decision, Ending> {
    match answered {
        Ok(decision) => Ok(decision),
        Err(NoResult::Ended(ending)) => Err(ending),
        Err(NoResult::Failed(failure)) => Ok(apology(&failure).into()),
    }
}

/// Logs why a job failed, and gives what its player is told.
pub(super) fn apology(failure: &BoxError) -> Message {
    error!(%failure, "no answer");
    Message::error(
        ErrorCode::Failed,
        "Sorry, gridhall could not work that out. Your game is as it was.",
    )
}

async fn log_in(
    credentials: Credentials,
    client: &mut Client<'_, impl Connection>,
    dialogue: &Dialogue,
) -> Answered {
    if let Some(student) = client.student() {
        return Ok(login::already_logged_in(&student).into());
    }
    let services = client.services;
    let asked = Instant::now();
    let checked = client.wait(services.check_code(credentials)).await?;
    let Some(login) = checked.map_err(NoResult::Failed)? else {
        client.pay_for_wrong_code(asked).await?;
        return Ok(LoginPrompt::wrong_code().into());
    };
    let account = services.accounts.get(AccountId::Student(login.student.id.clone()));
    client.throttle.begin_login(account, &services.limits(), Instant::now());
    take_over_as(login, StillToTell::of(dialogue), client).await
}

/// Ends a student's earlier session, and proposes to log them in to this one with its game.
async fn take_over_as(
    Login { student, is_return }: Login,
    to_tell: StillToTell,
    client: &mut Client<'_, impl Connection>,
) -> Answered {
    client.wait_to_afford(Cost::Login).await?;
    let previous = match student.session {
        Some(earlier) => take_game_from(earlier, client).await?,
        None => PreviousGame::Nothing,
    };
    let student = Arc::new(student);
    with_agenda(student, client, move |agenda, _| {
        Ok(login::log_in(agenda, previous, to_tell, is_return)?)
    })
    .await
}

async fn resume_by_code(
    Secret(code): Secret,
    client: &mut Client<'_, impl Connection>,
) -> Answered {
    let Some(first) = client.services.course().resume_signer.session(&code) else {
        client.pay_for_wrong_code(Instant::now()).await?;
        return Ok(resume::wrong_code().into());
    };
    let own = client.seat.session();
    Ok(match client.read(move |reader, _| Ok(resume::holder(first, own, reader)?)).await? {
        Ok(earlier) => {
            let game = take_game_from(earlier.id, client).await?;
            resume::take_over(earlier, game, &client.seat)
        }
        Err(refusal) => refusal.into(),
    })
}

async fn resume_game(
    number: Option<usize>,
    client: &mut Client<'_, impl Connection>,
    dialogue: &Dialogue,
) -> Answered {
    let way = with_games(client, move |games, reader, context| {
        resume::go_back(number, games, reader, context)
    });
    match way.await? {
        Ok(WayToGame::Decided(decision)) => Ok(decision),
        Ok(WayToGame::Assignment(name)) => {
            open_assignment(name.as_str(), Wish::Look, client, dialogue).await
        }
        Err(message) => Ok(message.into()),
    }
}

/// Ends the `earlier` session if it is here, and only then reads the game that it has left.
async fn take_game_from(
    earlier: SessionId,
    client: &mut Client<'_, impl Connection>,
) -> Result<PreviousGame, NoResult> {
    if let Some(seat) = client.services.hall.seat(earlier) {
        seat.dismiss(Ending::Superseded);
        client.wait(seat.vacated()).await?;
    }
    let journal = client.services.journal.clone();
    client.read(move |reader, context| PreviousGame::read(earlier, &journal, reader, context)).await
}

async fn join_race(is_joining: bool, client: &mut Client<'_, impl Connection>) -> Answered {
    let seat = Arc::clone(&client.seat);
    match client.services.race() {
        Some(race) if race.phase() == Phase::Running && is_joining && race.is_for(&seat) => {
            let joined = with_games(client, move |games, reader, context| {
                racing::join_late(&race, &seat, games, reader, context)
            });
            joined.await.map(|joined| joined.unwrap_or_else(Decision::from))
        }
        race => {
            let message = racing::wait_for(race.as_deref(), is_joining, &seat);
            client.send_identity();
            Ok(message.into())
        }
    }
}

async fn list_assignments(
    client: &mut Client<'_, impl Connection>,
    dialogue: &Dialogue,
) -> Answered {
    let Some(student) = client.student() else {
        return Ok(coursework::students_only(dialogue.policy().logins).into());
    };
    let list = with_agenda(student, client, |agenda, _| Ok(agenda.all()?)).await?;
    Ok(Message::list(List::Assignments(list)).into())
}

async fn open_assignment(
    name: &str,
    wish: Wish,
    client: &mut Client<'_, impl Connection>,
    dialogue: &Dialogue,
) -> Answered {
    let Some(student) = client.student() else {
        return Ok(coursework::students_only(dialogue.policy().logins).into());
    };
    let name = AssignmentName::new(name);
    let in_hand = dialogue.game().outline();
    let opening = with_agenda(student, client, move |agenda, context| {
        coursework::open(&name, wish, &in_hand, agenda, context)
    });
    deal(opening.await?, client).await
}

async fn deal(opening: Opening, client: &mut Client<'_, impl Connection>) -> Answered {
    match opening {
        Opening::Decided(decision) => Ok(decision),
        Opening::Deal(job) => client.deal(job).await,
    }
}

async fn look_back(
    request: LookBack,
    client: &mut Client<'_, impl Connection>,
    dialogue: &Dialogue,
) -> Answered {
    let in_hand = HelpSubject::from(dialogue.game());
    let rules = client.services.help_rules(Timestamp::now());
    let answer = with_games(client, move |games, reader, context| {
        history::look_back(request, games, reader, &in_hand, &rules, context)
    });
    Ok(answer.await?.unwrap_or_else(Decision::from))
}

/// Does `work` with the player's own games, or else gives what to tell them. Both may be slow, so
/// this waits among the solvers' jobs, where no login waits behind it.
async fn with_games<T: Send + 'static>(
    client: &mut Client<'_, impl Connection>,
    work: impl FnOnce(&PlayerGames, &Reader, &dyn JobContext) -> Result<T, BoxError> + Send + 'static,
) -> Result<Result<T, Message>, NoResult> {
    let journal = client.services.journal.clone();
    let session = client.seat.session();
    let job = Job::new(move |context| -> Result<_, BoxError> {
        let reader = journal.reader()?;
        match PlayerGames::read(session, &reader)? {
            Ok(games) => work(&games, &reader, context).map(Ok),
            Err(message) => Ok(Err(message)),
        }
    });
    client.solve(job).await?.map_err(NoResult::Failed)
}

/// Does `work` where the journal can be read, with a student's view of the course as of then.
async fn with_agenda<T: Send + 'static>(
    student: Arc<Student>,
    client: &mut Client<'_, impl Connection>,
    work: impl FnOnce(Agenda<'_>, &dyn JobContext) -> Result<T, BoxError> + Send + 'static,
) -> Result<T, NoResult> {
    let course = client.services.course();
    let roster = client.services.roster();
    client
        .read(move |reader, context| {
            let student = roster.with_present_sections(&student);
            let agenda =
                Agenda { course: &course, student: &student, reader, now: Timestamp::now() };
            work(agenda, context)
        })
        .await
}
