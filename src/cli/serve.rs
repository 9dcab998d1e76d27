//! `gridhall serve`

use std::io::{self, Write};

use std::sync::Arc;

use crate::config::{Config, DoorFlags, Limit, LogFormat};
use crate::course::{CourseSettings, OpenMode};
use crate::doors::ssh::HostKey;
use crate::records::journal::{DataFolder, Journal, TableWriter};
use crate::server::{self, ControlSocket, Listeners, LiveSettings, ServerControls, directions};
use crate::session::Services;
use crate::session::budget::Limits;
use anyhow::Context;
use futures::Stream;
use tracing::warn;

use super::banner::banner;
use super::logging::Log;
use super::process;
use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    doors: DoorFlags,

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
        let file = self.settings.clone().load()?.with_doors(self.doors);
        let config = Config {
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
        let settings = LiveSettings::new(config, Arc::new(move || self.read()))?;
        process::block_on(async {
            let log = Log::start(settings.config().log_format);
            let outcome = serve(settings, course_settings).await;
            log.finish().await;
            outcome
        })
    }
}

async fn serve(settings: LiveSettings, course_settings: CourseSettings) -> anyhow::Result<()> {
    let config = settings.config();
    let reloads = process::hangups()?;
    let listeners = Listeners::bind(&config)?;
    let folder = DataFolder::new(&config.data)?;
    let _lock = folder.lock_for_server()?;
    let (journal, writer) = Journal::open(&folder)?;
    let limits = Limits::of(&config);
    let outcome = match Services::open(journal, course_settings, OpenMode::NewSettings, limits) {
        Ok(services) => open_doors(listeners, services, settings, reloads).await,
        Err(failure) => Err(failure.into()),
    };
    let closed = writer.finish().await;
    outcome.and(closed.map_err(Into::into))
}

async fn open_doors(
    listeners: Listeners,
    services: Services,
    settings: LiveSettings,
    reloads: impl Stream<Item = ()>,
) -> anyhow::Result<()> {
    let folder = services.journal.folder().clone();
    let mut tables = TableWriter::open(&folder)?;
    directions::store_ports(&listeners.doors, &mut tables)?;
    let host_key = listeners.doors.ssh.map(|_| HostKey::read_or_make(&mut tables)).transpose()?;
    let fingerprint = host_key.as_ref().map(HostKey::fingerprint);
    drop(tables);
    let roster = services.roster();
    let doubts = roster.slips.iter().flat_map(|slips| directions::doubts(slips, &listeners.doors));
    let others = [settings.site().warning(), directions::lockout(&listeners.doors)];
    for warning in
        services.course().warnings.iter().cloned().chain(doubts).chain(others.into_iter().flatten())
    {
        warn!(warning);
    }
    drop(roster);
    // Until here Ctrl-C ends the process at once, since dealing may take a while.
    let shutdown = process::stop_signal()?;
    let socket = ControlSocket::bind(&folder).context("cannot make the control socket")?;

    let machine = gethostname::gethostname();
    let banner =
        banner(&listeners.doors, fingerprint.as_deref(), &machine.to_string_lossy(), folder.path());
    // A script may read the first line and close the pipe. That is no reason to stop serving.
    let _ = io::stdout().write_all(banner.as_bytes());

    let controls = ServerControls { socket, reloads, shutdown };
    Ok(server::run(listeners, host_key, services, settings, controls).await?)
}
