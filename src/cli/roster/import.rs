//! `gridhall roster import`

use std::io::{Read, Write};
use std::path::PathBuf;

use crate::course::{ColumnChoice, Enrolment, RosterFile, Student};
use crate::records::journal::{self, Reader};
use crate::text::counted;
use anyhow::{Context, anyhow, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use super::Slips;
use crate::cli::batch::progress_bar;
use crate::cli::input::InputFile;
use crate::cli::remark;
use crate::cli::settings::Settings;

/// The largest file, in bytes. A gradebook of 20,000 students and 100 columns takes half.
const LARGEST: u64 = 32 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The CSV that a course system or a spreadsheet saved (- for stdin)
    file: PathBuf,

    /// The heading of the column that students log in with [default: found by its heading]
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,

    /// The heading of the names; give it twice for a first and a last name
    #[arg(long, value_name = "HEADING")]
    name_column: Vec<String>,

    /// The file's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with its mark]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,

    #[command(flatten)]
    slips: Slips,

    #[command(flatten)]
    settings: Settings,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(label.as_bytes())
        .ok_or("give a name such as windows-1252, macintosh or shift_jis")
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let known = match Reader::open(&self.settings.clone().folder()?) {
            Err(journal::Error::Missing(_)) => Vec::new(),
            reader => Student::read_all(&reader?)?,
        };
        let input = InputFile::open(Some(&self.file))?;
        let name = input.name.clone();
        let choice = ColumnChoice { id: self.id_column, names: self.name_column };
        let roster = text(input, self.encoding)
            .and_then(|text| Ok(RosterFile::read(&text, &choice, &known)?))
            .context(name)?;

        remark(match &roster.name_columns[..] {
            [] => format!(
                "Took ids from the column {:?}. No column has names; --name-column picks one.",
                roster.id_column
            ),
            names => format!(
                "Took ids from the column {:?}, and names from {:?}.",
                roster.id_column,
                names.iter().format(" and ")
            ),
        });
        for heading in &roster.passed_over {
            remark(format!(
                "Passed over {heading:?}, which some students lack. --id-column picks a column."
            ));
        }
        for (line, words) in &roster.skipped {
            remark(format!("Skipped line {line}, which is not a student: {words:?}"));
        }
        let spinner = progress_bar(None);
        let enrolment = Enrolment::of(roster.students, &known);
        drop(spinner);
        super::issue(&enrolment, &self.slips, false, self.settings, out)?;

        let new = enrolment.issued.len();
        let kept = enrolment.kept.len();
        remark(format!("Added {}.", counted(new, "student")));
        if kept > 0 {
            remark(format!(
                "Already on the roster, with no change of code: {}.",
                counted(kept, "student")
            ));
        }
        let unlisted = known.iter().filter(|student| student.is_enrolled()).count() - kept;
        if unlisted > 0 {
            remark(format!(
                "Not in this file: {} on the roster. gridhall roster remove takes one off.",
                counted(unlisted, "student")
            ));
        }
        Ok(())
    }
}

fn text(input: InputFile, encoding: Option<&'static Encoding>) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
    decoder.build(input.bytes).take(LARGEST + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST, "it is larger than {} MiB", LARGEST >> 20);
    ensure!(!bytes.starts_with(b"PK\x03\x04"), "this is a workbook; save it as CSV first");
    String::from_utf8(bytes).map_err(|fault| {
        let line = fault.as_bytes()[..fault.utf8_error().valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        anyhow!(
            "line {line} is not UTF-8; save the file as \"CSV UTF-8\", or pass its encoding, \
             which from Excel is usually --encoding windows-1252"
        )
    })
}
