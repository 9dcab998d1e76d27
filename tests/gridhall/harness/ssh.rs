//! A player at the SSH door.

use russh::client::Msg;
use russh::{Channel, ChannelMsg};
use tokio::time::timeout;

use super::{Client, PATIENCE, Server};

/// A channel, with a terminal that shows what comes on it.
pub(crate) struct Shell {
    pub(crate) client: Client,
    pub(crate) channel: Channel<Msg>,
    pub(crate) terminal: vt100::Parser,
    /// All that has come, on standard output or standard error.
    pub(crate) bytes: Vec<u8>,
    pub(crate) exit_status: Option<u32>,
}

impl Shell {
    /// Opens a shell, on a terminal if a size is given.
    pub(crate) async fn open(server: &Server, size: Option<(u32, u32)>) -> Self {
        let client = Client::connect(server.ssh.unwrap()).await.unwrap();
        Self::on(client.shell(size).await.unwrap(), client)
    }

    pub(crate) fn on(channel: Channel<Msg>, client: Client) -> Self {
        let terminal = vt100::Parser::default();
        Self { client, channel, terminal, bytes: Vec::new(), exit_status: None }
    }

    pub(crate) async fn send(&self, keys: &str) {
        self.channel.data(keys.as_bytes()).await.unwrap();
    }

    /// What the terminal shows after these keys, once that has `text`.
    pub(crate) async fn press(&mut self, keys: &str, text: &str) -> String {
        self.send(keys).await;
        while !self.terminal.screen().contents().contains(text) {
            assert!(self.read().await, "no {text:?} in:\n{}", self.terminal.screen().contents());
        }
        self.terminal.screen().contents()
    }

    /// All that has come, once the channel has been closed.
    pub(crate) async fn finish(&mut self) -> String {
        while self.read().await {}
        String::from_utf8(self.bytes.clone()).unwrap()
    }

    /// Takes one message, and says whether there was one.
    async fn read(&mut self) -> bool {
        match timeout(PATIENCE, self.channel.wait()).await.ok().flatten() {
            Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => {
                self.terminal.process(&data);
                self.bytes.extend_from_slice(&data);
            }
            Some(ChannelMsg::ExitStatus { exit_status }) => self.exit_status = Some(exit_status),
            Some(ChannelMsg::Close) | None => return false,
            Some(_) => {}
        }
        true
    }
}
