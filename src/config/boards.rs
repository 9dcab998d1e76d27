//! The instructor's own pegboards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Error, read_text};
use crate::rules::game::Preset;
use crate::rules::peg::{Pegboard, Solitaire};

/// Reads the board that is drawn in a file.
pub(crate) fn read_board(path: &Path) -> Result<Pegboard, Error> {
    read_text(path)?.parse().map_err(|cause| Error::Drawing(path.into(), cause))
}

pub(super) fn presets(boards: &BTreeMap<String, PathBuf>) -> Result<Vec<Preset>, Error> {
    let preset = |(name, path): (&String, &PathBuf)| {
        Solitaire::preset(name, &read_board(path)?)
            .map_err(|cause| Error::Board(name.clone(), cause))
    };
    boards.iter().map(preset).collect()
}
