//! What changes only with the roster or the settings, as one member of staff may see it.

use jiff::Timestamp;
use serde::Serialize;

use super::Dashboard;
use crate::course::{Assistant, Power, Staff, Student, Target};
use crate::rules::catalog::GAMES;
use crate::session::Services;
use crate::state::{AssignmentName, BoxError, Points, StudentId};

#[derive(Serialize)]
#[serde(tag = "type", rename = "class")]
pub(crate) struct Class {
    /// Who is signed in.
    who: String,
    /// They may grade and manage. The page leaves out what they may not do.
    is_instructor: bool,
    pub(super) students: Vec<Member>,
    assignments: Vec<Column>,
    /// Only the instructor is given them.
    assistants: Vec<Assistant>,
    /// Some puzzles to race on.
    races: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Member {
    pub id: StudentId,
    name: String,
    /// As their classmates see it.
    short_name: Option<String>,
    sections: Vec<String>,
    has_connected: bool,
}

#[derive(Serialize)]
struct Column {
    name: AssignmentName,
    points: Points,
    /// The zone that an extension's time is read in.
    zone: Option<String>,
    is_open: bool,
    is_ever_due: bool,
}

impl Dashboard {
    /// The class as `staff` may see it now.
    pub(crate) async fn class(
        &self,
        staff: &Staff,
        services: &Services,
    ) -> Result<Class, BoxError> {
        let (staff, course) = (staff.clone(), services.course());
        self.read(services, move |reader| {
            // The roster in force does not know who has logged in since it was read.
            let known = Student::read_all(reader)?;
            let students =
                staff.students(&known).filter(|it| it.is_enrolled()).map(|student| Member {
                    id: student.id.clone(),
                    name: student.full_name().into(),
                    short_name: student.short_name(),
                    sections: student.sections.names().map(String::from).collect(),
                    has_connected: student.session.is_some(),
                });
            let assignments =
                course.assignments.iter().map(|dealt| &dealt.assignment).map(|it| Column {
                    name: it.name.clone(),
                    points: it.points,
                    zone: it.zone().iana_name().map(String::from),
                    is_ever_due: it.all_times().any(|times| times.deadline.is_some()),
                    is_open: it.has_opened_for_anyone(Timestamp::now()),
                });
            let is_instructor = staff.may(Power::Manage, Target::NoOne);
            Ok(Class {
                who: staff.who(),
                is_instructor,
                students: students.collect(),
                assignments: assignments.collect(),
                assistants: if is_instructor { Assistant::read_all(reader)? } else { Vec::new() },
                races: GAMES
                    .iter()
                    .flat_map(|kind| kind.guide.races)
                    .map(|&it| it.into())
                    .collect(),
            })
        })
        .await
    }
}
