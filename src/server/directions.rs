//! What players are told about where to connect, and whether that would get them here.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::config::{Doors, WebUrl};
use crate::course::Directions;
use crate::records::journal::{Error, Reader, TableWriter};

/// The fact that holds the latest server's [`Ports`].
const LAST_PORTS: &str = "ports";

/// [`Doors`] without their addresses, of which a pruned journal must hold none.
#[derive(Serialize, Deserialize)]
struct Ports {
    telnet: u16,
    web: Option<u16>,
    has_tls: bool,
    web_url: Option<WebUrl>,
}

/// The way to `doors` from another machine, which may know this one as `host`.
pub(crate) fn to(doors: &Doors, host: Option<&str>) -> Directions {
    let name = |door: SocketAddr| match host {
        Some(host) => host.into(),
        None if door.ip().is_loopback() || door.ip().is_unspecified() => {
            gethostname::gethostname().to_string_lossy().into_owned()
        }
        None => door.ip().to_string(),
    };
    let page = doors.web.and_then(|web| doors.page(&name(web))?.parse().ok());
    Directions { host: name(doors.telnet), port: doors.telnet.port(), page }
}

/// A warning for each way in which slips would not lead to `doors`.
pub(crate) fn doubts(slips: &Directions, doors: &Doors) -> Vec<String> {
    let Directions { host, port, page } = slips;
    let is_here = |host: &str| {
        host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    };
    let doubt = |said: String, host: &str, port: Option<u16>, door: Option<SocketAddr>| {
        let fault = match door {
            None => "the web door is closed".into(),
            Some(door) if port != Some(door.port()) => format!("the server is on {door}"),
            Some(door) if door.ip().is_loopback() && !is_here(host) => {
                "only this machine can connect there; serve --lab admits others".into()
            }
            Some(_) => return None,
        };
        Some(format!("slips say {said}, but {fault}"))
    };
    let is_proxied = |page: &url::Url| doors.web_url.as_ref().is_some_and(|url| url.0 == *page);
    let web = page.as_ref().filter(|page| !is_proxied(page)).and_then(|page| {
        doubt(page.to_string(), page.host_str()?, page.port_or_known_default(), doors.web)
    });
    let telnet = doubt(format!("nc {host} {port}"), host, Some(*port), Some(doors.telnet));
    web.into_iter().chain(telnet).collect()
}

/// Where the doors of the latest server on a journal were, as far as its ports say.
pub(crate) fn last_doors(reader: &Reader) -> Option<Doors> {
    let Ports { telnet, web, has_tls, web_url } =
        serde_json::from_str(&reader.fact(LAST_PORTS).ok()??).ok()?;
    let door = |port| SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port);
    Some(Doors { telnet: door(telnet), web: web.map(door), has_tls, web_url })
}

/// Notes a server's ports, for slips that are made once it has stopped.
pub(crate) fn store_ports(doors: &Doors, tables: &mut TableWriter) -> Result<(), Error> {
    let Doors { telnet, web, has_tls, web_url } = doors.clone();
    let ports = Ports { telnet: telnet.port(), web: web.map(|it| it.port()), has_tls, web_url };
    tables.set_fact(LAST_PORTS, &serde_json::json!(ports).to_string())
}
