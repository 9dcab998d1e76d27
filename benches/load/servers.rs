//! Starts each contender as a process of its own, on loopback and with fresh data.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use crate::script::{self, Script};
use crate::{canned, stripped};

pub(crate) const GRIDHALL: &str = env!("CARGO_BIN_EXE_gridhall");

#[derive(Clone, Copy, Debug)]
pub(crate) enum Contender {
    /// With its default durability and logging, and its limits lifted.
    Gridhall,
    /// The same, played over its WebSocket as a program would.
    WebSocket,
    /// The same, played as its page does.
    Page,
    /// The same, played over SSH without a terminal.
    Ssh,
    Canned,
    /// The same, with a row synced for each line.
    Stripped,
    /// asyncssh with canned replies.
    CannedSsh,
    /// `RPUSH`, synced before each reply.
    Redis,
}

impl Contender {
    /// gridhall first.
    pub(crate) fn available() -> Vec<Self> {
        let mut contenders =
            vec![Self::Gridhall, Self::WebSocket, Self::Page, Self::Canned, Self::Stripped];
        match Command::new("redis-server").arg("--version").output() {
            Ok(_) => contenders.push(Self::Redis),
            Err(_) => eprintln!("redis-server is not installed, so it is left out"),
        }
        contenders
    }

    /// gridhall first.
    pub(crate) fn available_over_ssh() -> Vec<Self> {
        let import = Command::new("python3").args(["-c", "import asyncssh"]).output();
        if import.is_ok_and(|run| run.status.success()) {
            return vec![Self::Ssh, Self::CannedSsh];
        }
        eprintln!("python3 does not have asyncssh, so it is left out");
        vec![Self::Ssh]
    }

    pub(crate) fn script(self) -> Result<Script> {
        match self {
            Self::Gridhall | Self::Canned | Self::Stripped => Script::pegs(),
            Self::Ssh | Self::CannedSsh => Ok(Script { is_ssh: true, ..Script::pegs()? }),
            Self::WebSocket => Ok(Script::websocket(false)),
            Self::Page => Ok(Script::websocket(true)),
            Self::Redis => Ok(Script::redis()),
        }
    }

    pub(crate) fn start(self) -> Result<Server> {
        self.start_with("max_sessions = 0\nmax_per_address = 0\nmax_lines_per_second = 0")
    }

    pub(crate) fn start_with(self, settings: &str) -> Result<Server> {
        self.start_preloading(settings, None)
    }

    /// The `library` is loaded into the server ahead of any other.
    pub(crate) fn start_preloading(self, settings: &str, library: Option<&Path>) -> Result<Server> {
        // Beside the build, because the system's temporary folder may be in memory.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        fs::write(folder.path().join("settings.toml"), settings)?;
        let spare = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let (program, arguments) = match self {
            Self::Gridhall | Self::WebSocket | Self::Page | Self::Ssh => {
                (GRIDHALL.into(), "serve --listen 127.0.0.1:0 --config settings.toml".into())
            }
            Self::Canned => (std::env::current_exe()?, canned::FLAG.into()),
            Self::Stripped => (std::env::current_exe()?, stripped::FLAG.into()),
            Self::CannedSsh => {
                let (greeting, replies) = script::replies()?;
                let replies = serde_json::to_string(&[vec![greeting], replies].concat())?;
                fs::write(folder.path().join("replies.json"), replies)?;
                fs::write(folder.path().join("canned.py"), include_str!("canned_ssh.py"))?;
                ("python3".into(), "canned.py".into())
            }
            Self::Redis => (
                "redis-server".into(),
                format!(
                    "--bind 127.0.0.1 --port {} --appendonly yes --appendfsync always \
                     --auto-aof-rewrite-percentage 0 --maxclients 15000 --tcp-backlog 4096",
                    spare.port()
                ),
            ),
        };
        let mut child = Command::new(program)
            .args(arguments.split_whitespace())
            .current_dir(&folder)
            .env_remove("RUST_LOG")
            .envs(library.map(|library| ("LD_PRELOAD", library)))
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path().join("log"))?)
            .spawn()?;
        let stdout = BufReader::new(child.stdout.as_mut().context("no stdout")?);
        let is_up = |line: &String| self.address_in(line, spare).is_some();
        let banner = stdout.lines().map_while(Result::ok).take_while_inclusive(|it| !is_up(it));
        let mut server = Server { banner: banner.collect(), child, address: spare, folder };
        server.address = server.door(self)?;
        Ok(server)
    }

    /// Where it listens, if this line of its output says. Redis is told to use the `spare` address.
    fn address_in(self, line: &str, spare: SocketAddr) -> Option<SocketAddr> {
        match self {
            Self::Redis => line.contains("Ready to accept").then_some(spare),
            Self::WebSocket | Self::Page => {
                line.strip_circumfix("web on http://", "/")?.parse().ok()
            }
            Self::Ssh | Self::CannedSsh => line.strip_prefix("ssh on ")?.parse().ok(),
            _ => line.strip_prefix("listening on ")?.parse().ok(),
        }
    }
}

/// Microseconds, on all of a process's threads.
#[derive(Clone, Copy)]
pub(crate) struct CpuTime {
    pub(crate) user: f64,
    pub(crate) kernel: f64,
}

/// A running contender, killed when it is dropped.
pub(crate) struct Server {
    child: Child,
    pub(crate) address: SocketAddr,
    /// What it printed, up to the line with that address.
    banner: Vec<String>,
    folder: TempDir,
}

impl Server {
    /// gridhall, with these settings.
    pub(crate) fn gridhall(settings: &str) -> Result<Self> {
        Contender::Gridhall.start_with(settings)
    }

    /// The address of one of the doors that it has announced.
    pub(crate) fn door(&self, door: Contender) -> Result<SocketAddr> {
        let address = self.banner.iter().find_map(|line| door.address_in(line, self.address));
        address.with_context(|| format!("{door:?} did not start"))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The output of a gridhall command on its data folder.
    pub(crate) fn command(&self, line: &str) -> Result<String> {
        let run =
            Command::new(GRIDHALL).args(line.split(' ')).current_dir(&self.folder).output()?;
        ensure!(run.status.success(), "{line}: {}", String::from_utf8_lossy(&run.stderr));
        Ok(String::from_utf8(run.stdout)?)
    }

    /// Imports a roster of this many students, and gives each one's login line.
    pub(crate) fn enrol(&self, students: usize) -> Result<Vec<String>> {
        let roster = (0..students).map(|id| format!("s{id},Student {id}\n")).join("");
        fs::write(self.path("roster.csv"), format!("id,name\n{roster}"))?;
        let codes = self.command("roster import roster.csv")?;
        let login = |row: &str| format!("login {}", row.split(',').step_by(2).join(" "));
        Ok(codes.lines().skip(1).map(login).collect())
    }

    /// How many files the process has open, on systems with `/proc`.
    pub(crate) fn open_files(&self) -> Option<usize> {
        Some(fs::read_dir(format!("/proc/{}/fd", self.child.id())).ok()?.count())
    }

    /// What the process has used so far, on systems with `/proc`.
    pub(crate) fn cpu_time(&self) -> Option<CpuTime> {
        const MICROSECONDS_A_TICK: f64 = 10_000.0;
        let status = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).ok()?;
        let ticks = status.rsplit_once(')')?.1.split_whitespace().skip(11).map(str::parse::<f64>);
        let (user, kernel) = ticks.map_while(Result::ok).next_tuple()?;
        Some(CpuTime { user: user * MICROSECONDS_A_TICK, kernel: kernel * MICROSECONDS_A_TICK })
    }

    /// The process's resident memory, on systems with `/proc`.
    pub(crate) fn resident_kib(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
