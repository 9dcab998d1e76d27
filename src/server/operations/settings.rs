//! The operations on a server's doors, settings and roster.

use serde::{Deserialize, Serialize};

use super::Operation;
use crate::config::Doors;
use crate::course::{Directions, Endpoint, Power, Qr, Staff};
use crate::server::{Server, directions};
use crate::state::{AssignmentName, BoxError, StudentId};
use crate::text::counted;

/// Asks where the server listens.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Address;

impl Operation for Address {
    const NAME: &str = "address";
    const POWER: Power = Power::Administer;
    const IS_CHANGE: bool = false;
    type Output = Doors;

    async fn run(&self, server: &Server, _: &Staff) -> Result<Doors, BoxError> {
        Ok(server.doors())
    }
}

/// Asks what to tell a room full of people, so that they can connect.
#[derive(Debug, Deserialize)]
pub(super) struct HowToJoin;

/// The ways in that other machines can use.
#[derive(Serialize)]
pub(super) struct Ways {
    page: Option<String>,
    qr: Option<Qr>,
    commands: Vec<String>,
}

impl Operation for HowToJoin {
    const NAME: &str = "how-to-join";
    const POWER: Power = Power::Watch;
    const IS_CHANGE: bool = false;
    type Output = Ways;

    async fn run(&self, server: &Server, _: &Staff) -> Result<Ways, BoxError> {
        let Directions { page, ssh, telnet } =
            directions::for_a_room(&server.doors(), server.services.roster().slips.last());
        let commands =
            [ssh.as_ref().map(Endpoint::ssh_command), telnet.as_ref().map(Endpoint::nc_command)];
        Ok(Ways {
            qr: page.as_ref().and_then(|page| Qr::of(page.as_str())),
            page: page.map(String::from),
            commands: commands.into_iter().flatten().collect(),
        })
    }
}

/// Reads the settings and the roster again.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reload;

/// What a reload has put in force.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reloaded {
    /// How many assignments there now are.
    pub assignments: usize,
    pub warnings: Vec<String>,
}

impl Operation for Reload {
    const NAME: &str = "reload";
    const POWER: Power = Power::Administer;
    type Output = Reloaded;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Reloaded, BoxError> {
        server.check_journal()?;
        let Server { services, settings, .. } = server;
        let reloaded = settings.reload(services).await;
        let mut warnings =
            reloaded.map_err(|cause| format!("the old settings stay in force: {cause:#}"))?;
        let guests = services.hall.headcount().guests;
        if settings.config().require_login && guests > 0 {
            warnings.push(format!(
                "a reload drops no one, so {} can play on without a login; gridhall kick ends a session",
                counted(guests, "guest")
            ));
        }
        server.record(staff, None, "reloaded the settings".into()).await;
        Ok(Reloaded { assignments: services.course().assignments.len(), warnings })
    }
}

/// Reads the roster, its extensions and the staff again. The answer is any warnings.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RefreshRoster;

impl Operation for RefreshRoster {
    const NAME: &str = "refresh-roster";
    const POWER: Power = Power::Administer;
    type Output = Vec<String>;

    async fn run(&self, server: &Server, _: &Staff) -> Result<Vec<String>, BoxError> {
        server.refresh_roster().await
    }
}

impl Server {
    pub(super) async fn refresh_roster(&self) -> Result<Vec<String>, BoxError> {
        self.check_journal()?;
        Ok(self
            .settings
            .refresh_roster(&self.services)
            .await
            .map_err(|cause| format!("{cause:#}"))?)
    }
}

/// Tells the live gradebook of a grade that a command has set.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Regrade(pub StudentId, pub AssignmentName);

impl Operation for Regrade {
    const NAME: &str = "regrade";
    const POWER: Power = Power::Administer;
    const IS_CHANGE: bool = false;
    type Output = ();

    async fn run(&self, server: &Server, _: &Staff) -> Result<(), BoxError> {
        let Self(student, assignment) = self;
        server.services.changed_work.note(student, assignment);
        Ok(())
    }
}
