//! A session's own record, for its player to look back at.

use crate::dialogue::Memory;
use crate::event::{Fault, Record, SessionId};
use crate::journal::{DataFolder, Listing, Reader};

pub(super) struct OwnRecord {
    reader: Reader,
    session: Listing,
}

impl OwnRecord {
    pub(super) fn open(folder: &DataFolder, id: SessionId) -> Result<Self, Fault> {
        let reader = Reader::open(folder)?;
        Ok(Self { session: reader.find(id)?, reader })
    }
}

impl Memory for OwnRecord {
    fn record(&self) -> Result<Record<'_>, Fault> {
        Ok(self.reader.record(&self.session)?)
    }
}
