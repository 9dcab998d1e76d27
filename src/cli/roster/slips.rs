//! `--slips`: the file that holds new codes until they are printed.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::config::Config;
use crate::course::Enrolment;
use crate::records::journal::DataFolder;
use crate::server::ask;
use crate::server::operations::Address;
use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use crate::cli::remark;

#[derive(clap::Args)]
pub(crate) struct Slips {
    /// Also write a page to print and cut, with a slip for each new code
    #[arg(long, value_name = "FILE")]
    slips: Option<PathBuf>,

    /// The host, or host:port, that the slips name [default: this machine, and the server's port]
    #[arg(long, value_name = "HOST", requires = "slips")]
    address: Option<String>,
}

/// A page that is written, private to its owner, but not yet in its place.
pub(super) struct SlipsFile {
    file: NamedTempFile,
    path: PathBuf,
    address: String,
}

impl Slips {
    /// This comes before the codes are stored, so that a bad path costs no one their code.
    pub(super) fn prepare(
        &self,
        enrolment: &Enrolment,
        config: &Config,
        folder: &DataFolder,
        may_overwrite: bool,
    ) -> anyhow::Result<Option<SlipsFile>> {
        let Some(path) = self.slips.clone() else { return Ok(None) };
        if enrolment.issued.is_empty() {
            remark(
                "There are no new codes, so no slips are written. gridhall roster reset makes new \
                 ones.",
            );
            return Ok(None);
        }
        ensure!(
            may_overwrite || !path.exists(),
            "{} already exists, and its codes cannot be shown again; name a new file",
            path.display()
        );
        let (host, port) = self.address(ask(folder, &Address).unwrap_or(config.listen.0));
        let page = enrolment.slips(&host, port)?;
        let write = || {
            let mut file = NamedTempFile::new_in(std::path::absolute(&path)?.with_file_name(""))?;
            file.write_all(page.as_bytes()).map(|()| file)
        };
        let file = write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(SlipsFile { file, path, address: format!("{host} {port}") }))
    }

    fn address(&self, listening: SocketAddr) -> (String, u16) {
        let host = match &self.address {
            Some(address) => address.clone(),
            None if listening.ip().is_loopback() || listening.ip().is_unspecified() => {
                gethostname::gethostname().to_string_lossy().into()
            }
            None => listening.ip().to_string(),
        };
        let split =
            host.rsplit_once(':').filter(|(name, _)| !name.contains(':') || name.ends_with(']'));
        let split = split.and_then(|(name, port)| {
            Some((name.trim_matches(['[', ']']).to_owned(), port.parse().ok()?))
        });
        split.unwrap_or((host, listening.port()))
    }
}

impl SlipsFile {
    pub(super) fn save(self) -> anyhow::Result<()> {
        let name = self.path.display();
        self.file.persist(&self.path).with_context(|| format!("cannot write {name}"))?;
        remark(format!("The slips are in {name}. They say: nc {}", self.address));
        Ok(())
    }
}
