//! The file of grades that `gridhall report` prints, for the dashboard to download.

use std::fmt::{self, Debug};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use encoding_rs::Encoding;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Operation;
use crate::course::{Depth, Power, Report, SheetFile, Staff};
use crate::server::Server;
use crate::state::BoxError;
use crate::text::tables::Spreadsheet;

/// Fills in a course system's export, or with none makes a file with a row for each student.
#[derive(Deserialize)]
pub(super) struct Upload {
    /// Its bytes, in base 64.
    export: Option<String>,
    /// The name of its encoding, if that is not UTF-8.
    encoding: Option<String>,
    section: Option<String>,
}

#[derive(Serialize)]
pub(super) struct UploadFile {
    /// In base 64.
    bytes: String,
    /// What the command would say beside it.
    remarks: Vec<String>,
}

impl Operation for Upload {
    const NAME: &str = "upload-file";
    const POWER: Power = Power::Grade;
    type Output = UploadFile;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<UploadFile, BoxError> {
        let (course, folder) = (server.services.course(), server.services.journal.folder().clone());
        let (export, section) = (self.export.clone(), self.section.clone());
        let encoding = self.encoding.as_ref().and_then(|name| Encoding::for_label(name.as_bytes()));
        let file = server.dashboard.solve(move |_| {
            let export = export.map(|export| BASE64_STANDARD.decode(export)).transpose()?;
            let export =
                export.map(|bytes| SheetFile::read(&bytes[..], encoding, None)).transpose()?;
            let report =
                Report::of(&folder, course.settings.assignments.clone(), section, Depth::Grades)?;
            UploadFile::of(&report, export.as_ref(), Timestamp::now())
        });
        let file = file.await?;
        server.record(staff, None, "downloaded the grades".into()).await;
        Ok(file)
    }
}

impl UploadFile {
    fn of(report: &Report, export: Option<&SheetFile>, now: Timestamp) -> Result<Self, BoxError> {
        let mut bytes = Vec::new();
        let account = match export {
            Some(export) => {
                let filled = report.fill(&export.text, now)?;
                bytes = export.encode(&filled.text);
                filled.account
            }
            None => report.write_wide(now, Spreadsheet::new(&mut bytes, !report.is_ascii())?)?,
        };
        let warnings = report.warnings.iter().map(|warning| format!("Warning: {warning}."));
        let damage = report.damage().map(|game| format!("Not marked: {game}."));
        Ok(Self {
            bytes: BASE64_STANDARD.encode(bytes),
            remarks: warnings.chain(damage).chain(account).collect(),
        })
    }
}

/// A gradebook does not belong in the log.
impl Debug for Upload {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Upload").field("section", &self.section).finish_non_exhaustive()
    }
}
