//! What the SSH door offers, what it refuses, and the limits that it shares.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use russh::ChannelMsg;
use russh::client::Config;
use tokio::time::sleep;

use crate::harness::{Client, Folder, PERFECT_GAME, Player, Server, Shell, assert_has, words};

#[tokio::test]
async fn without_a_terminal_it_is_the_line_dialogue_to_the_byte() {
    let folder = Folder::new();
    let server = folder.serve(&["--max-lines-per-second", "0"]);
    // The script is longer than the window, and its last line has no end.
    let script =
        format!("{}\n", PERFECT_GAME[..9].join("\r\n") + "\nrestart").repeat(80) + "json\nboard";
    let mut shell = Shell::open(&server, None).await;
    let mut writer = shell.channel.make_writer();
    let write = async {
        tokio::io::copy(&mut script.as_bytes(), &mut writer).await.unwrap();
        tokio::io::AsyncWriteExt::shutdown(&mut writer).await.unwrap();
    };
    let ((), over_ssh) = tokio::join!(write, shell.finish());
    assert_eq!(shell.exit_status, Some(0));

    let mut player = Player::knock(server.address);
    player.send(&script);
    player.socket.shutdown(std::net::Shutdown::Write).unwrap();
    let over_telnet = std::io::read_to_string(&player.socket).unwrap();
    // Only the greeting's first lines and the goodbye name the session.
    let middle =
        |text: &str| text[text.find("Jump").unwrap()..text.rfind("resume").unwrap()].to_owned();
    assert_eq!(middle(&over_ssh), middle(&over_telnet));
}

#[tokio::test]
async fn it_offers_no_command_subsystem_agent_forwarding_or_second_channel() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let client = Client::connect(server.ssh.unwrap()).await.unwrap();
    let port = server.address.port().into();
    assert!(
        client.handle.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1).await.is_err()
    );
    assert!(client.handle.tcpip_forward("127.0.0.1", 0).await.is_err());

    let mut channel = client.handle.channel_open_session().await.unwrap();
    assert!(client.handle.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    channel.agent_forward(true).await.unwrap();
    channel.request_x11(true, true, "", "", 0).await.unwrap();
    for _ in 0..3 {
        assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
    }
    channel.exec(true, "touch ran").await.unwrap();
    let mut shell = Shell::on(channel, client);
    assert_has(&shell.finish().await, "runs no commands");
    assert_eq!((shell.exit_status, folder.path("ran").exists()), (Some(1), false));
    assert!(folder.endings().is_empty());
}

#[tokio::test]
async fn endless_requests_end_the_connection() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut shell = Shell::open(&server, None).await;
    shell.press("", "to start?").await;
    for _ in 0..200 {
        let _ = shell.channel.set_env(false, "LANG", "C").await;
    }
    shell.finish().await;
    assert!(shell.client.handle.channel_open_session().await.is_err());
    assert_eq!(shell.exit_status, None);
}

#[tokio::test]
async fn it_shares_the_hall_and_its_limits_and_a_student_still_gets_in() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve(&words("--max-sessions 1 --max-lines-per-second 5"));
    let _guest = server.connect();
    let mut shell = Shell::open(&server, Some((80, 24))).await;
    shell.press("", "no room for another guest").await;
    let (_, code) = login.rsplit_once(' ').unwrap();
    shell.press(&format!("ada {code}"), "Login: ada **************").await;
    shell.press("\r", "You are logged in as Ada").await;
    shell.press("who\r", "guest1").await;
    shell.press(&":board\r".repeat(30), "coming too fast").await;
    assert!(!String::from_utf8_lossy(&shell.bytes).contains(&code[..4]));
}

#[tokio::test]
async fn a_script_that_holds_thousands_of_handshakes_pushes_out_no_one_at_its_address() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let client = Client::connect(server.ssh.unwrap()).await.unwrap();
    let hold = |_| {
        let mut held = Player::knock(server.ssh.unwrap());
        held.send("SSH-2.0-script\r\n");
        std::io::Read::read_exact(&mut held.socket, &mut [0; 4]).unwrap();
        held
    };
    let _held: Vec<_> = (0..2_100).map(hold).collect();
    Shell::on(client.shell(None).await.unwrap(), client).press("", "to start?").await;
}

#[tokio::test]
async fn a_client_that_never_reads_is_dropped_whatever_window_it_claims() {
    for window_size in [1, u32::MAX] {
        let folder = Folder::new();
        let server = folder.serve_with("stall_seconds = 1\nmax_lines_per_second = 0");
        let mut config = Config::default();
        (config.window_size, config.channel_buffer_size) = (window_size, 1);
        let client = Client::connect_with(server.ssh.unwrap(), config).await.unwrap();
        let (_unread, channel) = client.shell(None).await.unwrap().split();
        // Nothing else runs on this thread while the test looks at the journal, or reads the socket.
        let flood = format!("json\nsudoku 16\n{}", "\n".repeat(4000));
        channel.data(flood.as_bytes()).await.unwrap();
        sleep(Duration::from_millis(20)).await;
        let is_dropped = || folder.endings() == ["stalled"];
        assert!((0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            is_dropped()
        }));
    }
}

#[test]
fn a_taken_port_stops_the_server_only_if_it_was_asked_for() {
    let folder = Folder::new();
    assert_eq!(folder.serve(&words("--ssh off")).ssh, None);
    let clash = folder.fail(1, &words("serve --listen 0 --ssh 4545 --web 4545"));
    assert_has(&clash, "--ssh and --web each need a port of their own");

    // Another test's server may have the default port for a while. If something else keeps it, it is
    // taken all the same.
    let _taken = (0..200).find_map(|_| {
        std::thread::sleep(Duration::from_millis(50));
        TcpListener::bind((Ipv4Addr::LOCALHOST, 2022)).ok()
    });
    assert_has(
        &folder.fail(1, &words("serve --listen 0 --ssh 2022")),
        "Choose another with --ssh.",
    );
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap();
    let mut command = folder.command(&words(&format!("serve --listen {free} --web off")));
    let server = Server::start(command.stderr(std::process::Stdio::null()));
    assert_eq!((server.ssh, server.address), (None, free));
}
