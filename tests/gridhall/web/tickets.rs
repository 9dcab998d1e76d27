//! How a student's page comes back without their code.

use rustix::process::Signal;
use tungstenite::protocol::CloseFrame;

use crate::harness::{Folder, Server, Socket, assert_lacks, words};

/// A page on which Ada has logged in and moved.
fn ada(server: &Server, login: &str) -> Socket {
    let mut page = Socket::page(server.web());
    page.say(login);
    page.say("peg 1x4");
    page.say("0 1");
    page
}

#[test]
fn a_ticket_brings_back_even_a_won_game_after_a_crash_and_lasts_through_lost_replies() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve_with("require_login = true");
    let mut page = ada(&server, &login);
    page.say("0 3 0 1");
    page.say("0 0 0 2");
    assert_lacks(&page.way_back, login.rsplit(' ').next().unwrap());
    server.stop(Signal::KILL);

    let server = folder.serve_with("require_login = true");
    for _ in 0..3 {
        assert_eq!(Socket::page(server.web()).say(&page.way_back)["status"], "won");
    }
}

#[test]
fn a_ticket_gets_past_a_full_hall() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve_with("max_sessions = 1");
    let _guest = server.connect();
    let page = ada(&server, &login);
    assert_eq!(Socket::page(server.web()).say(&page.way_back)["board"]["rows"][0], "XOXX");
}

#[test]
fn a_ticket_ends_with_a_sign_out_a_kick_another_login_a_day_a_closed_page_or_a_new_code() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve(&[]);
    let let_pass = |seconds: i64| {
        folder.journal().execute("UPDATE events SET time = time - ?1", [seconds * 1000]).unwrap();
    };
    let leave = |page: &mut Socket| {
        page.inner.close(Some(CloseFrame { code: 4000.into(), reason: "".into() })).unwrap();
        while page.inner.read().is_ok() {}
        let_pass(20);
    };
    let endings: [&dyn Fn(&mut Socket); 6] = [
        &|page| drop(page.say("logout")),
        &|_| drop(folder.run(&words("kick ada"))),
        &|_| drop(server.connect().say(&login)),
        &|_| let_pass(24 * 3600),
        &leave,
        &|_| drop(folder.run(&words("roster reset ada"))),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut page = ada(&server, &login);
        end(&mut page);
        assert_eq!(
            Socket::page(server.web()).say(&page.way_back)["error"],
            "wrong_code",
            "{index}"
        );
    }
}
