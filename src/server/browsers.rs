//! A connection to the web door, until it is a player's.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tracing::debug;

use super::Server;
use crate::doors::Origin;
use crate::doors::web::{self, Routes, Stream, WebConnection};

impl Server {
    /// Answers a browser's requests, and then attends to any WebSocket that it opens.
    pub(super) async fn attend_browser(self: Arc<Self>, socket: TcpStream, peer: SocketAddr) {
        let session = match Box::pin(self.answer_requests(socket, peer)).await {
            Some((connection, origin)) => self.attend(connection, origin),
            None => return,
        };
        session.await;
    }

    async fn answer_requests(
        &self,
        socket: TcpStream,
        peer: SocketAddr,
    ) -> Option<(WebConnection<Stream>, Origin)> {
        let (site, roster) = (self.settings.site(), self.services.roster());
        let routes = Routes { site: &site, assets: &self.assets, slips: &roster.slips, peer };
        let answered = self.in_lobby(peer, web::answer_requests(socket, &routes)).await.ok()?;
        answered.inspect_err(|error| debug!(%peer, %error, "browser lost")).ok()?
    }
}
