//! Where each door is, by the settings and the flags together.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use url::Url;

use super::listen::TELNET;
use super::{Config, DoorSetting, ListenAddress};

const WEB_PORT: u16 = 8023;

/// Where a server's doors are, or will be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Doors {
    pub telnet: SocketAddr,
    pub web: Option<SocketAddr>,
    /// The web door speaks HTTPS.
    pub has_tls: bool,
    /// Where players find the page, if the settings say.
    pub web_url: Option<WebUrl>,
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

impl Config {
    /// Where the doors are to be. The telnet door's address never widens another's.
    pub(crate) fn doors(&self) -> Doors {
        let telnet = self.listen.or(TELNET);
        let port = if telnet.port() == 0 { 0 } else { WEB_PORT };
        Doors {
            telnet,
            web: match self.web {
                DoorSetting::Off => None,
                DoorSetting::At(address) => Some(address.or((TELNET.ip(), port).into())),
            },
            has_tls: self.tls_certificate.is_some(),
            web_url: self.web_url.clone(),
        }
    }

    /// The same settings, under the flags `--listen`, `--web` and `--lab`.
    pub(crate) fn with_doors(
        self,
        listen: Option<ListenAddress>,
        web: Option<DoorSetting>,
        is_lab: bool,
    ) -> Self {
        let address = |file: ListenAddress, flag| {
            if is_lab { file.for_lab(flag) } else { Option::unwrap_or(flag, file) }
        };
        let web = match (self.web, web) {
            (_, Some(DoorSetting::Off)) | (DoorSetting::Off, None) => DoorSetting::Off,
            (_, Some(DoorSetting::At(flag))) => DoorSetting::At(address(flag, Some(flag))),
            (DoorSetting::At(file), None) => DoorSetting::At(address(file, None)),
        };
        Self { listen: address(self.listen, listen), web, ..self }
    }
}

impl Doors {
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

    #[test]
    fn only_lab_or_its_own_address_opens_the_web_door_to_the_network() {
        for (file, listen, web, is_lab, expected) in [
            ("", "", "", false, "127.0.0.1:2323 127.0.0.1:8023"),
            ("", "0.0.0.0:23", "", false, "0.0.0.0:23 127.0.0.1:8023"),
            ("", "0.0.0.0:0", "", false, "0.0.0.0:0 127.0.0.1:0"),
            ("", "", "::", false, "127.0.0.1:2323 [::]:8023"),
            ("", "", "", true, "0.0.0.0:2323 0.0.0.0:8023"),
            ("", "4000", "localhost:80", true, "0.0.0.0:4000 127.0.0.1:80"),
            ("listen = 'localhost:5'\nweb = '[::]:6'", "", "", true, "0.0.0.0:5 [::]:6"),
            ("web = 'OFF'", "", "", true, "0.0.0.0:2323 off"),
            ("web = 'off'", "", "9", false, "127.0.0.1:2323 127.0.0.1:9"),
        ] {
            let config: Config = toml::from_str(file).unwrap();
            let doors = config.with_doors(listen.parse().ok(), web.parse().ok(), is_lab).doors();
            let web = doors.web.map_or("off".into(), |it| it.to_string());
            assert_eq!(format!("{} {web}", doors.telnet), expected);
        }
    }
}
