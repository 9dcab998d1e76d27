//! One connection from its arrival to its end. This is the same for every door.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tokio::task::yield_now;
use tokio::time::{sleep, timeout};
use tracing::warn;

use super::admission::{Ticket, TurnedAway};
use super::{Server, directions};
use crate::dialogue::{LoginRefusal, Reply};
use crate::doors::Origin;
use crate::session::budget::{AccountId, LONGEST_QUEUE, SessionBudget};
use crate::session::{self, Arrival, Connection, Peer};

/// How long a newcomer in the lobby has to log in.
const LOBBY_PATIENCE: Duration = Duration::from_secs(50);

impl Server {
    /// Admits a connection, plays its session and hangs up.
    #[expect(clippy::manual_async_fn, reason = "that would keep two copies of each argument")]
    pub(super) fn attend(
        self: Arc<Self>,
        mut connection: impl Connection,
        origin: Origin,
    ) -> impl Future<Output = ()> {
        async move {
            match Box::pin(self.admit(&mut connection, origin)).await {
                // A session that fails has logged why, and told its player.
                Ok((_ticket, arrival)) => {
                    let _ = session::run(&mut connection, arrival, &self.services).await;
                }
                Err(reason) => connection.send(&Reply::Goodbye(reason.to_string())),
            }
            Box::pin(self.hang_up(&mut connection)).await;
        }
    }

    /// Lets a newcomer in as a guest. If there is no room for one, a student may still log in.
    async fn admit(
        &self,
        connection: &mut impl Connection,
        origin: Origin,
    ) -> Result<(Ticket<'_>, Box<Arrival>), TurnedAway> {
        let peer = origin.peer;
        let refusal = self.login_refusal(origin);
        let address = AccountId::guests_at(peer.ip());
        let students = self.services.roster().students().len();
        let arrival = |budget, login| {
            Box::new(Arrival {
                peer: Peer::Remote(peer),
                budget,
                login,
                login_refusal: refusal.clone(),
            })
        };
        let reason = match self.admit_guest(&address, students).await {
            Ok((ticket, budget)) => return Ok((ticket, arrival(budget, None))),
            Err(reason) => reason,
        };
        self.log_sparingly(|| warn!(%peer, refusal = ?reason, "turned away"));
        if students == 0 {
            return Err(reason);
        }

        let why = reason.to_string();
        let login = session::wait_for_login(connection, &why, refusal.as_ref(), &self.services);
        let login = self.in_lobby(peer, timeout(LOBBY_PATIENCE, login)).await?;
        let login = login.ok().flatten().ok_or(TurnedAway::NoLogin)?;
        let account = AccountId::Student(login.student.id.clone());
        let ticket = self.admission.admit_student(account.clone())?;
        // The session itself waits for its turn, and says so.
        let (budget, _) =
            self.open_budget(account, LONGEST_QUEUE).ok_or(TurnedAway::TooManyLogins)?;
        Ok((ticket, arrival(budget, Some(login))))
    }

    async fn admit_guest(
        &self,
        address: &AccountId,
        students: usize,
    ) -> Result<(Ticket<'_>, SessionBudget), TurnedAway> {
        let ticket =
            self.admission.admit_guest(address.clone(), &self.settings.config(), students)?;
        // Any newcomer may be a student, who should not queue behind guests.
        let patience = if students == 0 { LONGEST_QUEUE } else { Duration::ZERO };
        let (budget, wait) =
            self.open_budget(address.clone(), patience).ok_or(TurnedAway::TooOften)?;
        if !wait.is_zero() {
            sleep(wait).await;
        }
        Ok((ticket, budget))
    }

    /// Does `work` for a connection that has no session. It has a place in the lobby meanwhile, so
    /// that no crowd of slow ones uses up the files.
    pub(super) async fn in_lobby<T>(
        &self,
        peer: SocketAddr,
        work: impl Future<Output = T>,
    ) -> Result<T, TurnedAway> {
        let place = self.admission.enter_lobby(AccountId::guests_at(peer.ip()));
        tokio::select! {
            biased;
            result = work => Ok(result),
            () = place.displaced.cancelled() => Err(TurnedAway::Displaced),
            () = self.stopping.cancelled() => Err(TurnedAway::NoLogin),
        }
    }

    /// What to say to a login, if it would cross a network unencrypted and the settings forbid that.
    fn login_refusal(&self, Origin { peer, is_encrypted }: Origin) -> Option<LoginRefusal> {
        let is_refused =
            !(is_encrypted || peer.ip().is_loopback() || self.settings.config().plain_logins);
        is_refused.then(|| directions::refusal(&self.doors(), self.services.roster().slips.last()))
    }

    pub(super) fn has_spare_files(&self) -> bool {
        self.connections.len() < self.admission.sockets
    }

    fn open_budget(&self, id: AccountId, patience: Duration) -> Option<(SessionBudget, Duration)> {
        SessionBudget::open(self.services.accounts.get(id), &self.services.limits(), patience)
    }

    /// Waiting for clients to hang up must not use up the files that others need.
    async fn hang_up(&self, connection: &mut impl Connection) {
        if self.has_spare_files() {
            connection.close().await;
        } else {
            // A new socket is not known to be writable until the runtime has looked at it.
            yield_now().await;
            let _ = connection.flush().now_or_never();
        }
    }
}
