//! One dashboard, from when its WebSocket opens: news goes out, and operations come in.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::time::{sleep, timeout};
use tracing::debug;

use super::Server;
use crate::course::{Office, SignIn, Staff};
use crate::dashboard::{Feed, View};
use crate::doors::web::StaffConnection;
use crate::state::BoxError;

/// How long a page may leave its news unread. It then connects again.
const PATIENCE: Duration = Duration::from_secs(30);

/// How many operations one page has under way before no more are read.
const MOST_ASKED: usize = 8;

/// What a page sends.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageMessage {
    View(View),
    Ask(Asked),
    SignOut,
}

/// An [`Operation`](super::operations::Operation), with a number for its answer.
#[derive(Deserialize)]
struct Asked {
    id: u32,
    name: String,
    operation: Box<RawValue>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "answer")]
struct Answer {
    id: u32,
    output: Option<Box<RawValue>>,
    error: Option<String>,
}

impl Server {
    /// Serves a dashboard until it goes, stalls or is signed out.
    pub(super) async fn attend_staff(
        self: Arc<Self>,
        mut connection: StaffConnection,
        sign_in: SignIn,
    ) {
        if let Err(failure) = self.serve_dashboard(&mut connection, sign_in).await {
            debug!(%failure, "dashboard lost");
        }
        connection.close().await;
    }

    async fn serve_dashboard(
        self: &Arc<Self>,
        connection: &mut StaffConnection,
        mut sign_in: SignIn,
    ) -> Result<(), BoxError> {
        let Self { dashboard, services, .. } = &**self;
        let mut feed = Feed::new(dashboard);
        let mut answers = FuturesUnordered::new();
        let mut changes = services.changes.subscribe();
        changes.mark_changed();
        loop {
            let left =
                sign_in.expires.duration_since(Timestamp::now()).try_into().unwrap_or_default();
            // Whatever could have ended the sign-in comes first.
            tokio::select! {
                biased;
                () = self.stopping.cancelled() => return Ok(()),
                () = sleep(left) => return Ok(()),
                _ = changes.changed() => {
                    let reread = move |reader: &_| Ok(sign_in.reread(reader, Timestamp::now())?);
                    let Some(current) = dashboard.read(services, reread).await? else { return Ok(()) };
                    sign_in = current;
                    let class = dashboard.class(&sign_in.staff, services).await?;
                    feed.set_class(&class, &sign_in.staff);
                    connection.send(&class);
                }
                Some(answer) = answers.next() => connection.send(&answer?),
                news = feed.next() => connection.send(&news),
                message = connection.receive(), if answers.len() < MOST_ASKED => match message {
                    Some(PageMessage::View(view)) => feed.set_view(view),
                    Some(PageMessage::Ask(asked)) => {
                        // In a task of its own, it is finished even if the page stalls or goes.
                        let answer = Arc::clone(self).answer(asked, sign_in.staff.clone());
                        answers.push(tokio::spawn(answer));
                    }
                    Some(PageMessage::SignOut) => return self.sign_out(sign_in).await,
                    None => return Ok(()),
                },
            }
            match self.stopping.run_until_cancelled(timeout(PATIENCE, connection.flush())).await {
                Some(sent) => sent??,
                None => return Ok(()),
            }
        }
    }

    async fn answer(self: Arc<Self>, Asked { id, name, operation }: Asked, staff: Staff) -> Answer {
        let outcome =
            self.stopping.run_until_cancelled(self.perform_named(&name, operation.get(), &staff));
        match outcome.await {
            Some(Ok(output)) => Answer { id, output: Some(output), error: None },
            Some(Err(failure)) => Answer { id, output: None, error: Some(failure.to_string()) },
            None => Answer { id, output: None, error: Some("the server is stopping".into()) },
        }
    }

    /// Ends a sign-in, in every tab that has it.
    async fn sign_out(&self, sign_in: SignIn) -> Result<(), BoxError> {
        let end = move |mut tables| {
            sign_in.end(&mut tables)?;
            Ok(Office::new(tables, &sign_in.staff, Timestamp::now())
                .record(None, "signed out".into())?)
        };
        self.dashboard.write(&self.services, end).await?;
        self.services.changes.send_replace(());
        Ok(())
    }
}
