//! The host key stays the same for as long as students' clients remember it.

use std::fs;

use crate::harness::{Client, Folder, assert_has, words};

/// The fingerprint that a server on `folder` shows a client, which it must also have printed.
async fn fingerprint(folder: &Folder) -> String {
    let server = folder.serve(&[]);
    let client = Client::connect(server.ssh.unwrap()).await.unwrap();
    assert_has(&server.banner, &client.fingerprint);
    client.fingerprint
}

#[tokio::test]
async fn the_key_on_the_slips_outlasts_a_restart_and_any_restore() {
    let folder = Folder::new();
    folder.enrol();
    folder.run(&words("backup before-the-key"));
    folder.run(&words("roster reset --all --slips s.html --address lab"));
    let slips = fs::read_to_string(folder.path("s.html")).unwrap().replace("&#x2f;", "/");
    let first = fingerprint(&folder).await;
    assert!(first.starts_with("SHA256:"));
    assert_has(&slips, &first);
    assert_has(&slips, "ssh -p 2022 lab");
    assert_eq!(fingerprint(&folder).await, first);

    folder.run(&words("backup copy"));
    folder.run(&words("restore before-the-key"));
    assert_eq!(fingerprint(&folder).await, first);

    let elsewhere = Folder::new();
    assert_ne!(fingerprint(&elsewhere).await, first);
    elsewhere.run(&["restore", folder.path("copy").to_str().unwrap()]);
    assert_eq!(fingerprint(&elsewhere).await, first);
}
