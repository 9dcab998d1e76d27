//! Real `telnet`, `nc` and `plink`, piped and in a terminal. `.ci/run` installs and runs them.

use std::process::Command;

use crate::harness::{ENTER_MOVE, FIRST_PEG, Folder, Server, Terminal, assert_has, rows};

/// A client's command line, with `PORT` for the server's.
fn command_line(client: &str, server: &Server) -> String {
    client.replace("PORT", &server.address.port().to_string())
}

#[test]
#[ignore = "needs real clients"]
fn a_piped_script_plays_through_each_client() {
    for client in [
        "nc.openbsd 127.0.0.1 PORT",
        "nc.traditional 127.0.0.1 PORT",
        "busybox nc 127.0.0.1 PORT",
        "plink -telnet -P PORT 127.0.0.1",
    ] {
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let script = format!(r"printf '3 1\n1 3 3 1\nquit\n' | {}", command_line(client, &server));
        let run = Command::new("sh").args(["-c", &script]).output().unwrap();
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
