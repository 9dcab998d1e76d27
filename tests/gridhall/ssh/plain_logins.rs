//! `plain_logins = false`. A proxy's header stands in for another machine.

use std::fs;

use crate::harness::{Folder, Socket, assert_has, assert_lacks, words};

const SETTINGS: &str =
    "plain_logins = false\nweb_proxies = ['127.0.0.1']\nweb_url = 'https://lab/'\n";

#[test]
fn a_code_is_refused_only_unencrypted_from_another_machine_and_its_owner_is_told_where_to_go() {
    for more in ["", "require_login = true"] {
        let folder = Folder::new();
        let login = folder.enrol();
        let server = folder.serve_with(&format!("{SETTINGS}{more}"));
        let from_afar = |scheme| {
            let headers = [("x-forwarded-for", "192.0.2.7"), ("x-forwarded-proto", scheme)];
            Socket::knock(server.web(), "/play", &headers).unwrap()
        };
        let mut plain = from_afar("http");
        for reply in [plain.object(), plain.say(&login), plain.say("assignments")] {
            let text = reply["text"].as_str().unwrap();
            assert_has(text, "do not type your code here.\nTo log in, use:\n  https://lab/");
            assert_lacks(text, "ID CODE");
        }

        let mut encrypted = from_afar("https");
        encrypted.object();
        assert_has(&encrypted.say(&login).to_string(), "You are logged in");
        assert_has(&server.connect().say(&login), "You are logged in");
    }
}

#[test]
fn slips_name_only_the_doors_that_take_a_code() {
    let folder = Folder::new();
    folder.enrol();
    let reset = words("roster reset --all --slips s.html --address lab --config class.toml");
    folder.write("class.toml", "plain_logins = false");
    folder.run(&reset);
    let slips = fs::read_to_string(folder.path("s.html")).unwrap();
    assert_has(&slips, "ssh -p 2022 lab");
    assert_lacks(&slips, "nc lab");
    assert_lacks(&slips, "8023");

    folder.write("class.toml", "plain_logins = false\nssh = 'off'");
    assert_has(&folder.fail(1, &reset), "no slip could be used");
}
