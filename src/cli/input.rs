//! A command's input: a file, or stdin.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use crate::text::decoded;
use anyhow::Context;
use indicatif::ProgressBar;

pub(super) struct InputFile {
    /// What to call it in messages.
    pub(super) name: String,
    /// In bytes, if it is a plain file.
    pub(super) length: Option<u64>,
    /// Someone is typing it, and expects each answer at once.
    pub(super) is_typed: bool,
    pub(super) bytes: Box<dyn Read + Send>,
}

impl InputFile {
    /// No path, or `-`, means stdin.
    pub(super) fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let name = "stdin".into();
            let is_typed = io::stdin().is_terminal();
            return Ok(Self { name, length: None, is_typed, bytes: Box::new(io::stdin()) });
        };
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let length = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok(Self { name, length, is_typed: false, bytes: Box::new(file) })
    }

    /// Its text as UTF-8, moving `progress` on as it is read.
    pub(super) fn text(self, progress: &ProgressBar) -> impl BufRead + Send + use<> {
        BufReader::new(decoded(progress.wrap_read(self.bytes)))
    }
}
