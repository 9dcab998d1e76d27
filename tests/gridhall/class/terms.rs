//! The end of a term.

use rustix::process::Signal;

use super::{Lab, ROSTER, ROW, import};
use crate::harness::{assert_has, resume_code, words};

#[test]
fn an_ended_term_stays_readable_and_the_next_has_only_the_same_host_key() {
    let lab = Lab::new(ROW);
    lab.win("001", "row");
    let guest = format!("resume {}", resume_code(&lab.server.connect().greeting));
    let (old_login, report) =
        (lab.login_line("001"), lab.folder.run(&words("report --format csv")));
    let key = |banner: &str| banner.split_once("SHA256:").unwrap().1[..43].to_owned();
    let old_key = key(&lab.server.banner);
    assert_has(&lab.folder.fail(1, &words("term end autumn")), "stop it");
    let Lab { server, folder, .. } = lab;
    server.stop(Signal::TERM);

    assert_has(&folder.fail(1, &words("term end ../x")), "a term's name has");
    folder.run(&words("term end autumn"));
    assert_has(&folder.fail(1, &words("term end spring")), "no students and no sessions");
    assert_has(&folder.run(&words("term list")), "autumn  3");
    folder.write("next.toml", format!("{ROW}opens = 2999-01-01T00:00:00Z"));
    assert_eq!(folder.run(&words("report --format csv --term autumn --config next.toml")), report);
    assert_has(&folder.run(&words("replay 001 row --term autumn")), "You win");

    let codes = import(&folder, ROSTER);
    let lab = Lab { server: folder.serve(&words("--config class.toml")), folder, codes };
    assert_eq!(key(&lab.server.banner), old_key);
    let mut player = lab.server.connect();
    assert_has(&player.greeting, "Session 3.");
    assert_has(&player.say(&old_login), "do not match");
    assert!(!lab.server.connect().say(&guest).contains("Welcome back"));
    assert_eq!(lab.marks("001", "status"), "not started");
    assert_has(&lab.win("001", "row"), "for 10 points");
}
