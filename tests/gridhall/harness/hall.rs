//! The real binary, on a data folder of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use super::Player;

/// A scratch folder to run commands in.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
        command.current_dir(&self.0).env_remove("RUST_LOG").args(args);
        command
    }

    /// The stdout of a command that must succeed.
    pub(crate) fn run(&self, args: &[&str]) -> String {
        self.pipe(args, "")
    }

    pub(crate) fn pipe(&self, args: &[&str], stdin: &str) -> String {
        let run = assert_cmd::Command::from(self.command(args)).write_stdin(stdin).assert();
        String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
    }

    /// The stdout and the stderr of a command that must succeed.
    pub(crate) fn outputs(&self, args: &[&str]) -> (Vec<u8>, String) {
        let run = assert_cmd::Command::from(self.command(args)).assert().success();
        let output = run.get_output().clone();
        (output.stdout, String::from_utf8(output.stderr).unwrap())
    }

    /// The stderr of a command that must exit with `code`.
    pub(crate) fn fail(&self, code: i32, args: &[&str]) -> String {
        let run = assert_cmd::Command::from(self.command(args)).assert().code(code);
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    }

    pub(crate) fn json(&self, args: &[&str]) -> Vec<Value> {
        self.run(args).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What a command prints as one JSON value, over any number of lines.
    pub(crate) fn json_document(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(args)).unwrap()
    }

    /// The text of each move that the journal holds for a session.
    pub(crate) fn moves(&self, id: &str) -> Vec<String> {
        let events = self.json(&["export", id, "--format", "jsonl"]);
        let moves = events.iter().filter(|event| event["kind"] == "move");
        moves.map(|event| event["text"].as_str().unwrap().into()).collect()
    }

    /// How each session ended, newest first.
    pub(crate) fn endings(&self) -> Vec<String> {
        let sessions = self.json(&["sessions", "--json"]);
        sessions.iter().map(|session| session["ending"].as_str().unwrap_or("open").into()).collect()
    }

    pub(crate) fn journal(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path(super::JOURNAL)).unwrap()
    }

    /// Starts a server on a free loopback port, with its log going to [`Folder::log`].
    pub(crate) fn serve(&self, flags: &[&str]) -> Server {
        let mut command = self.command(&["serve", "--listen", "127.0.0.1:0"]);
        Server::start(command.args(flags).stderr(File::create(self.path("log")).unwrap()))
    }

    /// The same, with these settings.
    pub(crate) fn serve_with(&self, settings: &str) -> Server {
        self.write("settings.toml", settings);
        self.serve(&["--config", "settings.toml"])
    }

    /// A command whose syncs fail while the file `fail-sync` exists, and wait while `hold-sync` does.
    #[cfg(target_os = "linux")]
    pub(crate) fn with_faulty_syncs(&self, args: &[&str]) -> Command {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/faulty-sync.c");
        let library = self.path("sync.so");
        if !library.exists() {
            let mut compile = assert_cmd::Command::new("cc");
            compile.args(["-shared", "-fPIC", source, "-o"]).arg(&library).assert().success();
        }
        let mut command = self.command(args);
        command.env("LD_PRELOAD", library).stderr(Stdio::null());
        command
    }

    /// Puts a student on the roster, and gives their login line.
    pub(crate) fn enrol(&self) -> String {
        let codes = self.pipe(&["roster", "import", "-"], "id,name\nada,Ada\n");
        format!("login ada {}", codes.trim().rsplit(',').next().unwrap())
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }
}

/// A running `gridhall serve`, killed when it is dropped.
pub(crate) struct Server {
    child: Child,
    pub(crate) address: SocketAddr,
    pub(crate) ssh: Option<SocketAddr>,
    /// What it printed after its addresses.
    pub(crate) banner: String,
    /// The address of its page, if that door is open.
    pub(crate) page: Option<String>,
}

impl Server {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.next().unwrap().strip_prefix("listening on ").unwrap().parse().unwrap();
        let others: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        let after = |start| others.iter().find_map(|line| line.strip_prefix(start));
        let ssh = after("ssh on ").map(|address| address.parse().unwrap());
        let page = after("web on ").map(String::from);
        let rest = lines.take_while(|line| !line.starts_with("Press Ctrl-C"));
        Self { child, address, ssh, page, banner: rest.collect::<Vec<_>>().join("\n") }
    }

    /// Where its web door is.
    pub(crate) fn web(&self) -> SocketAddr {
        self.page.as_ref().unwrap().split('/').nth(2).unwrap().parse().unwrap()
    }

    pub(crate) fn connect(&self) -> Player {
        Player::connect(self.address)
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Sets one of the system's limits on it, or with `None` lifts that as far as it goes.
    #[cfg(target_os = "linux")]
    pub(crate) fn limit(&self, resource: rustix::process::Resource, limit: Option<u64>) {
        let maximum = rustix::process::getrlimit(resource).maximum;
        let limit = rustix::process::Rlimit { current: limit.or(maximum), maximum };
        rustix::process::prlimit(Some(Pid::from_child(&self.child)), resource, limit).unwrap();
    }

    pub(crate) fn stop(mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
