//! What players are told about where to connect, and whether that would get them here.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::config::{Doors, WebUrl};
use crate::course::{Directions, Endpoint};
use crate::dialogue::LoginRefusal;
use crate::records::journal::{Error, LAST_PORTS, Reader, TableWriter};

/// [`Doors`] without their addresses, of which a pruned journal must hold none.
#[derive(Serialize, Deserialize)]
struct Ports {
    telnet: u16,
    ssh: Option<u16>,
    web: Option<u16>,
    has_tls: bool,
    web_url: Option<WebUrl>,
    plain_logins: bool,
}

/// The ways to log in at `doors` from another machine, which may know this one as `host`.
pub(crate) fn to(doors: &Doors, host: Option<&str>) -> Directions {
    let name = |door: SocketAddr| match host {
        Some(host) => host.into(),
        None if door.ip().is_loopback() || door.ip().is_unspecified() => {
            gethostname::gethostname().to_string_lossy().into_owned()
        }
        None => door.ip().to_string(),
    };
    let address = |door: SocketAddr| Endpoint { host: name(door), port: door.port() };
    let page = doors.web.and_then(|web| doors.page(&name(web))?.parse().ok());
    Directions {
        page: page.filter(|page: &Url| doors.plain_logins || page.scheme() == "https"),
        ssh: doors.ssh.map(address),
        telnet: doors.plain_logins.then(|| address(doors.telnet)),
    }
}

/// What a student is told at a door that takes no code. It names the host as their `slips` do.
pub(super) fn refusal(doors: &Doors, slips: Option<&Directions>) -> LoginRefusal {
    let Directions { page, ssh, .. } = for_a_room(doors, slips);
    let ways =
        ssh.map(|ssh| ssh.ssh_command()).into_iter().chain(page.map(String::from)).join("\n  ");
    let way_on = if ways.is_empty() {
        "Ask your instructor where to log in.".into()
    } else {
        format!("To log in, use:\n  {ways}")
    };
    LoginRefusal(
        format!("This connection is not encrypted, so do not type your code here.\n{way_on}")
            .into(),
    )
}

/// The ways in from other machines, by the names that any `slips` give.
pub(super) fn for_a_room(doors: &Doors, slips: Option<&Directions>) -> Directions {
    let Directions { page, ssh, telnet } =
        to(&doors.open_to_others(), slips.and_then(Directions::host));
    Directions { page, ssh, telnet: telnet.filter(|_| !doors.telnet.ip().is_loopback()) }
}

/// The address of the play page that staff can use, and whether other machines can. It must be
/// known to be HTTPS for that, which a proxy's is only if the server `trusts_a_proxy`.
pub(super) fn for_staff(
    doors: &Doors,
    slips: Option<&Directions>,
    trusts_a_proxy: bool,
) -> Option<(String, bool)> {
    let mut web = doors.web?;
    let shared = for_a_room(doors, slips).page;
    if let Some(page) =
        shared.filter(|it| it.scheme() == "https" && (doors.has_tls || trusts_a_proxy))
    {
        return Some((page.into(), true));
    }
    if web.ip().is_unspecified() {
        web.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    Some((format!("{}://{web}/", if doors.has_tls { "https" } else { "http" }), false))
}

/// A warning if students on other machines could connect, and yet log in nowhere.
pub(crate) fn lockout(doors: &Doors) -> Option<String> {
    let open = doors.open_to_others();
    let is_open = !open.telnet.ip().is_loopback() || open.web.is_some();
    (is_open && to(&open, None) == Directions::default()).then(|| {
        "plain_logins is false, and no encrypted door admits other machines; serve --lab opens SSH"
            .into()
    })
}

/// A warning for each way in which slips would not lead to `doors`.
pub(crate) fn doubts(slips: &Directions, doors: &Doors) -> Vec<String> {
    let is_here = |host: &str| {
        host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    };
    let doubt = |said: String, host: &str, port: u16, door: Option<SocketAddr>, is_plain: bool| {
        let fault = match door {
            None => "that door is closed".into(),
            Some(door) if port != door.port() => format!("the server is on {door}"),
            Some(_) if is_here(host) => return None,
            Some(door) if door.ip().is_loopback() => {
                "only this machine can connect there; serve --lab admits others".into()
            }
            Some(_) if is_plain && !doors.plain_logins => {
                "plain_logins refuses a code there".into()
            }
            Some(_) => return None,
        };
        Some(format!("slips say {said}, but {fault}"))
    };
    let is_proxied = |page: &Url| doors.web_url.as_ref().is_some_and(|url| url.0 == *page);
    let web = slips.page.as_ref().filter(|page| !is_proxied(page)).and_then(|page| {
        let (host, port) = (page.host_str()?, page.port_or_known_default()?);
        doubt(page.to_string(), host, port, doors.web, page.scheme() == "http")
    });
    let ssh = slips
        .ssh
        .as_ref()
        .and_then(|to| doubt(to.ssh_command(), &to.host, to.port, doors.ssh, false));
    let telnet = slips
        .telnet
        .as_ref()
        .and_then(|to| doubt(to.nc_command(), &to.host, to.port, Some(doors.telnet), true));
    [web, ssh, telnet].into_iter().flatten().collect()
}

/// Where the doors of the latest server on a journal were, as far as its ports say.
pub(crate) fn last_doors(reader: &Reader) -> Option<Doors> {
    let Ports { telnet, ssh, web, has_tls, web_url, plain_logins } =
        serde_json::from_str(&reader.fact(LAST_PORTS).ok()??).ok()?;
    let door = |port| SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port);
    let (ssh, web) = (ssh.map(door), web.map(door));
    Some(Doors { telnet: door(telnet), ssh, web, has_tls, web_url, plain_logins })
}

/// Notes a server's ports, for slips that are made once it has stopped.
pub(crate) fn store_ports(doors: &Doors, tables: &mut TableWriter) -> Result<(), Error> {
    let Doors { telnet, ssh, web, has_tls, web_url, plain_logins } = doors.clone();
    let [ssh, web] = [ssh, web].map(|door| door.map(|it| it.port()));
    let ports = Ports { telnet: telnet.port(), ssh, web, has_tls, web_url, plain_logins };
    tables.set_fact(LAST_PORTS, &serde_json::json!(ports).to_string())
}
