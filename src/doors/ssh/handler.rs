//! Answers what a client asks for. It may have a terminal and a shell, and nothing else.
//!
//! russh itself refuses all forwarding and the agent, since no method here allows them.

use std::collections::HashMap;

use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty, Sig};
use tokio::sync::{oneshot, watch};

use crate::doors::terminal::TerminalInfo;
use crate::screen::Size;
use crate::session::NoScreen;

/// What a connection's requests may come to, in bytes, with each counted as [`REQUEST`] more than
/// its text. They wait in russh's queue, so this bounds its memory.
const ALLOWANCE: usize = 32 * 1024;
const REQUEST: usize = 256;

const NO_COMMANDS: &str =
    "gridhall runs no commands. To play, connect with nothing after the host's name.\r\n";

/// The stream number of standard error.
const STDERR: u32 = 1;

/// A channel on which the client has asked for a shell.
pub(super) struct Shell {
    pub channel: Channel<Msg>,
    /// What its terminal can do, if it has one.
    pub terminal: Option<Result<TerminalInfo, NoScreen>>,
    /// The terminal's size. The sender is dropped when the channel or the connection is closed.
    pub sizes: watch::Receiver<Size>,
}

/// One connection's requests.
pub(super) struct Handler {
    /// It is there until the one shell has begun.
    opened: Option<oneshot::Sender<Shell>>,
    /// The channel, until it has a shell.
    setup: Option<Setup>,
    sizes: Option<watch::Sender<Size>>,
    allowance: usize,
}

/// What a client has said about its channel.
struct Setup {
    channel: Channel<Msg>,
    /// The terminal's type, and whether it says that it takes UTF-8.
    terminal: Option<(String, bool)>,
    environment: HashMap<String, String>,
}

impl Handler {
    pub(super) fn new(opened: oneshot::Sender<Shell>) -> Self {
        Self { opened: Some(opened), setup: None, sizes: None, allowance: ALLOWANCE }
    }

    /// Ends the connection once it has asked for too much.
    fn charge(&mut self, text: usize) -> Result<(), Error> {
        self.allowance = self.allowance.checked_sub(REQUEST + text).ok_or(Error::RequestDenied)?;
        Ok(())
    }

    /// Charges for a message that is free once there is a shell, whose session reads them.
    fn charge_before_shell(&mut self) -> Result<(), Error> {
        if self.opened.is_some() { self.charge(0) } else { Ok(()) }
    }

    fn resize(&self, width: u32, height: u32) {
        if let Some(sizes) = &self.sizes {
            sizes.send_replace(Size::claimed(width, height));
        }
    }
}

fn answer(is_granted: bool, id: ChannelId, session: &mut Session) -> Result<(), Error> {
    if is_granted { session.channel_success(id) } else { session.channel_failure(id) }
}

/// Nothing is asked of anyone. Some libraries offer a password or a key unasked, and those are
/// ignored.
impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, _: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_publickey(&mut self, _: &str, _: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.charge(0)?;
        if self.opened.is_some() {
            self.setup = Some(Setup { channel, terminal: None, environment: HashMap::new() });
            self.sizes = Some(watch::Sender::default());
            reply.accept().await;
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        (self.setup, self.sizes) = (None, None);
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge(term.len() + size_of_val(modes))?;
        self.resize(width, height);
        if let Some(setup) = &mut self.setup {
            setup.terminal = Some((term.into(), modes.contains(&(Pty::IUTF8, 1))));
        }
        answer(self.setup.is_some(), id, session)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge(name.len() + value.len())?;
        let setup = self.setup.as_mut().filter(|_| TerminalInfo::reads(name));
        let is_taken = setup.map(|it| it.environment.insert(name.into(), value.into())).is_some();
        answer(is_taken, id, session)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.charge(0)?;
        let (Some(setup), Some(sizes)) = (self.setup.take(), &self.sizes) else {
            return session.channel_failure(id);
        };
        let Setup { channel, terminal, environment } = setup;
        let terminal = terminal.map(|(term, is_utf8)| {
            TerminalInfo::of(&term, *sizes.borrow(), is_utf8, |name| environment.get(name).cloned())
        });
        let shell = Shell { channel, terminal, sizes: sizes.subscribe() };
        answer(self.opened.take().is_some_and(|opened| opened.send(shell).is_ok()), id, session)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge_before_shell()?;
        self.resize(width, height);
        session.channel_success(id)
    }

    async fn window_adjusted(
        &mut self,
        _: ChannelId,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.charge_before_shell()
    }

    /// No client shows why a request was refused. So a command gets an error and fails, unread.
    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge(command.len())?;
        if self.setup.take().is_none() {
            return session.channel_failure(id);
        }
        session.channel_success(id)?;
        session.extended_data(id, STDERR, NO_COMMANDS)?;
        session.exit_status_request(id, 1)?;
        session.close(id)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge(name.len())?;
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        protocol: &str,
        cookie: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge(protocol.len() + cookie.len())?;
        session.channel_failure(id)
    }

    async fn signal(
        &mut self,
        id: ChannelId,
        signal: Sig,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.charge(if let Sig::Custom(name) = signal { name.len() } else { 0 })?;
        session.channel_failure(id)
    }
}
