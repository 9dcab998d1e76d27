//! Real telnet and SSH clients, piped and in a terminal. `.ci/run` installs and runs them.

use std::process::Command;

use crate::harness::{ENTER_MOVE, FIRST_PEG, Folder, Server, Terminal, assert_has, rows};

/// OpenSSH, PuTTY and Dropbear, each with nothing of its user's own.
const SSH_CLIENTS: [&str; 3] = [
    "ssh -F none -o UserKnownHostsFile=hosts -o StrictHostKeyChecking=no -p SSH 127.0.0.1",
    "env HOME=. plink -no-antispoof -hostkey KEY -P SSH anyone@127.0.0.1",
    "env HOME=. dbclient -y -y -p SSH 127.0.0.1",
];

/// A client's command line, with `PORT` and `SSH` for the server's ports and `KEY` for its
/// fingerprint.
fn command_line(client: &str, server: &Server) -> String {
    let key = server.banner.split_whitespace().find(|word| word.starts_with("SHA256:")).unwrap();
    let word = |word| match word {
        "SSH" => server.ssh.unwrap().port().to_string(),
        "KEY" => key.into(),
        _ => str::replace(word, "PORT", &server.address.port().to_string()),
    };
    client.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs real clients"]
fn a_piped_script_plays_through_each_client() {
    for client in [
        "nc.openbsd 127.0.0.1 PORT",
        "nc.traditional 127.0.0.1 PORT",
        "busybox nc 127.0.0.1 PORT",
        "plink -telnet -P PORT 127.0.0.1",
    ]
    .into_iter()
    .chain(SSH_CLIENTS)
    {
        let client = client.replace(" -p SSH", " -T -p SSH").replace(" -P SSH", " -T -P SSH");
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let script = format!(r"printf '3 1\n1 3 3 1\nquit\n' | {}", command_line(&client, &server));
        let run = Command::new("sh")
            .args(["-c", &script])
            .current_dir(folder.path("."))
            .output()
            .unwrap();
        assert!(run.status.success(), "{client}");
        let output = String::from_utf8(run.stdout).unwrap();
        assert!(rows(&output).ends_with(&["X X X O", "X X O X", "X X X X"]), "{client}: {output}");
        assert_has(&output, "Goodbye");
    }
}

#[test]
#[ignore = "needs real clients and tmux"]
fn each_client_plays_in_a_terminal() {
    for client in [
        "inetutils-telnet 127.0.0.1 PORT",
        // A dash before the port makes it negotiate, as it does on port 23.
        "inetutils-telnet -- 127.0.0.1 -PORT",
        "busybox telnet 127.0.0.1 PORT",
        "nc.openbsd 127.0.0.1 PORT",
        "plink -telnet -P PORT 127.0.0.1",
    ] {
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let terminal = Terminal::run(&folder, &command_line(client, &server));
        assert_has(&terminal.wait_for(FIRST_PEG), "Welcome to gridhall");
        terminal.press(&["3 2", "BSpace", "Up", "1", "Enter"]);
        let screen = terminal.wait_for(ENTER_MOVE);
        assert!(rows(&screen).ends_with(&["X O X X"]), "{client}: {screen}");
    }
}

#[test]
#[ignore = "needs real clients and tmux"]
fn telnet_survives_ctrl_c_and_quits_on_ctrl_d() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let terminal =
        Terminal::run(&folder, &command_line("inetutils-telnet 127.0.0.1 PORT", &server));
    terminal.wait_for(FIRST_PEG);
    terminal.press(&["C-c"]);
    terminal.wait_for(&format!("type quit and press Enter.\n{FIRST_PEG}"));
    terminal.press(&["3 1", "Enter"]);
    terminal.wait_for(ENTER_MOVE);
    terminal.press(&["C-d"]);
    assert_has(&terminal.wait_for("CLOSED"), "Goodbye");
    assert_eq!(folder.endings(), ["quit"]);
}

#[test]
#[ignore = "needs real clients and tmux"]
fn each_client_plays_on_the_full_screen_and_gets_its_terminal_back() {
    let play = format!("{} play", env!("CARGO_BIN_EXE_gridhall"));
    let on_request = ["inetutils-telnet 127.0.0.1 PORT", "plink -telnet -P PORT 127.0.0.1", &play];
    for client in SSH_CLIENTS.into_iter().chain(on_request) {
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let program = command_line(client, &server);
        let terminal =
            Terminal::run(&folder, &format!("{program}; stty -a | grep -ow -e -icanon -e icanon"));
        if on_request.contains(&client) {
            terminal.wait_for(FIRST_PEG);
            terminal.press(&["screen", "Enter"]);
        }
        terminal.wait_to_see("Choose a peg to remove");
        terminal.press(&["Down", "Enter", "l", "Right", "Enter", "Left"]);
        terminal.wait_to_see("14 pegs left");
        // `plink -telnet` tells its size only once.
        if !client.contains("-telnet -P") {
            terminal.tmux(&["resize-window", "-x", "100", "-y", "30"]);
            terminal.wait_to_see(&format!("{:60}guest1", ""));
        }

        terminal.press(&["screen off", "Enter"]);
        terminal.wait_for(ENTER_MOVE);
        terminal.press(&["undo", "Enter"]);
        assert_has(&terminal.wait_to_see("15 pegs left"), "Enter move: undo\n");
        terminal.press(&["screen", "Enter"]);
        terminal.wait_to_see("Choose a peg to jump");
        terminal.press(&["C-c"]);
        let screen = terminal.wait_for("\nicanon\nCLOSED");
        assert_has(&screen, "Goodbye");
        let modes =
            terminal.tmux(&["display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"]);
        assert_eq!(
            (modes.trim(), folder.moves("1")),
            ("001", vec!["1 0".into(), "1 2 1 0".into()])
        );
    }
}

#[test]
#[ignore = "needs ssh-audit"]
fn ssh_audit_finds_no_failure() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let port = server.ssh.unwrap().port().to_string();
    let run = Command::new("ssh-audit")
        .args(["-n", "--skip-rate-test", "-p", &port, "127.0.0.1"])
        .output();
    let report = String::from_utf8(run.expect("ssh-audit should be installed").stdout).unwrap();
    assert_has(&report, "(key) ssh-ed25519");
    assert!(!report.contains("[fail]"), "{report}");
}
