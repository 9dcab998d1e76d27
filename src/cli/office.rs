//! How a command acts as staff: on the journal, and on any server that is running.

use anyhow::Context;
use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::course::{Office, OfficeError, Staff};
use crate::records::journal::{DataFolder, TableWriter};
use crate::server::operations::{Operation, RefreshRoster};
use crate::server::{self, ControlError};
use crate::text::printable;

/// The account that runs this, after that of the person who reached it through `sudo`.
pub(super) fn this_user() -> Staff {
    let account = whoami::username()
        .unwrap_or_else(|_| format!("uid {}", rustix::process::getuid().as_raw()));
    Staff::Shell(match std::env::var("SUDO_USER") {
        Ok(person) if person != account => printable(&format!("{person} as {account}")),
        _ => account,
    })
}

/// Makes a change in the journal.
pub(super) fn in_office<T>(
    folder: &DataFolder,
    work: impl FnOnce(&mut Office<'_>) -> Result<T, OfficeError>,
) -> anyhow::Result<T> {
    Ok(work(&mut Office::new(TableWriter::open(folder)?, &this_user(), Timestamp::now()))?)
}

/// Records something that has been done to the journal as a whole.
pub(super) fn record(folder: &DataFolder, action: String) -> anyhow::Result<()> {
    in_office(folder, |office| Ok(office.record(None, action)?))
}

/// Has the running server carry out an operation.
pub(super) fn ask<O: Operation<Output: DeserializeOwned> + Serialize>(
    folder: &DataFolder,
    operation: &O,
) -> Result<O::Output, ControlError> {
    server::ask(folder, &this_user(), operation)
}

/// Has any server that is running take up a change that has been stored.
pub(super) fn tell_server<O: Operation<Output: DeserializeOwned + Default> + Serialize>(
    folder: &DataFolder,
    operation: &O,
) -> anyhow::Result<O::Output> {
    match ask(folder, operation) {
        Err(ControlError::NoServer(_)) => Ok(O::Output::default()),
        outcome => outcome.context(
            "that is stored, but the running server has not taken it up; run gridhall reload",
        ),
    }
}

/// The same for a change to the roster, its extensions or the staff.
pub(super) fn refresh_server(folder: &DataFolder) -> anyhow::Result<()> {
    tell_server(folder, &RefreshRoster).map(|warnings| super::warn(&warnings))
}
