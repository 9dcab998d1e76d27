//! `gridhall dashboard`

use std::io::Write;

use url::Url;

use super::office::ask;
use super::remark;
use super::settings::Settings;
use crate::course::{Days, LINK_LIFE};
use crate::server::operations::MakeLink;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Make the link for this assistant, to send to them
    #[arg(long = "for", value_name = "ID")]
    assistant: Option<String>,

    /// Keep the browser signed in for this many days, up to 255; only for one's own device [default:
    /// until it is closed, and 12 hours at most]
    #[arg(long, value_name = "N")]
    days: Option<Days>,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let Self { assistant, days, settings } = self;
        let link = ask(&settings.folder()?, &MakeLink { assistant, days })?;
        writeln!(out, "{}", link.url)?;
        out.flush()?;
        remark(format!("This link works once, within {} minutes.", LINK_LIFE.as_mins()));
        let url = Url::parse(&link.url)?;
        if let (false, Some(host), Some(port)) =
            (link.is_shared, url.host_str(), url.port_or_known_default())
        {
            let machine = gethostname::gethostname();
            remark(format!(
                "Without HTTPS it opens only on this machine. From another, first run:\n  \
                 ssh -N -L {port}:{host}:{port} {}",
                machine.to_string_lossy()
            ));
        }
        Ok(())
    }
}
