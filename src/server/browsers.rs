//! A connection to the web door, until it is a player's.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tracing::debug;

use super::Server;
use crate::doors::web::{self, Routes, Stream, WebConnection};
use crate::session::budget::AccountId;

impl Server {
    /// Answers a browser's requests, and then attends to any WebSocket that it opens.
    pub(super) async fn attend_browser(self: Arc<Self>, socket: TcpStream, peer: SocketAddr) {
        let session = match Box::pin(self.answer_requests(socket, peer)).await {
            Some((connection, player)) => self.attend(connection, player),
            None => return,
        };
        session.await;
    }

    /// It has a place in the lobby meanwhile, so that no crowd of slow requests uses up the files.
    async fn answer_requests(
        &self,
        socket: TcpStream,
        peer: SocketAddr,
    ) -> Option<(WebConnection<Stream>, SocketAddr)> {
        let place = self.admission.enter_lobby(AccountId::guests_at(peer.ip()));
        let (site, roster) = (self.settings.site(), self.services.roster());
        let routes = Routes { site: &site, assets: &self.assets, slips: &roster.slips, peer };
        tokio::select! {
            answered = web::answer_requests(socket, &routes) => {
                answered.inspect_err(|error| debug!(%peer, %error, "browser lost")).ok().flatten()
            }
            () = place.displaced.cancelled() => None,
            () = self.stopping.cancelled() => None,
        }
    }
}
