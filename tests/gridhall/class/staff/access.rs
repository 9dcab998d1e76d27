//! Who gets in, and what each of them can reach.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::SECTIONS;
use crate::class::{Lab, ROW};
use crate::harness::{Pass, Player, Socket, assert_has, assert_lacks, get, http, words};

fn source(folder: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    files.map(Result::unwrap).map(read).collect()
}

/// Every address that needs a sign-in, with a right key wherever one is taken.
fn routes(key: &str) -> Vec<String> {
    let files = source("src/pages/staff")
        .into_iter()
        .map(|(name, _)| name)
        .filter(|name| name.ends_with(".js"));
    let others = [
        "",
        "style.css",
        "replay?session=1&key=",
        "replay?student=003&assignment=row&key=",
        "live?key=",
    ];
    let others = others.map(|path| path.replace("key=", &format!("key={key}")));
    files.chain(others).map(|path| format!("/staff/{path}")).collect()
}

/// A lab in which session 1 is that of `003`, of `Lab B`, who has a hand up and a game for `row`.
fn lab_with_bo() -> (Lab, Player) {
    let lab = Lab::with_roster(SECTIONS, &format!("time_zone = 'UTC'\n{ROW}due = 2099-01-01"));
    let mut bo = lab.student("003");
    bo.say_all(&["assignment row", "0 1", "hand hush"]);
    (lab, bo)
}

#[test]
fn every_route_refuses_a_guest_a_student_and_another_sites_page() {
    let (lab, _bo) = lab_with_bo();
    let (web, pass) = (lab.server.web(), lab.pass(&[]));
    let (name, _) = pass.cookie().split_once('=').unwrap();
    let mut page = Socket::page(web);
    page.say(&lab.login_line("001"));
    let secrets = [&lab.codes["001"], page.way_back.rsplit(' ').next().unwrap(), &pass.key];

    let cookie = format!("Cookie: {}\r\n", pass.cookie());
    let mut strangers = vec![String::new()];
    strangers.extend(secrets.map(|secret| format!("Cookie: {name}={secret}\r\n")));
    for origin in ["https://example.org", "http://127.0.0.1:1", "null"] {
        strangers.push(format!("{cookie}Origin: {origin}\r\n"));
    }
    // It has come through a proxy that the settings do not name.
    strangers.push(format!("{cookie}X-Forwarded-For: 192.0.2.1\r\n"));

    for route in routes(&pass.key) {
        let status = if route.contains("live") { "HTTP/1.1 426" } else { "HTTP/1.1 200" };
        assert_has(&pass.get(&route), status);
        for headers in &strangers {
            assert_has(&get(web, &route, headers), "HTTP/1.1 403");
        }
        let rebound = format!("GET {route} HTTP/1.1\r\nHost: other.example.org\r\n{cookie}\r\n");
        assert_has(&http(web, &rebound), "only over HTTPS");
    }
    for secret in secrets {
        assert!(Pass::open(web, &format!("token={secret}"), "").is_none());
    }
    let live = format!("/staff/live?key={}", pass.key);
    let other_site = [("cookie", pass.cookie()), ("origin", "http://127.0.0.1:1")];
    assert_eq!(Socket::knock(web, &live, &other_site).err(), Some(403));

    // A server on another port of the host is sent the cookie, and not the key.
    let keyless = Pass { key: "0".into(), ..pass };
    assert_eq!(keyless.connect().err(), Some(403));
    assert_has(&keyless.get("/staff/replay?session=1&key=0"), "HTTP/1.1 403");
    for line in ["dashboard", "staff", "message 003 hi", "race start"] {
        assert_eq!(page.say(line)["error"], "unclear");
    }
}

#[test]
fn an_assistant_of_another_section_gets_nothing_of_a_student_by_any_operation() {
    let (lab, mut bo) = lab_with_bo();
    let pass = lab.assistant();
    let mut kim = pass.connect().unwrap();
    kim.view(&[1]);
    let (session, called) = (json!({"session": 1}), json!({"called": "003"}));
    let refused = [
        ("add-assistant", json!({"id": "kim", "name": "", "sections": []})),
        ("address", Value::Null),
        ("announce", json!({"text": "hi", "section": "Lab B"})),
        ("end-race", Value::Null),
        ("extend", json!({"student": "001", "assignment": "row", "due": "2099-02-02"})),
        ("kick", session.clone()),
        ("lower-hand", session.clone()),
        ("lower-hand", called.clone()),
        ("make-link", json!({"assistant": "kim"})),
        ("make-link", json!({})),
        ("message", json!({"player": session, "text": "hi"})),
        ("message", json!({"player": called, "text": "hi"})),
        ("open-race", json!({"puzzle": "sudoku"})),
        ("read-log", Value::Null),
        ("refresh-roster", Value::Null),
        ("regrade", json!(["003", "row"])),
        ("reload", Value::Null),
        ("remove-assistant", json!("kim")),
        ("reset-code", json!("003")),
        ("reset-code", json!("Bo")),
        (
            "set-grade",
            json!({"student": "001", "assignment": "row", "mark": "9", "why": "x", "is_extra_credit": false}),
        ),
        ("show-game", json!({"in_hand": 1})),
        ("show-game", json!({"graded": {"student": "003", "assignment": "row"}})),
        ("show-race", Value::Null),
        ("start-race", Value::Null),
        ("upload-file", json!({})),
    ];
    let allowed = [
        ("announce", json!({"text": "hi"}), json!(0)),
        ("commonest-mistake", json!({"assignment": "row", "section": "Lab B"}), Value::Null),
        ("how-to-join", Value::Null, json!({"page": null, "qr": null, "commands": []})),
        ("who", Value::Null, json!([])),
    ];
    for (name, operation) in &refused {
        let error = kim.ask(name, operation.clone()).unwrap_err();
        let causes = [
            "only the instructor",
            "only with a command",
            "in your sections",
            "not here",
            "no one here",
            "no student is in",
        ];
        assert!(causes.iter().any(|cause| error.contains(cause)), "{name}: {error}");
    }
    for (name, operation, output) in &allowed {
        assert_eq!(kim.ask(name, operation.clone()).as_ref(), Ok(output), "{name}");
    }
    let tried: BTreeSet<_> =
        refused.iter().map(|it| it.0).chain(allowed.iter().map(|it| it.0)).collect();
    let all = source("src/server/operations");
    let names = all.iter().flat_map(|(_, text)| text.split("const NAME: &str = \"").skip(1));
    assert_eq!(tried, names.map(|rest| rest.split('"').next().unwrap()).collect());

    for route in routes(&pass.key).iter().filter(|route| route.contains("replay")) {
        assert_has(&pass.get(route), "no such player in your sections");
    }
    let mut ada = lab.student("001");
    ada.say("assignment row");
    kim.grade("001", "row", "unfinished");
    kim.ask("message", json!({"player": {"called": "Ada"}, "text": "Hello"})).unwrap();
    assert_has(&ada.until("Hello"), "* To you alone, from Kim, an assistant: Hello");

    let heard = json!(kim.heard).to_string();
    for secret in ["Secret", "hush", "\"003\",{", "\"student\":\"003", "Pegboard"] {
        assert_lacks(&heard, secret);
    }
    assert_lacks(&bo.say("board"), "*");
}

#[test]
fn a_link_works_once_and_briefly_and_its_cookie_outlasts_a_restart_but_not_its_time() {
    let lab = Lab::new("");
    let web = lab.server.web();
    let link = lab.folder.run(&["dashboard"]);
    assert!(link.starts_with(&format!("http://{web}/staff/")) && link.lines().count() == 1);
    let pass = Pass::open(web, &link, "").unwrap();
    assert!(pass.set_cookie.ends_with("; HttpOnly; SameSite=Strict"), "{}", pass.set_cookie);
    assert!(Pass::open(web, &link, "").is_none());
    assert_has(&lab.pass(&words("--days 2")).set_cookie, "Max-Age=172");
    for secret in [link.trim(), pass.cookie(), &pass.key].map(|it| it.rsplit('=').next().unwrap()) {
        assert_lacks(&(lab.folder.log() + &lab.staff_log()), secret);
    }

    let pass_minutes = |minutes: i64| {
        lab.folder
            .journal()
            .execute("UPDATE passes SET expires = expires - ?1", [minutes * 60_000])
            .unwrap()
    };
    let late = lab.folder.run(&["dashboard"]);
    pass_minutes(15);
    assert!(Pass::open(web, &late, "").is_none());

    drop(lab.server);
    let _server = lab.folder.serve(&["--web", &web.to_string()]);
    assert!(pass.connect().is_ok());
    pass_minutes(12 * 60);
    assert_eq!(pass.connect().err(), Some(403));
}

#[test]
fn removing_or_signing_out_closes_a_dashboard_at_once_and_voids_its_links() {
    let lab = Lab::with_roster(SECTIONS, "");
    for ending in ["staff remove KIM", "staff sign-out kim", "staff sign-out"] {
        let pass = lab.assistant();
        let link = lab.folder.run(&words("dashboard --for kim"));
        let mut kim = pass.connect().unwrap();
        kim.ask("who", Value::Null).unwrap();
        lab.folder.run(&words(ending));
        assert_eq!(kim.socket.close_code(), 1000);
        lab.folder.run(&words("staff add kim"));
        assert_eq!(pass.connect().err(), Some(403));
        assert!(Pass::open(pass.address, &link, "").is_none());
    }

    let pass = lab.pass(&[]);
    let [mut one, other] = [(); 2].map(|()| pass.connect().unwrap());
    assert_has(&one.ask("make-link", json!({})).unwrap_err(), "only with a command");
    one.send(&json!("sign_out"));
    assert_eq!(other.socket.close_code(), 1000);
    assert_has(&pass.get("/staff/"), "Not signed in");
}

#[test]
fn through_a_proxy_staff_pages_need_https() {
    let lab = Lab::new("web_url = 'https://lab.example.edu/grid'\nweb_proxies = ['127.0.0.1']");
    let link = lab.folder.run(&["dashboard"]);
    assert!(link.starts_with("https://lab.example.edu/grid/staff/enter?"), "{link}");
    let by = |scheme| format!("X-Forwarded-For: 192.0.2.1\r\nX-Forwarded-Proto: {scheme}\r\n");
    assert!(Pass::open(lab.server.web(), &link, &by("http")).is_none());
    assert_has(&Pass::open(lab.server.web(), &link, &by("https")).unwrap().set_cookie, "; Secure");
}
