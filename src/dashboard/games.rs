//! Games as staff look into them: one player's, a race's winner's, or a class's commonest mistake.

use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::Dashboard;
use crate::course::{Assignment, Power, Staff, StaffAction, Student, StudentWork, Target};
use crate::dialogue::{HelpRules, HelpSubject};
use crate::records::journal::Reader;
use crate::records::replay::{Review, Slideshow, Timeline, write_page};
use crate::rules::game::JobContext;
use crate::session::Services;
use crate::session::race::{Phase, RaceState};
use crate::state::{AssignmentName, Bookmark, BoxError, Record, SessionId};

/// The most events in a game that is shown, which is as many as its player can look back at.
const MOST_EVENTS: usize = 5_000;

/// A game that staff ask to see.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WhichGame {
    /// The one that a player who is connected has in hand.
    InHand(SessionId),
    /// The one that counts for a student's grade.
    Graded { student: String, assignment: String },
    /// That of the latest race's winner, once the race is over.
    RaceWinner,
}

/// A game that staff may see.
struct Found {
    /// What to call its player.
    player: String,
    student: Option<Student>,
    place: Place,
}

enum Place {
    InHand(SessionId),
    Graded(Box<Student>, Box<Assignment>),
    At(Bookmark),
}

impl Dashboard {
    /// A game as a [`Slideshow`], with its verdicts.
    pub(crate) async fn slideshow(
        &self,
        which: &WhichGame,
        staff: &Staff,
        services: &Services,
    ) -> Result<Box<RawValue>, BoxError> {
        self.with_record(which, staff, services, |record, _, context| {
            let mut timeline = Timeline::new(&record.header);
            timeline.extend(record.events)?;
            Ok(to_raw_value(&Slideshow::of(&timeline, &Review::of(&timeline, context)))?)
        })
        .await
    }

    /// The same as the page that `gridhall export` makes.
    pub(crate) async fn replay_page(
        &self,
        which: &WhichGame,
        staff: &Staff,
        services: &Services,
    ) -> Result<Vec<u8>, BoxError> {
        self.with_record(which, staff, services, |record, player, context| {
            let mut page = Vec::new();
            write_page(record, Some(player), &TimeZone::system(), context, &mut page)?;
            Ok(page)
        })
        .await
    }

    /// The commonest mistake at an assignment, for the projector.
    pub(crate) async fn commonest_mistake(
        &self,
        name: &AssignmentName,
        section: Option<String>,
        staff: &Staff,
        services: &Services,
    ) -> Result<Box<RawValue>, BoxError> {
        let dealt =
            Arc::clone(services.course().assignment(name).ok_or("there is no such assignment")?);
        let (journal, roster, staff) = (services.journal.clone(), services.roster(), staff.clone());
        let rules = services.help_rules(Timestamp::now());
        let mut survey = Arc::clone(&self.survey).lock_owned().await;
        self.solve(move |context| {
            let assignment = &dealt.assignment;
            let students = staff.students(roster.students());
            let students =
                students.filter(|it| section.as_ref().is_none_or(|name| it.sections.has(name)));
            let puzzle = HelpSubject::practice(&assignment.game, dealt.board().into(), false);
            let subject = HelpSubject { assignment: Some(assignment.name.clone()), ..puzzle };
            let may_be_helped = rules.permit_for_all(&subject);
            let mistake = survey.commonest(
                assignment,
                &students.collect_vec(),
                may_be_helped,
                &journal.reader()?,
                context,
            )?;
            Ok(to_raw_value(&mistake)?)
        })
        .await
    }

    /// Checks that `staff` may see a game, records that they have, and lends its record to `work`
    /// with its player's name.
    async fn with_record<T: Send + 'static>(
        &self,
        which: &WhichGame,
        staff: &Staff,
        services: &Services,
        work: impl FnOnce(Record<'_>, String, &dyn JobContext) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        let Found { player, student, place } = Found::of(which, staff, services)?;
        let look = StaffAction::by(staff, student.as_ref(), place.in_words(), Timestamp::now());
        let words = look.action.clone();
        if !self.read(services, move |reader| Ok(look.is_repeat(reader)?)).await? {
            self.record(services, staff, student.as_ref(), words).await;
        }
        let journal = services.journal.clone();
        self.solve(move |context| {
            let reader = journal.reader()?;
            let record =
                reader.game_record(place.bookmark(&reader)?.ok_or("there is no game to show")?)?;
            if record.header.events > Some(MOST_EVENTS) {
                return Err(format!(
                    "that game has over {MOST_EVENTS} events; gridhall replay shows it"
                )
                .into());
            }
            work(record, player, context)
        })
        .await
    }
}

impl Found {
    fn of(which: &WhichGame, staff: &Staff, services: &Services) -> Result<Self, BoxError> {
        let roster = services.roster();
        Ok(match which {
            &WhichGame::InHand(session) => {
                let presence = services.hall.seat(session).map(|seat| seat.read(Clone::clone));
                staff.check(
                    Power::Watch,
                    presence.as_ref().map_or(Target::Guest, |it| it.target(&roster)),
                )?;
                let presence = presence.ok_or("that player has left")?;
                let student = presence.student().map(|student| Student::clone(student));
                Self { player: presence.full_name(), student, place: Place::InHand(session) }
            }
            WhichGame::Graded { student, assignment } => {
                let student = staff.student(Power::Watch, &roster, student)?.clone();
                let assignment = services.course().assignment_called(assignment)?.clone();
                let place = Place::Graded(student.clone().into(), assignment.into());
                Self { player: student.full_name().into(), student: Some(student), place }
            }
            WhichGame::RaceWinner => {
                let race = services.race().filter(|race| race.phase() == Phase::Over);
                let winner = race.and_then(|race| race.read(RaceState::winner));
                let (number, finish) = winner.ok_or("no race has ended with a winner")?;
                Self {
                    player: format!("Racer {number}"),
                    student: None,
                    place: Place::At(finish.game),
                }
            }
        })
    }
}

impl Place {
    fn in_words(&self) -> String {
        match self {
            Self::InHand(session) => format!("watched session {session}"),
            Self::Graded(_, assignment) => format!("replayed the game for {}", assignment.name),
            Self::At(game) => format!("replayed a race's winner, in session {}", game.session),
        }
    }

    fn bookmark(&self, reader: &Reader) -> Result<Option<Bookmark>, BoxError> {
        Ok(match self {
            &Self::InHand(session) => reader.find(session)?.game(),
            Self::Graded(student, assignment) => {
                StudentWork::read(reader, student)?.game(assignment)?
            }
            &Self::At(game) => Some(game),
        })
    }
}
