//! What `serve` prints as it starts.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use itertools::Itertools;

use crate::config::Doors;
use crate::course::Endpoint;

/// The lines for a server with these `doors` and any SSH host key's `fingerprint`, on a machine
/// called `machine`.
pub(super) fn banner(
    doors: &Doors,
    fingerprint: Option<&str>,
    machine: &str,
    data: &Path,
) -> String {
    let host = |door: SocketAddr| match door.ip() {
        IpAddr::V4(Ipv4Addr::LOCALHOST) => "localhost".into(),
        ip if ip.is_unspecified() => machine.into(),
        ip => ip.to_string(),
    };
    let endpoint = |door: SocketAddr| Endpoint { host: host(door), port: door.port() };
    let Doors { telnet, ssh, web, .. } = *doors;
    let scheme = if doors.has_tls { "https" } else { "http" };
    let addresses = [
        Some(format!("listening on {telnet}")),
        ssh.map(|ssh| format!("ssh on {ssh}")),
        web.map(|web| format!("web on {scheme}://{web}/")),
    ];
    let ways = [
        web.and_then(|web| doors.page(&host(web))),
        ssh.map(|ssh| endpoint(ssh).ssh_command()),
        Some(endpoint(telnet).nc_command()),
        Some(format!("telnet {} {}", host(telnet), telnet.port())),
    ];
    format!(
        "{}\n\n\
         Players connect with any of these:\n  {}\n\n\
         {}{}\n\n\
         Sessions are recorded in {}\n\
         Press Ctrl-C to stop.\n",
        addresses.iter().flatten().format("\n"),
        ways.iter().flatten().format("\n  "),
        fingerprint.map_or_default(|it| format!("The SSH host key's fingerprint is\n  {it}\n\n")),
        reach(doors),
        data.display()
    )
}

/// Who can connect, and whether what they send is encrypted.
fn reach(doors: &Doors) -> String {
    let reached = doors.open_to_others();
    let is_https = doors.page("").is_some_and(|page| page.starts_with("https:"));
    // Each door's name, whether others can reach it, and whether it is encrypted.
    let all = [
        Some(("telnet", !doors.telnet.ip().is_loopback(), false)),
        doors.ssh.map(|_| ("SSH", reached.ssh.is_some(), true)),
        doors.web.map(|_| ("the page", reached.web.is_some(), is_https)),
    ];
    let (open, closed): (Vec<_>, Vec<_>) = all.into_iter().flatten().partition(|door| door.1);
    if open.is_empty() {
        return "Only this machine can connect. To open it to a class, start it with --lab.".into();
    }
    let mut lines = vec!["Anyone who can reach this machine can connect.".to_owned()];
    let plain = open.iter().filter(|door| !door.2).map(|door| door.0).join(" and ");
    if !plain.is_empty() {
        let codes = if doors.plain_logins { "" } else { ", so no login is taken there" };
        lines.push(format!("There is no encryption on {plain}{codes}."));
    }
    if !closed.is_empty() {
        let closed = closed.iter().map(|door| door.0).join(" and ");
        lines.push(format!("Only this machine can use {closed}. --lab admits others."));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn the_connection_lines_name_a_host_that_players_can_reach() {
        for (address, lines) in [
            ("127.0.0.1:2323", "http://localhost:2323/\n  nc localhost 2323"),
            ("[::1]:2323", "http://[::1]:2323/\n  nc ::1 2323"),
            ("0.0.0.0:23", "http://lab7:23/\n  nc lab7 23"),
            ("[::]:23", "telnet lab7 23"),
            ("198.51.100.7:23", "nc 198.51.100.7 23"),
        ] {
            let telnet = address.parse().unwrap();
            let doors = Doors { telnet, ssh: None, web: Some(telnet), ..Config::default().doors() };
            assert!(banner(&doors, None, "lab7", Path::new("/d")).contains(lines), "{address}");
        }
    }
}
