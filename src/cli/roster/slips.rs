//! `--slips`: the file that holds new codes until they are printed.

use std::io::Write;
use std::net::IpAddr;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, ensure};
use itertools::Itertools;
use tempfile::NamedTempFile;
use url::Host;

use crate::cli::office::ask;
use crate::cli::{remark, warn};
use crate::config::{Config, Doors, WebUrl};
use crate::course::{Directions, Endpoint, Enrolment};
use crate::doors::ssh::HostKey;
use crate::records::journal::{DataFolder, Reader, TableWriter};
use crate::server::directions;
use crate::server::operations::Address;

#[derive(clap::Args)]
pub(crate) struct Slips {
    /// Also write a page to print and cut, with a slip for each new code
    #[arg(long, value_name = "FILE")]
    slips: Option<PathBuf>,

    /// The host that the slips name, with any port for nc [default: this machine, and the server's]
    #[arg(long, value_name = "HOST[:PORT]", requires = "slips")]
    address: Option<HostAndPort>,

    /// The web address that they give [default: web_url, or else that host and the server's port]
    #[arg(long, value_name = "URL", requires = "slips")]
    web_url: Option<WebUrl>,
}

#[derive(Clone)]
struct HostAndPort {
    host: String,
    port: Option<NonZeroU16>,
}

/// A page that is written, private to its owner, but not yet in its place.
pub(super) struct SlipsFile {
    file: NamedTempFile,
    path: PathBuf,
    directions: Directions,
    /// Where the server was found to be. Without that, the ports are a guess.
    doors: Option<Doors>,
    /// The page has every student's code.
    is_all: bool,
}

impl FromStr for HostAndPort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        (!text.contains('/')).ok_or("give only a host, and any web address with --web-url")?;
        let split = text.rsplit_once(':').filter(|(it, _)| !it.contains(':') || it.ends_with(']'));
        let (host, port) = split.map_or((text, None), |(host, port)| (host, Some(port)));
        let port = port.map(str::parse).transpose().map_err(|_| "a port is from 1 to 65535")?;
        let host = host.trim_matches(['[', ']']);
        let is_label = |label: &str| label.starts_with(char::is_alphanumeric);
        let is_host = match host.parse::<IpAddr>() {
            Ok(ip) => !ip.is_unspecified(),
            Err(_) => Host::parse(host).is_ok() && host.trim_suffix('.').split('.').all(is_label),
        };
        is_host.ok_or("that is no name or address that a student could connect to")?;
        Ok(Self { host: host.into(), port })
    }
}

impl Slips {
    /// This comes before the codes are stored, so that a mistake costs no one their code.
    pub(super) fn prepare(
        &self,
        enrolment: &Enrolment,
        config: &Config,
        folder: &DataFolder,
        is_all: bool,
    ) -> anyhow::Result<Option<SlipsFile>> {
        let Some(path) = self.slips.clone() else { return Ok(None) };
        if enrolment.issued.is_empty() {
            remark(
                "There are no new codes, so no slips are written. gridhall roster reset makes new \
                 ones.",
            );
            return Ok(None);
        }
        // After a reset for all, any earlier page of slips is worthless.
        ensure!(
            is_all || !path.exists(),
            "{} already exists, and its codes cannot be shown again; name a new file",
            path.display()
        );
        let doors = find_doors(config, folder);
        let directions = self.directions(doors.clone().unwrap_or_else(|| config.doors()))?;
        let key =
            directions.ssh.as_ref().map(|_| HostKey::read_or_make(&mut TableWriter::open(folder)?));
        let fingerprint = key.transpose()?.map(|key| key.fingerprint());
        let page = directions.slips(enrolment, fingerprint.as_deref())?;
        let write = || {
            let mut file = NamedTempFile::new_in(std::path::absolute(&path)?.with_file_name(""))?;
            file.write_all(page.as_bytes()).map(|()| file)
        };
        let file = write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(SlipsFile { file, path, directions, doors, is_all }))
    }

    fn directions(&self, mut doors: Doors) -> anyhow::Result<Directions> {
        if let Some(port) = self.address.as_ref().and_then(|address| address.port) {
            doors.telnet.set_port(port.get());
        }
        let host = self.address.as_ref().map(|address| address.host.as_str());
        let mut directions = directions::to(&doors, host);
        directions.page = self.web_url.clone().map(|WebUrl(url)| url).or(directions.page);
        ensure!(
            directions != Directions::default(),
            "plain_logins is false and neither SSH nor HTTPS is on, so no slip could be used"
        );
        let page = directions
            .page
            .as_ref()
            .and_then(|page| Some(Endpoint { host: page.host_str()?.into(), port: page.port()? }));
        let Directions { ssh, telnet, .. } = &directions;
        ensure!(
            [&page, ssh, telnet].into_iter().flatten().all(|door| door.port != 0),
            "the settings leave a port to chance, so start the server before making slips"
        );
        for (other, name) in [(&page, "the page's"), (ssh, "SSH's")] {
            ensure!(
                telnet.is_none() || telnet != other,
                "port {} is {name}, and the port in --address is for nc",
                doors.telnet.port()
            );
        }
        Ok(directions)
    }
}

/// Where the running server is, or else where the settings put it, or else where it last was.
fn find_doors(config: &Config, folder: &DataFolder) -> Option<Doors> {
    (ask(folder, &Address).ok())
        .or_else(|| Some(config.doors()).filter(|doors| *doors != Config::default().doors()))
        .or_else(|| directions::last_doors(&Reader::open(folder).ok()?))
}

impl SlipsFile {
    pub(super) fn save(self, tables: &mut TableWriter) -> anyhow::Result<()> {
        let name = self.path.display();
        self.file.persist(&self.path).with_context(|| format!("cannot write {name}"))?;
        remark(format!("The slips are in {name}. They say: {}", self.directions.ways().join(", ")));
        match &self.doors {
            Some(doors) => warn(&directions::doubts(&self.directions, doors)),
            None => remark(
                "No server is running, so those are the default ports. If it will have others, \
                 start it or pass its --config, and make these slips again with gridhall roster \
                 reset.",
            ),
        }
        Ok(self.directions.store(self.is_all, tables)?)
    }
}
