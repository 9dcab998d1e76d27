//! What `serve` prints as it starts.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use crate::config::Doors;

/// The lines for a server with these `doors`, on a machine called `machine`.
pub(super) fn banner(doors: &Doors, machine: &str, data: &Path) -> String {
    let host = |door: SocketAddr| match door.ip() {
        IpAddr::V4(Ipv4Addr::LOCALHOST) => "localhost".into(),
        ip if ip.is_unspecified() => machine.into(),
        ip => ip.to_string(),
    };
    let scheme = if doors.has_tls { "https" } else { "http" };
    let web = doors.web.map_or_default(|web| format!("web on {scheme}://{web}/\n"));
    let page = doors.web.and_then(|web| doors.page(&host(web)));
    let page = page.map_or_default(|page| format!("  {page}\n"));
    let Doors { telnet, .. } = doors;
    let (host, port) = (host(*telnet), telnet.port());
    format!(
        "listening on {telnet}\n{web}\n\
         Players connect with any of these:\n{page}  nc {host} {port}\n  telnet {host} {port}\n\n\
         {}\n\n\
         Sessions are recorded in {}\n\
         Press Ctrl-C to stop.\n",
        reach(doors),
        data.display()
    )
}

fn reach(doors: &Doors) -> String {
    let is_open = |door: SocketAddr| !door.ip().is_loopback();
    let anyone = "Anyone who can reach this machine can connect.";
    match (is_open(doors.telnet), doors.web.map(is_open)) {
        (false, Some(false) | None) if doors.web_url.is_none() => {
            "Only this machine can connect. To open it to a class, start it with --lab.".into()
        }
        (false, _) => "Only this machine can use nc or telnet. --lab admits others.".into(),
        (true, Some(false)) if doors.web_url.is_none() => format!(
            "{anyone} Telnet is not encrypted.\nOnly this machine can open the page. --lab admits \
             others."
        ),
        (true, Some(true)) if !doors.has_tls => format!("{anyone} Nothing is encrypted."),
        (true, _) => format!("{anyone} Telnet is not encrypted."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let doors = Doors { telnet, web: Some(telnet), has_tls: false, web_url: None };
            assert!(banner(&doors, "lab7", Path::new("/d")).contains(lines), "{address}");
        }
    }
}
