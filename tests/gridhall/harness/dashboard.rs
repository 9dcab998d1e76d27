//! A browser on the staff pages, without the browser.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Socket, http};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// What a browser holds once it has opened a link.
#[derive(Clone)]
pub(crate) struct Pass {
    pub(crate) address: SocketAddr,
    /// The whole of its `Set-Cookie`.
    pub(crate) set_cookie: String,
    pub(crate) key: String,
}

/// A dashboard's WebSocket, and the news that it has read past.
pub(crate) struct Dashboard {
    pub(crate) socket: Socket,
    pub(crate) heard: Vec<Value>,
}

/// The whole response to a `GET`.
pub(crate) fn get(address: SocketAddr, path: &str, headers: &str) -> String {
    http(address, &format!("GET {path} HTTP/1.1\r\nHost: {address}\r\n{headers}\r\n"))
}

impl Pass {
    /// Opens a link as its page's script would, unless that is refused.
    pub(crate) fn open(address: SocketAddr, link: &str, headers: &str) -> Option<Self> {
        let token = link.trim().split_once("token=").unwrap().1;
        let response = get(address, &format!("/staff/enter?token={token}"), headers);
        let after =
            |start| Some(response.lines().find_map(|line| line.strip_prefix(start))?.into());
        Some(Self { address, set_cookie: after("set-cookie: ")?, key: after("location: ./#key=")? })
    }

    pub(crate) fn cookie(&self) -> &str {
        self.set_cookie.split(';').next().unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> String {
        get(self.address, path, &format!("Cookie: {}\r\n", self.cookie()))
    }

    /// Opens the WebSocket, or gives the status of the refusal.
    pub(crate) fn connect(&self) -> Result<Dashboard, u16> {
        let path = format!("/staff/live?key={}", self.key);
        let socket = Socket::knock(self.address, &path, &[("cookie", self.cookie())])?;
        Ok(Dashboard { socket, heard: Vec::new() })
    }
}

impl Dashboard {
    pub(crate) fn send(&mut self, message: &Value) {
        self.socket.inner.send(message.to_string().into()).unwrap();
    }

    /// Asks for these sessions' boards, and for the grades.
    pub(crate) fn view(&mut self, boards: &[i64]) {
        self.send(&json!({"view": {"boards": boards, "has_grades": true}}));
    }

    /// What `find` makes of the first message from now on that it makes anything of.
    pub(crate) fn until<T>(&mut self, find: impl Fn(&Value) -> Option<T>) -> T {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            if let Some(found) = find(self.heard.push_mut(self.socket.object())) {
                return found;
            }
        }
        panic!("it never came, in: {}", json!(self.heard));
    }

    /// The next card of this student's that `is_wanted`.
    pub(crate) fn card(&mut self, student: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let is_it = |card: &&Value| card["student"] == student && is_wanted(card);
        self.until(|news| news["cards"].as_array()?.iter().find(is_it).cloned())
    }

    /// The next grade of this student's for an assignment that has this status.
    pub(crate) fn grade(&mut self, student: &str, assignment: &str, status: &str) -> Value {
        let is_it = |row: &&Value| row[0] == student && row[1][assignment]["status"] == status;
        self.until(|news| Some(news["rows"].as_array()?.iter().find(is_it)?[1][assignment].clone()))
    }

    /// An operation's output, or else its error.
    pub(crate) fn ask(&mut self, name: &str, operation: Value) -> Result<Value, String> {
        self.send(&json!({"ask": {"id": 1, "name": name, "operation": operation}}));
        let answer = self.until(|news| (news["type"] == "answer").then(|| news.clone()));
        answer["error"].as_str().map_or(Ok(answer["output"].clone()), |error| Err(error.into()))
    }
}
