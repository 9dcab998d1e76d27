//! `gridhall serve`

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;

use crate::config::{Config, Limit, ListenAddress, LogFormat};
use crate::course::{CourseSettings, OpenMode};
use crate::records::journal::{DataFolder, Journal};
use crate::server::{self, ControlSocket, Reread, ServerControls};
use crate::session::Services;
use crate::session::budget::Limits;
use anyhow::{Context, anyhow};
use tracing::warn;

use super::banner::banner;
use super::logging::Log;
use super::process;
use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to listen; 0.0.0.0:2323 admits other machines [default: 127.0.0.1:2323]
    #[arg(long, value_name = "ADDR")]
    listen: Option<ListenAddress>,

    /// Admit no guest while this many are playing; 0 for no limit [default: 10000]
    #[arg(long, value_name = "N")]
    max_sessions: Option<Limit>,

    /// Admit no guest from an address that has this many playing; 0 for no limit [default: 2000]
    #[arg(long, value_name = "N")]
    max_per_address: Option<Limit>,

    /// Slow a session that sends lines faster than this; 0 lifts this limit and the budgets
    /// [default: 100]
    #[arg(long, value_name = "N")]
    max_lines_per_second: Option<Limit>,

    /// The form of the log on stderr; RUST_LOG filters it [default: text]
    #[arg(long, value_name = "FORMAT")]
    log_format: Option<LogFormat>,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    fn read(&self) -> anyhow::Result<(Config, CourseSettings)> {
        let file = self.settings.clone().load()?;
        let config = Config {
            listen: self.listen.unwrap_or(file.listen),
            max_sessions: self.max_sessions.unwrap_or(file.max_sessions),
            max_per_address: self.max_per_address.unwrap_or(file.max_per_address),
            max_lines_per_second: self.max_lines_per_second.unwrap_or(file.max_lines_per_second),
            log_format: self.log_format.unwrap_or(file.log_format),
            ..file
        };
        let course_settings = self.settings.course_settings(&config)?;
        Ok((config, course_settings))
    }

    pub(super) fn run(self) -> anyhow::Result<()> {
        let (config, course_settings) = self.read()?;
        process::block_on(async {
            let log = Log::start(config.log_format);
            let outcome = serve(config, course_settings, Arc::new(move || self.read())).await;
            log.finish().await;
            outcome
        })
    }
}

async fn serve(
    config: Config,
    course_settings: CourseSettings,
    reread: Reread,
) -> anyhow::Result<()> {
    let reloads = process::hangups()?;
    let ListenAddress(address) = config.listen;
    let listener = server::bind(address).map_err(|error| cannot_listen(address, &error))?;
    let folder = DataFolder::new(&config.data)?;
    let _lock = folder.lock_for_server()?;
    let (journal, writer) = Journal::open(&folder)?;
    let services =
        Services::open(journal, course_settings, OpenMode::NewSettings, Limits::of(&config))?;
    for warning in &services.course().warnings {
        warn!(warning);
    }
    // Until here Ctrl-C ends the process at once, since dealing may take a while.
    let shutdown = process::stop_signal()?;
    let socket = ControlSocket::bind(&folder).context("cannot make the control socket")?;

    let machine = gethostname::gethostname();
    let banner = banner(listener.local_addr()?, &machine.to_string_lossy(), folder.path());
    // A script may read the first line and close the pipe. That is no reason to stop serving.
    let _ = io::stdout().write_all(banner.as_bytes());

    let controls = ServerControls { socket, reread, reloads, shutdown };
    server::run(listener, services, config, controls).await?;
    Ok(writer.finish().await?)
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> anyhow::Error {
    let cause = match error.kind() {
        io::ErrorKind::AddrInUse => "the port is already in use; is a server running?".into(),
        io::ErrorKind::AddrNotAvailable => "that is not an address of this machine.".into(),
        io::ErrorKind::PermissionDenied => "ports below 1024 need special permission.".into(),
        _ => format!("{error}."),
    };
    anyhow!("cannot listen on {address}: {cause} Choose another with --listen.")
}
