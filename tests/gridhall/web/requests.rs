//! HTTP: where the door is, the page's files, and whom it refuses.

use std::fs::File;
use std::net::TcpListener;

use crate::harness::{Folder, Player, Server, Socket, assert_has, assert_lacks, http, words};

fn get(server: &Server, path: &str, headers: &str) -> String {
    http(server.web(), &format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n"))
}

#[test]
fn a_taken_port_stops_the_server_only_if_it_was_asked_for() {
    let folder = Folder::new();
    assert_eq!(folder.serve(&words("--web off")).page, None);
    // If something else has the default port, it is taken all the same.
    let _default = TcpListener::bind("127.0.0.1:8023");
    let refusal = folder.fail(1, &words("serve --listen 0 --web 8023"));
    assert_has(&refusal, "already in use; is a server running? Choose another with --web.");

    let spare = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut serve = folder.command(&["serve", "--listen", &spare]);
    let server = Server::start(serve.stderr(File::create(folder.path("log")).unwrap()));
    assert_eq!(server.page, None);
    server.connect().say("3 1");
    server.stop(rustix::process::Signal::TERM);
    assert_has(&folder.log(), "going on without the web page");
}

#[test]
fn the_page_has_each_file_that_it_names_under_a_strict_policy() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let page = get(&server, "/", "");
    assert_has(&page, "content-security-policy: default-src 'none'; script-src 'self';");
    assert_lacks(&page, "unsafe-");
    let files: Vec<_> =
        page.split(" href=\"").skip(1).filter_map(|it| it.split('"').next()).collect();
    assert!(files.len() > 10);
    for file in files {
        assert_has(&get(&server, &format!("/{file}"), ""), "200 OK");
    }

    let tag = page.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert_has(&get(&server, "/", &format!("If-None-Match: {tag}\r\n")), "304 Not Modified");
    assert!(get(&server, "/", "Accept-Encoding: br, gzip\r\n").len() < page.len());
    assert_eq!(folder.endings(), [""; 0]);
}

#[test]
fn a_request_that_is_wrong_or_too_large_gets_its_status() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    assert_has(&get(&server, "/../Cargo.toml", ""), "404 Not Found");
    assert_has(&get(&server, "/play", ""), "426 Upgrade Required");
    assert_has(&get(&server, "/", &format!("Cookie: {}\r\n", "x".repeat(33_000))), "HTTP/1.1 431");
    assert_has(&http(server.web(), "PUT / HTTP/1.1\r\nHost: localhost\r\n\r\n"), "405 Method");
    assert_has(&http(server.web(), "3 1\r\n"), "400 Bad Request");
    let flood = "HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100);
    assert_eq!(http(server.web(), &flood).matches("200 OK").count(), 64);
}

#[test]
fn slow_headers_are_told_so_and_delay_no_one() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut slow = Player::knock(server.web());
    slow.send("GET / HTTP/1.1\r\nHost: loc");
    assert_eq!(Socket::open(server.web()).say("3 1")["status"], "playing");
    assert_has(&slow.rest(), "408 Request Timeout");
}

#[test]
fn another_sites_page_opens_no_session_unless_slips_give_its_name() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let own = server.web().to_string();
    let knock = |host, origin| {
        Socket::knock(server.web(), "/play", &[("host", host), ("origin", origin)]).err()
    };
    assert_eq!(knock(&own, "http://127.0.0.1:1"), Some(403));
    assert_eq!(knock("lab.example.edu", "http://lab.example.edu"), Some(403));
    assert_eq!(folder.endings(), [""; 0]);

    folder.pipe(&words("roster import - --slips s.html --address lab.example.edu"), "id\nada\n");
    assert_eq!(knock("lab.example.edu", "http://lab.example.edu"), None);
}

#[test]
fn players_behind_a_named_proxy_have_their_own_addresses_and_limits() {
    let folder = Folder::new();
    let is_let_in = |server: &Server, address, held: &mut Vec<Socket>| {
        let socket = Socket::knock(server.web(), "/play", &[("x-forwarded-for", address)]);
        held.push_mut(socket.unwrap()).object()["type"] == "reply"
    };
    let addresses = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"];
    for (proxies, expected) in [("'127.0.0.0/8'", [true, true, false]), ("", [true, false, false])]
    {
        let server = folder.serve_with(&format!("max_per_address = 1\nweb_proxies = [{proxies}]"));
        let mut held = Vec::new();
        assert_eq!(addresses.map(|address| is_let_in(&server, address, &mut held)), expected);
    }
    assert_has(&folder.run(&words("sessions --json")), "192.0.2.2");
}
