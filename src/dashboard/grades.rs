//! The gradebook, live. A cell is worked out again only once a commit or a command may have changed it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use jiff::Timestamp;
use serde::Serialize;
use tokio::time::{Instant, sleep};
use tracing::error;

use super::Dashboard;
use crate::course::{Assignment, Course, Depth, GradebookEntry, MarkCell, Student, StudentWork};
use crate::records::journal::{self, Reader};
use crate::session::Services;
use crate::state::{AssignmentName, BoxError, EventId, StudentId};
use crate::text::day_and_time;

/// How many students are graded before the page is sent them.
const AT_ONCE: usize = 100;

/// After each pass it rests for so many times as long as that took, within these bounds.
const REST: u32 = 20;
const SHORTEST_REST: Duration = Duration::from_millis(400);
const LONGEST_REST: Duration = Duration::from_secs(4);

pub(super) type Grades = HashMap<StudentId, Arc<GradeRow>>;

/// One student's cells, by the names of the assignments that are set for them.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct GradeRow(BTreeMap<String, GradeCell>);

#[derive(Clone, PartialEq, Serialize)]
struct GradeCell {
    #[serde(flatten)]
    mark: MarkCell,
    /// How near their game came to a win. Without one there is no replay.
    progress: Option<String>,
    is_won: bool,
    why: Option<String>,
    /// Their own, with any extension.
    due: Option<String>,
    has_extension: bool,
}

/// What every cell was last worked out from.
struct Basis {
    course: Arc<Course>,
    /// When an assignment next opens for anyone, which changes its cells.
    until: Option<Timestamp>,
    newest_event: EventId,
}

/// A student, and the assignments to grade them for. With none named, that is all.
type Stale = (Student, Vec<AssignmentName>);

impl Dashboard {
    pub(super) async fn keep_grades(&self, services: &Services) {
        let mut basis = None;
        loop {
            self.until_followed(&self.grades).await;
            let began = Instant::now();
            let updated = self.update_grades(basis, services).await;
            basis = updated
                .inspect_err(|failure| error!(%failure, "cannot grade for the dashboard"))
                .ok();
            // A feed that has only begun to follow is waiting for this.
            self.grades.send_modify(|_| {});
            let rest = if basis.is_some() { began.elapsed() * REST } else { LONGEST_REST };
            sleep(rest.clamp(SHORTEST_REST, LONGEST_REST)).await;
        }
    }

    /// Grades again what may have changed since `basis`, or everything if that no longer holds.
    async fn update_grades(
        &self,
        basis: Option<Basis>,
        services: &Services,
    ) -> Result<Basis, BoxError> {
        let (course, roster, now) = (services.course(), services.roster(), Timestamp::now());
        let seen = basis.filter(|it| it.holds(&course, now)).map(|it| it.newest_event);
        // `gridhall play` is another process, so only the journal tells what it has changed.
        let look = move |reader: &Reader| Ok(reader.students_at_terminals(seen)?);
        let (at_terminals, newest_event) = self.read(services, look).await?;
        let mut changed = services.changed_work.take();
        changed.extend(at_terminals.into_iter().map(|id| (id, Vec::new())));
        let stale: Vec<Stale> = match seen {
            Some(_) => changed
                .into_iter()
                .filter_map(|(id, names)| Some((roster.student(id.as_str())?.clone(), names)))
                .collect(),
            None => roster.students().iter().map(|student| (student.clone(), Vec::new())).collect(),
        };
        for some in stale.chunks(AT_ONCE) {
            self.regrade(some.to_vec(), Arc::clone(&course), services).await?;
        }
        Ok(Basis::new(course, now, newest_event))
    }

    async fn regrade(
        &self,
        stale: Vec<Stale>,
        course: Arc<Course>,
        services: &Services,
    ) -> Result<(), BoxError> {
        let journal = services.journal.clone();
        let mut grades = Arc::clone(&self.grades.borrow());
        let regraded = self.solve(move |context| {
            let (reader, rows) = (journal.reader()?, Arc::make_mut(&mut grades));
            for (student, names) in stale.iter().take_while(|_| context.should_continue()) {
                let row = Arc::make_mut(rows.entry(student.id.clone()).or_default());
                row.update(student, names, &course, &reader)?;
            }
            Ok(grades)
        });
        self.grades.send_replace(regraded.await?);
        Ok(())
    }
}

impl Basis {
    fn new(course: Arc<Course>, now: Timestamp, newest_event: EventId) -> Self {
        let times = course.assignments.iter().flat_map(|dealt| dealt.assignment.all_times());
        let until = times.filter_map(|times| times.opens).filter(|&opens| now < opens).min();
        Self { course, until, newest_event }
    }

    fn holds(&self, course: &Arc<Course>, now: Timestamp) -> bool {
        Arc::ptr_eq(&self.course, course) && self.until.is_none_or(|until| now < until)
    }
}

impl GradeRow {
    fn update(
        &mut self,
        student: &Student,
        names: &[AssignmentName],
        course: &Course,
        reader: &Reader,
    ) -> Result<(), journal::Error> {
        let stale = match names {
            [] => {
                self.0.clear();
                course.assignments.iter().collect_vec()
            }
            _ => names.iter().filter_map(|name| course.assignment(name)).collect(),
        };
        let work = StudentWork::read(reader, student)?;
        for assignment in stale.into_iter().map(|dealt| &dealt.assignment) {
            if let Some(entry) = work.entry(assignment, Depth::Grades)? {
                self.0.insert(
                    assignment.name.to_string(),
                    GradeCell::of(&entry, student, assignment),
                );
            }
        }
        Ok(())
    }
}

impl GradeCell {
    fn of(entry: &GradebookEntry, student: &Student, assignment: &Assignment) -> Self {
        let standing = entry.standing.as_ref();
        Self {
            mark: MarkCell::of(entry, Timestamp::now()),
            progress: standing.map(|standing| standing.best.progress.to_string()),
            is_won: standing.is_some_and(|standing| standing.is_won()),
            why: entry.credit.why_and_by_whom(assignment),
            due: entry.times.deadline.map(|it| day_and_time(&assignment.due_time(it)).to_string()),
            has_extension: student.extension(&assignment.name).is_some(),
        }
    }
}
