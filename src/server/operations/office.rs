//! The dashboard's way to the [`Office`]. A command opens that by itself, so it needs no server.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Operation;
use crate::config::read_deadline;
use crate::course::{
    Assistant, Days, Enrolment, GradeChange, Office, OfficeError, Power, Qr, Staff, StaffAction,
    Student, Token,
};
use crate::server::{Server, directions};
use crate::state::BoxError;

/// How many of the staff's latest actions a page is sent.
const ACTIONS_SHOWN: u32 = 200;

/// Gives a student a new code, which is the answer. Their old one stops working.
#[derive(Debug, Deserialize)]
pub(super) struct ResetCode(String);

impl Operation for ResetCode {
    const NAME: &str = "reset-code";
    const POWER: Power = Power::ResetCode;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let id = staff.student(Self::POWER, &server.services.roster(), &self.0)?.id.clone();
        let code = server.in_office(staff, move |office| {
            let student = Student::read(office.tables.reader(), &id)?;
            let enrolment = Enrolment::issuing(student.into_iter().collect());
            office.enrol(&enrolment)?;
            Ok(enrolment.issued.first().map(|(_, code)| code.to_string()))
        });
        let code = code.await?.ok_or("they have been taken off the roster")?;
        server.refresh_roster().await?;
        Ok(code)
    }
}

/// Sets a grade by hand, and says so.
#[derive(Debug, Deserialize)]
pub(super) struct SetGrade(GradeChange);

impl Operation for SetGrade {
    const NAME: &str = "set-grade";
    const POWER: Power = Power::Grade;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let (services, change) = (&server.services, self.0.clone());
        let student = staff.student(Self::POWER, &services.roster(), &change.student)?.clone();
        let assignment = services.course().assignment_called(&change.assignment)?.clone();
        let (id, name) = (student.id.clone(), assignment.name.clone());
        let said = server
            .in_office(staff, move |office| office.set_grade(&student, &assignment, &change))
            .await?;
        services.changed_work.note(&id, &name);
        Ok(said)
    }
}

/// Grants an extension, or with no time takes one back. The answer says so, with any warnings.
#[derive(Debug, Deserialize)]
pub(super) struct Extend {
    student: String,
    assignment: String,
    due: Option<String>,
}

impl Operation for Extend {
    const NAME: &str = "extend";
    const POWER: Power = Power::Grade;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let services = &server.services;
        let student = staff.student(Self::POWER, &services.roster(), &self.student)?.clone();
        let assignment = services.course().assignment_called(&self.assignment)?.clone();
        let deadline =
            self.due.as_ref().map(|due| read_deadline(due, &assignment.zone())).transpose()?;
        let said = server
            .in_office(staff, move |office| office.extend(&student, &assignment, deadline))
            .await?;
        server.refresh_roster().await?;
        Ok(said)
    }
}

/// Adds an assistant or changes one, and says so.
#[derive(Debug, Deserialize)]
pub(super) struct AddAssistant(Assistant);

impl Operation for AddAssistant {
    const NAME: &str = "add-assistant";
    const POWER: Power = Power::Manage;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let assistant = self.0.clone();
        let said = server.in_office(staff, move |office| office.add_assistant(&assistant)).await?;
        server.refresh_roster().await.map(|_| said)
    }
}

/// Removes the assistant with this id, and says so.
#[derive(Debug, Deserialize)]
pub(super) struct RemoveAssistant(String);

impl Operation for RemoveAssistant {
    const NAME: &str = "remove-assistant";
    const POWER: Power = Power::Manage;
    type Output = String;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<String, BoxError> {
        let id = self.0.clone();
        let said = server.in_office(staff, move |office| office.remove_assistant(&id)).await?;
        server.refresh_roster().await.map(|_| said)
    }
}

/// Makes a link to the dashboard, for the assistant with this id or else for the instructor.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MakeLink {
    pub assistant: Option<String>,
    pub days: Option<Days>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Link {
    pub url: String,
    qr: Option<Qr>,
    /// It works on other machines.
    pub is_shared: bool,
}

impl Operation for MakeLink {
    const NAME: &str = "make-link";
    const POWER: Power = Power::Manage;
    type Output = Link;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Link, BoxError> {
        let (roster, trusts_a_proxy) =
            (server.services.roster(), !server.settings.site().proxies.is_empty());
        let (page, is_shared) =
            directions::for_staff(&server.doors(), roster.slips.last(), trusts_a_proxy).ok_or(
                "the dashboard is on the web door, which is closed; serve --web ADDR opens it",
            )?;
        let (assistant, days) = (self.assistant.clone(), self.days);
        let Token(token) = server
            .in_office(staff, move |office| office.make_link(assistant.as_deref(), days))
            .await?;
        // An assistant's goes by mail or chat, whose previews would spend a token that they were sent.
        let mark = if self.assistant.is_some() { '#' } else { '?' };
        let url = format!("{page}staff/enter{mark}token={token}");
        Ok(Link { qr: Qr::of(&url), url, is_shared })
    }
}

/// Lists what staff have lately done, with the latest first.
#[derive(Debug, Deserialize)]
pub(super) struct ReadLog;

impl Operation for ReadLog {
    const NAME: &str = "read-log";
    const POWER: Power = Power::Manage;
    const IS_CHANGE: bool = false;
    type Output = Vec<StaffAction>;

    async fn run(&self, server: &Server, _: &Staff) -> Result<Vec<StaffAction>, BoxError> {
        let read = |reader: &_| Ok(StaffAction::read_latest(reader, None, ACTIONS_SHOWN)?);
        server.dashboard.read(&server.services, read).await
    }
}

impl Server {
    async fn in_office<T: Send + 'static>(
        &self,
        staff: &Staff,
        work: impl FnOnce(&mut Office<'_>) -> Result<T, OfficeError> + Send + 'static,
    ) -> Result<T, BoxError> {
        let staff = staff.clone();
        let write = move |tables| Ok(work(&mut Office::new(tables, &staff, Timestamp::now()))?);
        self.dashboard.write(&self.services, write).await
    }
}
