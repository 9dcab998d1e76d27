//! HTTPS from PEM files.

use std::sync::Arc;

use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::harness::{Folder, Player, Server, assert_has, assert_lacks, http, words};

const SETTINGS: &str = "tls_certificate = 'chain.pem'\ntls_key = 'key.pem'";

/// Writes a new certificate and its key, and gives a client that trusts only that.
fn renew(folder: &Folder) -> Arc<ClientConfig> {
    let made = rcgen::generate_simple_self_signed(["puzzles.example.edu".into()]).unwrap();
    folder.write("chain.pem", made.cert.pem());
    folder.write("key.pem", made.signing_key.serialize_pem());
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    let client = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    let client = client.with_safe_default_protocol_versions().unwrap();
    client.with_root_certificates(roots).with_no_client_auth().into()
}

type Socket = tungstenite::WebSocket<StreamOwned<ClientConnection, std::net::TcpStream>>;

fn connect(server: &Server, trust: &Arc<ClientConfig>) -> Option<Socket> {
    let tls = ClientConnection::new(Arc::clone(trust), "puzzles.example.edu".try_into().unwrap());
    let stream = StreamOwned::new(tls.unwrap(), Player::knock(server.web()).socket);
    let (mut socket, _) = tungstenite::client("wss://puzzles.example.edu/play", stream).ok()?;
    assert_has(socket.read().unwrap().to_text().unwrap(), "Welcome");
    Some(socket)
}

#[test]
fn a_reload_takes_up_a_renewed_certificate_keeps_the_old_over_a_bad_one_and_drops_no_one() {
    let folder = Folder::new();
    let first = renew(&folder);
    let server = folder.serve_with(SETTINGS);
    assert_has(server.page.as_ref().unwrap(), "https://");
    let mut socket = connect(&server, &first).unwrap();

    let second = renew(&folder);
    folder.run(&["reload"]);
    assert!(connect(&server, &first).is_none() && connect(&server, &second).is_some());
    folder.write("key.pem", "");
    assert_has(&folder.fail(1, &["reload"]), "key.pem");
    assert!(connect(&server, &second).is_some());
    socket.send("3 1".into()).unwrap();
    assert_has(socket.read().unwrap().to_text().unwrap(), "playing");

    let plain = http(server.web(), "GET /play HTTP/1.1\r\nHost: lab:8443\r\n\r\n");
    assert_has(&plain, "location: https://lab:8443/");
}

#[test]
fn files_that_cannot_serve_stop_the_server_with_the_cause() {
    let folder = Folder::new();
    renew(&folder);
    std::fs::copy(folder.path("key.pem"), folder.path("old.pem")).unwrap();
    renew(&folder);
    for (settings, cause) in [
        (SETTINGS.replace("key.pem", "old.pem"), "old.pem is not the key of the certificate"),
        (SETTINGS.replace("chain.pem", "key.pem"), "BEGIN CERTIFICATE"),
        (SETTINGS.replace("chain.pem", "none.pem"), "cannot read none.pem"),
        ("tls_key = 'key.pem'".into(), "tls_certificate is not"),
    ] {
        folder.write("s.toml", settings);
        assert_has(&folder.fail(1, &words("serve --listen 0 --config s.toml")), cause);
    }
}

#[test]
fn a_certificate_that_has_expired_or_is_for_another_name_is_warned_of() {
    let folder = Folder::new();
    renew(&folder);
    let settings = |host| format!("{SETTINGS}\nweb_url = 'https://{host}/'");
    let _server = folder.serve_with(&settings("puzzles.example.edu"));
    let reload = || folder.run(&["reload"]);
    assert_lacks(&reload(), "certificate");
    folder.write("settings.toml", settings("other.example.edu"));
    assert_has(&reload(), "is not for other.example.edu");

    let mut old = rcgen::CertificateParams::new(["other.example.edu".into()]).unwrap();
    old.not_after = rcgen::date_time_ymd(2020, 1, 1);
    let key = rcgen::KeyPair::generate().unwrap();
    folder.write("chain.pem", old.self_signed(&key).unwrap().pem());
    folder.write("key.pem", key.serialize_pem());
    assert_has(&reload(), "has expired");
}
