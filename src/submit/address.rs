//! Where a server is, as a student types it.

use std::fmt::{self, Display};
use std::str::FromStr;

use url::{Host, Url};

use crate::config::{SSH_PORT, TELNET};

/// `HOST:PORT` or `ssh://HOST:PORT`. A port that is left out is the door's usual one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) is_ssh: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("give HOST:PORT, as for nc, or ssh://HOST:PORT")]
pub(crate) struct BadAddress;

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let scheme = if text.contains("://") { "" } else { "telnet://" };
        let url = Url::parse(&format!("{scheme}{}", text.trim())).or(Err(BadAddress))?;
        let (is_ssh, usual_port) = match url.scheme() {
            "ssh" => (true, SSH_PORT),
            "telnet" => (false, TELNET.port()),
            _ => return Err(BadAddress),
        };
        let host = match url.host().ok_or(BadAddress)? {
            Host::Ipv6(address) => address.to_string(),
            host => host.to_string().to_lowercase(),
        };
        Ok(Self { host, port: url.port().unwrap_or(usual_port), is_ssh })
    }
}

impl Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} port {}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_a_server() {
        let read = |text: &str| text.parse().ok().map(|it: Address| (it.to_string(), it.is_ssh));
        assert_eq!(read("Lab.example.edu:99"), Some(("lab.example.edu port 99".into(), false)));
        assert_eq!(read("lab"), Some(("lab port 2323".into(), false)));
        assert_eq!(read("SSH://ada@[::1]/"), Some(("::1 port 2022".into(), true)));
        assert_eq!([read("http://lab:8023/"), read("lab:x"), read("")], [None, None, None]);
    }
}
