//! Where each door is, by the settings and the flags together.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use url::Url;

use super::listen::TELNET;
use super::{Config, DoorSetting, ListenAddress};

pub(crate) const SSH_PORT: u16 = 2022;
const WEB_PORT: u16 = 8023;

/// Where a server's doors are, or will be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Doors {
    pub telnet: SocketAddr,
    pub ssh: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
    /// The web door speaks HTTPS.
    pub has_tls: bool,
    /// Where players find the page, if the settings say.
    pub web_url: Option<WebUrl>,
    /// The doors that are not encrypted take login codes from other machines.
    pub plain_logins: bool,
}

/// The address of the play page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct WebUrl(pub Url);

/// Text that is not a [`WebUrl`].
#[derive(Debug, thiserror::Error)]
#[error("expected the page's address, such as https://puzzles.example.edu/")]
pub(crate) struct BadUrl;

/// A proxy's address, or a network of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Proxy(pub IpNet);

/// The flags that say where the doors are.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct DoorFlags {
    /// Admit other machines, at every door
    #[arg(long)]
    lab: bool,

    /// Where to listen for nc and telnet [default: 127.0.0.1:2323]
    #[arg(long, value_name = "ADDR")]
    listen: Option<ListenAddress>,

    /// Where to listen for ssh [default: 127.0.0.1:2022]
    #[arg(long, value_name = "ADDR|off")]
    ssh: Option<DoorSetting>,

    /// Where to listen for browsers [default: 127.0.0.1:8023]
    #[arg(long, value_name = "ADDR|off")]
    web: Option<DoorSetting>,
}

impl Config {
    /// Where the doors are to be. The telnet door's address never widens another's.
    pub(crate) fn doors(&self) -> Doors {
        let telnet = self.listen.or(TELNET);
        let door = |setting, usual_port| {
            let DoorSetting::At(address) = setting else { return None };
            let port = if telnet.port() == 0 { 0 } else { usual_port };
            Some(address.or((TELNET.ip(), port).into()))
        };
        Doors {
            telnet,
            ssh: door(self.ssh, SSH_PORT),
            web: door(self.web, WEB_PORT),
            has_tls: self.tls_certificate.is_some(),
            web_url: self.web_url.clone(),
            plain_logins: self.plain_logins,
        }
    }

    /// The same settings, under these flags.
    pub(crate) fn with_doors(self, DoorFlags { lab, listen, ssh, web }: DoorFlags) -> Self {
        let address = |file: ListenAddress, flag| {
            if lab { file.for_lab(flag) } else { Option::unwrap_or(flag, file) }
        };
        let door = |file, flag| match (file, flag) {
            (_, Some(DoorSetting::Off)) | (DoorSetting::Off, None) => DoorSetting::Off,
            (_, Some(DoorSetting::At(flag))) => DoorSetting::At(address(flag, Some(flag))),
            (DoorSetting::At(file), None) => DoorSetting::At(address(file, None)),
        };
        let (ssh, web) = (door(self.ssh, ssh), door(self.web, web));
        Self { listen: address(self.listen, listen), ssh, web, ..self }
    }
}

impl Doors {
    /// The same, less any door that can be closed and that only this machine can reach.
    pub(crate) fn open_to_others(&self) -> Self {
        let is_open = |door: &SocketAddr| !door.ip().is_loopback();
        let web = self.web.filter(|web| is_open(web) || self.web_url.is_some());
        Self { ssh: self.ssh.filter(is_open), web, ..self.clone() }
    }

    /// The page's address for those who know this machine as `host`, if there is a page.
    pub(crate) fn page(&self, host: &str) -> Option<String> {
        let port = self.web?.port();
        let scheme = if self.has_tls { "https" } else { "http" };
        let host = if host.contains(':') { format!("[{host}]") } else { host.into() };
        let direct = || format!("{scheme}://{host}:{port}/");
        Some(self.web_url.as_ref().map_or_else(direct, |WebUrl(url)| url.to_string()))
    }
}

impl FromStr for WebUrl {
    type Err = BadUrl;

    fn from_str(text: &str) -> Result<Self, BadUrl> {
        let mut url = Url::parse(text).map_err(|_| BadUrl)?;
        let is_plain = url.query().or(url.fragment()).is_none() && url.username().is_empty();
        (is_plain && ["http", "https"].contains(&url.scheme())).ok_or(BadUrl)?;
        // The page asks for its files by paths that start from here.
        url.set_path(&format!("{}/", url.path().trim_suffix('/')));
        Ok(Self(url))
    }
}

impl TryFrom<String> for WebUrl {
    type Error = BadUrl;

    fn try_from(text: String) -> Result<Self, BadUrl> {
        text.parse()
    }
}

impl TryFrom<String> for Proxy {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "expected an address such as 127.0.0.1 or 192.0.2.0/24")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(clap::Parser)]
    struct Line {
        #[command(flatten)]
        flags: DoorFlags,
    }

    #[test]
    fn only_lab_or_its_own_address_opens_a_door_to_the_network() {
        for (file, flags, expected) in [
            ("", "", "127.0.0.1:2323 127.0.0.1:2022 127.0.0.1:8023"),
            ("", "--listen 0.0.0.0:23", "0.0.0.0:23 127.0.0.1:2022 127.0.0.1:8023"),
            ("", "--listen 0.0.0.0:0", "0.0.0.0:0 127.0.0.1:0 127.0.0.1:0"),
            ("", "--web :: --ssh 22", "127.0.0.1:2323 127.0.0.1:22 [::]:8023"),
            ("", "--lab", "0.0.0.0:2323 0.0.0.0:2022 0.0.0.0:8023"),
            ("", "--lab --listen 4 --ssh off --web localhost:8", "0.0.0.0:4 off 127.0.0.1:8"),
            ("listen = 'localhost:5'\nweb = '[::]:6'", "--lab", "0.0.0.0:5 0.0.0.0:2022 [::]:6"),
            ("ssh = 'off'\nweb = 'OFF'", "--lab", "0.0.0.0:2323 off off"),
            ("web = 'off'", "--web 9", "127.0.0.1:2323 127.0.0.1:2022 127.0.0.1:9"),
        ] {
            let config: Config = toml::from_str(file).unwrap();
            let line: Line = clap::Parser::parse_from(format!("serve {flags}").split_whitespace());
            let doors = config.with_doors(line.flags).doors();
            let [ssh, web] =
                [doors.ssh, doors.web].map(|it| it.map_or("off".into(), |it| it.to_string()));
            assert_eq!(format!("{} {ssh} {web}", doors.telnet), expected);
        }
    }
}
