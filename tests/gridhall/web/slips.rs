//! Where slips send students.

use std::fs;

use rustix::process::Signal;

use crate::harness::{Folder, assert_has, assert_lacks, words};

/// New slips for everyone, with their text unescaped.
fn slips(folder: &Folder, flags: &str) -> String {
    folder.run(&words(format!("roster reset --all --slips s.html {flags}").trim()));
    fs::read_to_string(folder.path("s.html")).unwrap().replace("&#x2f;", "/")
}

#[test]
fn an_address_that_leads_nowhere_costs_no_one_their_code() {
    let folder = Folder::new();
    let login = folder.enrol();
    for address in [
        "lab.example.edu:99999",
        "lab:0",
        "lab:",
        "lab:x",
        "http://lab/",
        "a b",
        "a..b",
        "0.0.0.0",
        "",
    ] {
        folder.fail(2, &["roster", "reset", "--all", "--slips", "s.html", "--address", address]);
    }
    folder.fail(2, &words("roster reset --all --slips s.html --web-url lab.example.edu:8023"));
    folder.fail(1, &words("roster reset --all --slips s.html --address lab:8023"));
    folder.write("any.toml", "listen = '0.0.0.0:0'");
    let refusal = folder.fail(1, &words("roster reset --all --slips s.html --config any.toml"));
    assert_has(&refusal, "start the server");
    assert_has(&folder.serve(&[]).connect().say(&login), "You are logged in");
}

#[test]
fn slips_name_the_ports_of_the_server_or_the_settings_or_the_last_run() {
    let folder = Folder::new();
    folder.enrol();
    let page = slips(&folder, "--address [2001:db8::7]");
    assert!(
        page.find("http://[2001:db8::7]:8023/").unwrap()
            < page.find("nc 2001:db8::7 2323").unwrap()
    );
    assert_has(&page, "ssh -p 2022 2001:db8::7");

    folder.write("class.toml", "listen = '0.0.0.0:4000'\nssh = 'off'\nweb = 'off'");
    let page = slips(&folder, "--address lab --config class.toml");
    assert_has(&page, "nc lab 4000");
    assert_has(&page, "Close window on exit");
    assert_lacks(&page, "<svg");

    let server = folder.serve(&[]);
    let said =
        [format!("nc lab {}", server.address.port()), format!("//lab:{}/", server.web().port())];
    let while_running = slips(&folder, "--address lab --config class.toml");
    server.stop(Signal::TERM);
    assert_has(&folder.log(), "slips say nc lab 4000, but the server is on");
    for page in [while_running, slips(&folder, "--address lab")] {
        assert!(said.iter().all(|line| page.contains(line)), "{page}");
    }
}
