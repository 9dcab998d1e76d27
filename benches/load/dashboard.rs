//! A thousand students move in an assignment as fast as they are answered, while dashboards open and
//! close. Each turn with dashboards is compared with the turns without that come before and after it.

use std::io::Write;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use futures::future::try_join_all;
use itertools::Itertools;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tungstenite::{ClientRequestBuilder, WebSocket};
use url::Url;

use crate::crowd::receive;
use crate::player::{Player, percentile};
use crate::script::Expected;
use crate::servers::Server;

const STUDENTS: usize = 1_000;

/// As many boards as a projector shows at once, with those just out of sight.
const BOARDS: usize = 80;

const TURN: Duration = Duration::from_secs(2);
const TURNS: usize = 21;

const SETTINGS: &str = "max_lines_per_second = 0\nmax_per_address = 0\n\
    [[assignment]]\nname = 'lab'\ngame = 'peg'\npuzzle = '4x4 start 3 1'\npoints = 1";

/// Each student's moves, round and round.
const LINES: [&str; 4] = ["1 3 3 1", "2 0 2 2", "undo", "undo"];

#[derive(Clone, Copy, PartialEq)]
enum Watchers {
    /// Nothing is opened, which shows the noise in the method.
    None,
    /// Two on the room, and one on the gradebook.
    Three,
    /// One on both, which never reads.
    Stalled,
}

pub(crate) fn run() -> Result<()> {
    println!(
        "| dashboards | lines/s without | with / without: median | least | a move shows: median ms | longest ms |"
    );
    println!("{}|", "|---".repeat(6));
    for (name, watchers) in
        [("none", Watchers::None), ("three", Watchers::Three), ("one stalled", Watchers::Stalled)]
    {
        let server = Server::gridhall(SETTINGS)?;
        let logins = server.enrol(STUDENTS + 1)?;
        let join = |login| Player::after(server.address, &format!("{login},assignment lab"));
        let mut class: Vec<_> = logins.iter().map(join).try_collect()?;
        let mut probe = class.remove(0);
        let (lines, is_over) = (&Arc::new(AtomicU64::new(0)), &Arc::new(AtomicBool::new(false)));
        thread::scope(|scope| {
            let crowd = scope.spawn(|| play(class, lines, is_over));
            let measured = measure(name, watchers, &server, &mut probe, lines);
            is_over.store(true, Ordering::Relaxed);
            crowd.join().map_err(|_| anyhow!("a panic"))?.and(measured)
        })?;
    }
    Ok(())
}

fn measure(
    name: &str,
    watchers: Watchers,
    server: &Server,
    probe: &mut Player,
    lines: &AtomicU64,
) -> Result<()> {
    let pass = Pass::open(server)?;
    let rate = || {
        let (before, began) = (lines.load(Ordering::Relaxed), Instant::now());
        thread::sleep(TURN);
        (lines.load(Ordering::Relaxed) - before) as f64 / began.elapsed().as_secs_f64()
    };
    let (mut without, mut ratios, mut delays) = (vec![rate()], Vec::new(), Vec::new());
    for _ in 0..TURNS {
        let until = Instant::now() + TURN;
        let with = thread::scope(|scope| {
            let _stalled =
                (watchers == Watchers::Stalled).then(|| pass.connect(BOARDS, true)).transpose()?;
            let mut readers = Vec::new();
            if watchers == Watchers::Three {
                let (room, others) = (
                    pass.connect(BOARDS, false)?,
                    [pass.connect(BOARDS, false)?, pass.connect(0, true)?],
                );
                let (probe, delays) = (&mut *probe, &mut delays);
                readers.push(scope.spawn(move || time_moves(room, probe, delays, until)));
                readers.extend(others.map(|socket| scope.spawn(move || read(socket, until))));
            }
            let with = rate();
            readers
                .into_iter()
                .try_for_each(|reader| reader.join().map_err(|_| anyhow!("a panic"))?)?;
            anyhow::Ok(with)
        })?;
        without.push(rate());
        ratios.push(2.0 * with / without.iter().tail(2).sum::<f64>());
    }
    for figures in [&mut without, &mut ratios] {
        figures.sort_by(f64::total_cmp);
    }
    let delay =
        |percent| (!delays.is_empty()).then(|| format!("{:.0}", percentile(&mut delays, percent)));
    let [usual, longest] = [50, 100].map(delay).map(Option::unwrap_or_default);
    println!(
        "| {name} | {:.0} | {:.3} | {:.3} | {usual} | {longest} |",
        without[TURNS / 2],
        ratios[TURNS / 2],
        ratios[0]
    );
    Ok(())
}

/// Notes the time from each of the first student's moves to its board on a dashboard.
fn time_moves(
    mut room: WebSocket<TcpStream>,
    probe: &mut Player,
    delays: &mut Vec<Duration>,
    until: Instant,
) -> Result<()> {
    let shows =
        |news: &str, pegs| news.contains(&format!(r#"[1,{{"title":"Pegboard 4x4: {pegs} pegs"#));
    while !shows(room.read()?.to_text()?, 15) {}
    while Instant::now() + TURN / 4 < until {
        for (line, pegs) in [(LINES[0], 14), ("undo", 15)] {
            let sent = Instant::now();
            probe.time(line, "Pegboard")?;
            while !shows(room.read()?.to_text()?, pegs) {}
            delays.push(sent.elapsed());
        }
    }
    read(room, until)
}

/// Reads a dashboard's news, and closes it on time.
fn read(mut socket: WebSocket<TcpStream>, until: Instant) -> Result<()> {
    while let Some(left) = until.checked_duration_since(Instant::now()) {
        socket.get_ref().set_read_timeout(Some(left))?;
        match socket.read() {
            Err(tungstenite::Error::Io(cause))
                if cause.kind() == std::io::ErrorKind::WouldBlock => {}
            news => drop(news?),
        }
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn play(class: Vec<Player>, lines: &Arc<AtomicU64>, is_over: &Arc<AtomicBool>) -> Result<()> {
    let student = |Player { socket, .. }| {
        let (lines, is_over) = (Arc::clone(lines), Arc::clone(is_over));
        tokio::spawn(async move {
            socket.set_nonblocking(true)?;
            let mut socket = tokio::net::TcpStream::from_std(socket)?;
            let (board, mut reply) =
                (Expected::Between("".into(), "+\r\nEnter move: ".into()), Vec::new());
            for line in LINES.iter().cycle().take_while(|_| !is_over.load(Ordering::Relaxed)) {
                socket.write_all(format!("{line}\n").as_bytes()).await?;
                receive(&mut socket, &board, &mut reply).await?;
                lines.fetch_add(1, Ordering::Relaxed);
            }
            Ok(())
        })
    };
    try_join_all(class.into_iter().map(student)).await?.into_iter().collect()
}

/// What a browser has once it has opened the instructor's link.
struct Pass {
    address: String,
    cookie: String,
    key: String,
}

impl Pass {
    fn open(server: &Server) -> Result<Self> {
        let link = Url::parse(server.command("dashboard")?.trim())?;
        let address = link.authority().to_owned();
        let mut socket = TcpStream::connect(&address)?;
        let target = &link[url::Position::BeforePath..];
        write!(socket, "GET {target} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
        let response = std::io::read_to_string(socket)?;
        let after =
            |start| response.split_once(start)?.1.split([';', '\r']).next().map(String::from);
        let (cookie, key) =
            after("set-cookie: ").zip(after("#key=")).context("the link was refused")?;
        Ok(Self { address, cookie, key })
    }

    /// A dashboard that shows so many boards, and perhaps the grades.
    fn connect(&self, boards: usize, has_grades: bool) -> Result<WebSocket<TcpStream>> {
        let live = format!("ws://{}/staff/live?key={}", self.address, self.key);
        let request = ClientRequestBuilder::new(live.parse()?).with_header("cookie", &self.cookie);
        let (mut socket, _) = tungstenite::client(request, TcpStream::connect(&self.address)?)?;
        let view =
            json!({"view": {"boards": (1..=boards).collect_vec(), "has_grades": has_grades}});
        socket.send(view.to_string().into())?;
        Ok(socket)
    }
}
