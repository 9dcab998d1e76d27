//! A command's input: a file, or stdin.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use crate::course::SheetFile;
use crate::text::decoded;
use anyhow::Context;
use encoding_rs::Encoding;
use indicatif::ProgressBar;

/// The flags that say how to get at the table in a file.
#[derive(clap::Args)]
pub(super) struct SheetForm {
    /// The file's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with its mark]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,

    /// The sheet to read, in a workbook that has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(label.as_bytes())
        .ok_or("give a name such as windows-1252, macintosh or shift_jis")
}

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

    /// The same, but where there is no such file and its name `is_input`, that name is the text.
    pub(super) fn open_or_take(
        path: Option<&Path>,
        is_input: impl Fn(&str) -> bool,
    ) -> anyhow::Result<Self> {
        match path.filter(|path| !path.exists()).and_then(Path::to_str) {
            Some(text) if is_input(text) => {
                let bytes = Box::new(io::Cursor::new(text.to_owned()));
                Ok(Self { name: "the argument".into(), length: None, is_typed: true, bytes })
            }
            _ => Self::open(path),
        }
    }

    /// The table that it holds.
    pub(super) fn sheet(self, form: &SheetForm) -> anyhow::Result<SheetFile> {
        SheetFile::read(self.bytes, form.encoding, form.sheet.as_deref()).context(self.name)
    }

    /// Its text as UTF-8, moving `progress` on as it is read.
    pub(super) fn text(self, progress: &ProgressBar) -> impl BufRead + Send + use<> {
        BufReader::new(decoded(progress.wrap_read(self.bytes)))
    }
}
