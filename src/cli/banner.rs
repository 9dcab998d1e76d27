//! What `serve` prints as it starts.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

/// The lines for a server at `address`, on a machine called `machine`.
pub(super) fn banner(address: SocketAddr, machine: &str, data: &Path) -> String {
    let (ip, port) = (address.ip(), address.port());
    let host = match ip {
        IpAddr::V4(Ipv4Addr::LOCALHOST) => "localhost".into(),
        _ if ip.is_unspecified() => machine.into(),
        _ => ip.to_string(),
    };
    let reach = if ip.is_loopback() {
        format!(
            "Only this machine can connect. To open it to a class, start it with\n  \
             --listen 0.0.0.0:{port}   (or --listen '[::]:{port}' for IPv6 as well)"
        )
    } else {
        "Anyone who can reach this machine can connect. Telnet is not encrypted.".into()
    };
    format!(
        "listening on {address}\n\n\
         Players connect with either of these:\n  nc {host} {port}\n  telnet {host} {port}\n\n\
         {reach}\n\n\
         Sessions are recorded in {}\n\
         Press Ctrl-C to stop.\n",
        data.display()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_connection_lines_name_a_host_that_players_can_reach() {
        for (address, line) in [
            ("127.0.0.1:2323", "nc localhost 2323"),
            ("[::1]:2323", "nc ::1 2323"),
            ("0.0.0.0:23", "nc lab7 23"),
            ("[::]:23", "telnet lab7 23"),
            ("198.51.100.7:23", "nc 198.51.100.7 23"),
        ] {
            let text = address.parse().map(|address| banner(address, "lab7", Path::new("/d")));
            assert!(text.is_ok_and(|text| text.contains(line)), "{address}");
        }
    }
}
