//! The addresses to listen on, as people write them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Where the telnet door is, unless it is told.
pub(crate) const TELNET: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 2323);

/// An address and a port. Either may be left out, for the door's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct ListenAddress {
    pub ip: Option<IpAddr>,
    pub port: Option<u16>,
}

/// The address of a door that can be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoorSetting {
    Off,
    At(ListenAddress),
}

/// Text that is not a [`ListenAddress`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an address and a port, such as 127.0.0.1:2323, 0.0.0.0:2323 or [::]:2323")]
pub(crate) struct BadAddress;

impl ListenAddress {
    /// The whole address, with what is left out taken from `default`.
    pub(super) fn or(self, default: SocketAddr) -> SocketAddr {
        SocketAddr::new(self.ip.unwrap_or(default.ip()), self.port.unwrap_or(default.port()))
    }

    /// What `--lab` makes of a file's address and any flag's. Only a flag can keep a door to this
    /// machine.
    pub(super) fn for_lab(self, flag: Option<Self>) -> Self {
        let address = flag.unwrap_or(Self { ip: self.ip.filter(|ip| !ip.is_loopback()), ..self });
        Self { ip: address.ip.or(Some(Ipv4Addr::UNSPECIFIED.into())), ..address }
    }
}

impl From<SocketAddr> for ListenAddress {
    fn from(address: SocketAddr) -> Self {
        Self { ip: Some(address.ip()), port: Some(address.port()) }
    }
}

impl FromStr for ListenAddress {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let text = text.trim().to_lowercase().replace("localhost", &TELNET.ip().to_string());
        (text.parse::<SocketAddr>().ok().map(Self::from))
            .or_else(|| Some(Self { ip: Some(text.parse().ok()?), port: None }))
            .or_else(|| Some(Self { ip: None, port: Some(text.parse().ok()?) }))
            .ok_or(BadAddress)
    }
}

impl TryFrom<String> for ListenAddress {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
    }
}

impl Serialize for ListenAddress {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.or(TELNET).serialize(out)
    }
}

impl Default for DoorSetting {
    fn default() -> Self {
        Self::At(ListenAddress::default())
    }
}

impl FromStr for DoorSetting {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        if text.trim().eq_ignore_ascii_case("off") {
            Ok(Self::Off)
        } else {
            text.parse().map(Self::At)
        }
    }
}

impl<'de> Deserialize<'de> for DoorSetting {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let setting = String::deserialize(input).ok().and_then(|text| text.parse().ok());
        let expected =
            r#"expected "off", or an address in quotes such as "0.0.0.0" or "0.0.0.0:PORT""#;
        setting.ok_or_else(|| de::Error::custom(expected))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_part_takes_the_safe_default() {
        for (text, address) in [
            ("[::1]:99", "[::1]:99"),
            ("0.0.0.0", "0.0.0.0:2323"),
            ("::", "[::]:2323"),
            ("4000", "127.0.0.1:4000"),
            ("localhost:4000", "127.0.0.1:4000"),
        ] {
            assert_eq!(text.parse::<ListenAddress>().unwrap().or(TELNET).to_string(), address);
        }
        assert_eq!("127.0.0.1:99999".parse::<ListenAddress>(), Err(BadAddress));
    }
}
