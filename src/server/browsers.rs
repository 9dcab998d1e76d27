//! A connection to the web door, until it is a player's or a dashboard's.

use std::net::SocketAddr;
use std::sync::Arc;

use futures::future::Either;
use tokio::net::TcpStream;
use tracing::debug;

use super::Server;
use crate::doors::web::{self, Opened, Routes};

impl Server {
    /// Answers a browser's requests, and then attends to any WebSocket that it opens.
    pub(super) async fn attend_browser(self: Arc<Self>, socket: TcpStream, peer: SocketAddr) {
        let session = match Box::pin(self.answer_requests(socket, peer)).await {
            Some(Opened::Play(connection, origin)) => Either::Left(self.attend(connection, origin)),
            Some(Opened::Staff(connection, sign_in)) => {
                Either::Right(Box::pin(self.attend_staff(connection, *sign_in)))
            }
            None => return,
        };
        session.await;
    }

    async fn answer_requests(&self, socket: TcpStream, peer: SocketAddr) -> Option<Opened> {
        let Self { services, dashboard, assets, .. } = self;
        let (site, roster) = (self.settings.site(), services.roster());
        let local = socket.local_addr().ok()?;
        let routes =
            Routes { site: &site, assets, slips: &roster.slips, peer, local, dashboard, services };
        let answered = self.in_lobby(peer, web::answer_requests(socket, &routes)).await.ok()?;
        answered.inspect_err(|error| debug!(%peer, %error, "browser lost")).ok()?
    }
}
