//! Settings, and the file that they can be read from.

mod assignment;
mod boards;
mod doors;
mod listen;
mod period;
mod series;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use assignment::{AssignmentTable, BadAssignment};
pub(crate) use boards::read_board;
pub(crate) use doors::{DoorFlags, Doors, Proxy, SSH_PORT, WebUrl};
pub(crate) use listen::{DoorSetting, ListenAddress, TELNET};
use period::Moment;
pub(crate) use period::{BadPeriod, Period, read_deadline};

use crate::course::{Assignment, CourseSettings};
use crate::rules::game::Rejection;
use crate::rules::peg::BadDrawing;
use crate::text::decoded;

/// The largest settings file or drawing, in bytes.
const MAX_FILE: u64 = 1 << 20;

/// Every setting. `config/gridhall.toml` documents each one at its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    /// The folder that holds the journal.
    pub data: PathBuf,
    /// Where the server listens for `nc` and `telnet`.
    pub listen: ListenAddress,
    /// Where it listens for `ssh`. Its default depends on `listen`.
    #[serde(skip_serializing)]
    pub ssh: DoorSetting,
    /// Where it listens for browsers. Its default depends on `listen`.
    #[serde(skip_serializing)]
    pub web: DoorSetting,
    /// Where players find the page, if that is by another name or through a proxy.
    pub web_url: Option<WebUrl>,
    /// The proxies that are believed about their clients' addresses.
    pub web_proxies: Vec<Proxy>,
    /// The PEM file with the web door's certificate and its chain.
    pub tls_certificate: Option<PathBuf>,
    /// The PEM file with its key, if that is another.
    pub tls_key: Option<PathBuf>,
    /// The most players at once.
    pub max_sessions: Limit,
    /// The most players at once from one address.
    pub max_per_address: Limit,
    /// The fastest that one session's lines are answered.
    pub max_lines_per_second: Limit,
    /// How often one student, or the guests at one address, may connect.
    pub max_new_sessions_per_minute: Limit,
    /// How much they may add to the journal and the log.
    pub max_stored_mib_per_day: Limit,
    /// How much of a core they may use for hints, new puzzles and look-ups.
    pub max_solver_minutes_per_hour: Limit,
    /// How much of the disk is kept for students who have logged in.
    pub reserved_disk_mib: Limit,
    /// How long a player may send nothing.
    pub idle_seconds: Limit,
    /// How long a client may leave a reply unread.
    pub stall_seconds: Limit,
    /// The form of the server's log.
    pub log_format: LogFormat,
    /// Whether only students on the roster may play.
    pub require_login: bool,
    /// Whether a login code is taken from another machine through a door that is not encrypted.
    pub plain_logins: bool,
    /// The IANA name of the zone that assignments' times are in, and the daily puzzle's days.
    pub time_zone: Option<String>,
    /// The `[[assignment]]` tables. `config/class.toml` documents them.
    #[serde(rename = "assignment", alias = "assignments", skip_serializing_if = "Vec::is_empty")]
    pub assignments: Vec<AssignmentTable>,
    /// The files in which the instructor's own pegboards are drawn, by name.
    pub boards: BTreeMap<String, PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            data: "gridhall-data".into(),
            listen: listen::TELNET.into(),
            ssh: DoorSetting::default(),
            web: DoorSetting::default(),
            web_url: None,
            web_proxies: Vec::new(),
            tls_certificate: None,
            tls_key: None,
            max_sessions: Limit(10_000),
            max_per_address: Limit(2_000),
            max_lines_per_second: Limit(100),
            max_new_sessions_per_minute: Limit(120),
            max_stored_mib_per_day: Limit(256),
            max_solver_minutes_per_hour: Limit(30),
            reserved_disk_mib: Limit(256),
            idle_seconds: Limit(3_600),
            stall_seconds: Limit(60),
            log_format: LogFormat::Text,
            require_login: false,
            plain_logins: true,
            time_zone: None,
            assignments: Vec::new(),
            boards: BTreeMap::new(),
        }
    }
}

/// An upper limit, where 0 means none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limit(pub u32);

impl Limit {
    /// The limit, if there is one.
    pub(crate) fn get(self) -> Option<NonZeroU32> {
        NonZeroU32::new(self.0)
    }

    /// Whether `count` leaves no room for one more.
    pub(crate) fn is_reached_by(self, count: u32) -> bool {
        self.get().is_some_and(|limit| count >= limit.get())
    }
}

impl FromStr for Limit {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// The form of the server's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogFormat {
    /// A line of text an event.
    Text,
    /// A JSON object an event.
    Json,
}

/// Why a settings file, or a file that it names, cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// It cannot be read.
    #[error("cannot read {0}")]
    Read(PathBuf, #[source] io::Error),
    /// It has an unknown key or a bad value. The source names the line.
    #[error("{0} has a mistake")]
    Parse(PathBuf, #[source] Box<toml::de::Error>),
    /// It is past the limit.
    #[error("{0} is larger than {MAX_FILE} bytes")]
    TooLarge(PathBuf),
    /// It should have a board drawn in it.
    #[error("{0} is not a board")]
    Drawing(PathBuf, #[source] BadDrawing),
    /// A board of this name cannot be played.
    #[error("cannot offer the board {0:?}")]
    Board(String, #[source] Rejection),
    /// Its `time_zone` is unknown.
    #[error(transparent)]
    Zone(BadAssignment),
    /// The assignment of this name has a mistake.
    #[error("cannot set the assignment {0:?}")]
    Assignment(String, #[source] BadAssignment),
}

impl Config {
    /// Reads a settings file. What it leaves out keeps its default.
    pub(crate) fn load(path: &Path) -> Result<Self, Error> {
        let mut config: Self = toml::from_str(&read_text(path)?)
            .map_err(|source| Error::Parse(path.into(), source.into()))?;
        let puzzles = config.assignments.iter_mut().filter_map(|table| table.file.as_mut());
        let tls = config.tls_certificate.iter_mut().chain(&mut config.tls_key);
        for file in config.boards.values_mut().chain(puzzles).chain(tls) {
            *file = path.with_file_name(&*file);
        }
        Ok(config)
    }

    /// Checks the assignments and the instructor's own boards, and reads their files.
    pub(crate) fn course_settings(&self) -> Result<CourseSettings, Error> {
        Ok(CourseSettings {
            presets: boards::presets(&self.boards)?,
            require_login: self.require_login,
            assignments: self.read_assignments()?,
            time_zone: self
                .time_zone
                .as_deref()
                .map(assignment::zone_named)
                .transpose()
                .map_err(Error::Zone)?,
        })
    }

    fn read_assignments(&self) -> Result<Vec<Assignment>, Error> {
        let mut assignments = Vec::new();
        for table in &self.assignments {
            assignments.push(table.read(self.time_zone.as_deref(), &assignments)?);
        }
        Ok(assignments)
    }
}

/// A small file that the settings name, as text.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| decoded(file).take(MAX_FILE + 1).read_to_end(&mut bytes)))
        .map_err(|source| Error::Read(path.into(), source))?;
    if bytes.len() as u64 > MAX_FILE {
        return Err(Error::TooLarge(path.into()));
    }
    Ok(String::from_utf8_lossy_owned(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(bytes: &[u8]) -> Result<Config, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Config::load(file.path()).map_err(|error| format!("{:#}", anyhow::anyhow!(error)))
    }

    #[test]
    fn the_example_file_has_every_setting_at_its_default_under_a_comment() {
        let example = include_str!("../../config/gridhall.toml");
        let defaults = toml::Table::try_from(Config::default()).unwrap();
        assert_eq!(example.parse::<toml::Table>().unwrap(), defaults);

        let lines: Vec<_> = example.lines().collect();
        for [above, line] in lines.array_windows() {
            assert!(line.is_empty() || line.starts_with('#') || above.starts_with('#'), "{line}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for mistake in ["max_sesions = 5", "max_sessions = -1", "listen = 'x y'", "log_format = 3"]
        {
            let error = load(format!("data = 'd'\n\n{mistake}\n").as_bytes()).unwrap_err();
            assert!(error.contains("line 3") && error.contains(mistake), "{error}");
        }
    }

    #[test]
    fn a_file_saved_by_notepad_is_read() {
        let text = "\u{feff}max_sessions = 5\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = Config { max_sessions: Limit(5), ..Config::default() };
        assert_eq!(load(text.as_bytes()).unwrap(), expected);
        assert_eq!(load(&utf16).unwrap(), expected);
    }
}
