//! The address to listen on, as people write it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An address and port. Either may be left out, for this machine only or for port 2323.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct ListenAddress(pub SocketAddr);

/// Text that is not a [`ListenAddress`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an address and a port, such as 127.0.0.1:2323, 0.0.0.0:2323 or [::]:2323")]
pub(crate) struct BadAddress;

impl Default for ListenAddress {
    fn default() -> Self {
        Self((Ipv4Addr::LOCALHOST, 2323).into())
    }
}

impl FromStr for ListenAddress {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let Self(default) = Self::default();
        let text = text.trim().to_lowercase().replace("localhost", &default.ip().to_string());
        let address = (text.parse().ok())
            .or_else(|| Some((text.parse::<IpAddr>().ok()?, default.port()).into()))
            .or_else(|| Some((default.ip(), text.parse().ok()?).into()));
        address.map(Self).ok_or(BadAddress)
    }
}

impl TryFrom<String> for ListenAddress {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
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
            assert_eq!(text.parse(), Ok(ListenAddress(address.parse().unwrap())));
        }
        assert_eq!("127.0.0.1:99999".parse::<ListenAddress>(), Err(BadAddress));
    }
}
