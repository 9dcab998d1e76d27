//! A real terminal.

use std::process::Command;
use std::thread;
use std::time::Duration;

use super::Folder;

/// A program in an 80x24 tmux window, on a tmux server of its own.
pub(crate) struct Terminal<'a>(&'a Folder);

impl<'a> Terminal<'a> {
    pub(crate) fn run(folder: &'a Folder, program: &str) -> Self {
        let terminal = Self(folder);
        let home = folder.path(".");
        let script = format!("trap : INT; {program}; echo CLOSED; sleep 60");
        terminal.tmux(&[
            "new-session",
            "-d",
            "-c",
            &home.to_string_lossy(),
            "-x",
            "80",
            "-y",
            "24",
            "sh",
            "-c",
            &script,
        ]);
        terminal
    }

    pub(crate) fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let run = tmux.args(["-f", "/dev/null", "-S"]).arg(self.0.path("tmux")).args(args).output();
        String::from_utf8(run.expect("tmux should be installed").stdout).unwrap()
    }

    pub(crate) fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// The screen, once it ends with `text`.
    pub(crate) fn wait_for(&self, text: &str) -> String {
        self.wait_until(text, |screen| screen.trim_end().ends_with(text.trim_end()))
    }

    /// The screen, once it has `text` anywhere.
    pub(crate) fn wait_to_see(&self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text))
    }

    fn wait_until(&self, text: &str, is_ready: impl Fn(&str) -> bool) -> String {
        let mut screen = String::new();
        for _ in 0..600 {
            screen = self.tmux(&["capture-pane", "-p"]);
            if is_ready(&screen) {
                return screen;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("the screen never came to {text:?}:\n{screen}");
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
