//! Headless Chromium, driven over WebDriver.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

pub(crate) struct Browser {
    driver: Child,
    agent: ureq::Agent,
    /// The address of the WebDriver session.
    session: String,
}

impl Browser {
    pub(crate) fn open(page: &Path) -> Self {
        let mut chromedriver = Command::new("chromedriver");
        let mut driver = chromedriver
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver should be installed");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")))
            .unwrap();
        let agent =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let mut browser =
            Self { driver, agent, session: format!("http://127.0.0.1:{port}/session") };

        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update";
        // Chromium will not start as root inside its sandbox.
        let as_root = rustix::process::geteuid().is_root().then_some("--no-sandbox");
        let options = json!({
            "goog:chromeOptions": {"args": flags.split(' ').chain(as_root).collect::<Vec<_>>()},
            "goog:loggingPrefs": {"browser": "ALL"},
        });
        let begun = browser.post("", json!({"capabilities": {"alwaysMatch": options}}));
        browser.session += &format!("/{}", begun["sessionId"].as_str().unwrap());
        browser.post("/url", json!({"url": format!("file://{}", page.display())}));
        browser
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Value {
        let mut response =
            self.agent.post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let mut answer: Value = response.body_mut().read_json().unwrap();
        assert!(response.status().is_success(), "{path}: {answer}");
        answer["value"].take()
    }

    /// The value of a JavaScript expression, once any promise that it gives has settled.
    pub(crate) fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub(crate) fn text(&self, selector: &str) -> Value {
        self.eval(&format!("document.querySelector({selector:?}).textContent"))
    }

    pub(crate) fn count(&self, selector: &str) -> Value {
        self.eval(&format!("document.querySelectorAll({selector:?}).length"))
    }

    pub(crate) fn click(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/click"), json!({}));
    }

    pub(crate) fn press(&self, keys: &str) {
        let strokes = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        let keyboard =
            json!({"type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>()});
        self.post("/actions", json!({"actions": [keyboard]}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        self.driver.kill().unwrap();
        self.driver.wait().unwrap();
    }
}
