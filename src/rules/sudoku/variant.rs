//! The variants. Each is only a list of clusters.

use strum::{Display, EnumString, VariantArray};

use super::{Cluster, ClusterType, Place, Size};

/// A kind of Sudoku. All have rows and columns.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, clap::ValueEnum,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Variant {
    /// Rows, columns and boxes
    Classic,
    /// The two long diagonals as well
    Diagonal,
    /// Four more 3x3 windows
    Windoku,
    /// Irregular regions in place of boxes
    Jigsaw,
    /// 6x6, with both 2x3 and 3x2 boxes
    Sixy,
}

impl Variant {
    /// The sizes that it comes in, the usual one first.
    pub fn sizes(self) -> &'static [Size] {
        match self {
            Self::Classic | Self::Diagonal => &[Size::Nine, Size::Four, Size::Six, Size::Sixteen],
            Self::Jigsaw => &[Size::Nine, Size::Four, Size::Six],
            Self::Windoku => &[Size::Nine],
            Self::Sixy => &[Size::Six],
        }
    }

    /// Its clusters, apart from a jigsaw's regions, which come with each puzzle.
    pub(super) fn clusters(self, size: Size) -> Vec<Cluster> {
        let side = size.side();
        let (height, width) = size.box_shape();
        let tiles = |kind, height, width| blocks(kind, size, (height, width), 0);
        let boxes = || tiles(ClusterType::Box, height, width);

        let mut clusters = tiles(ClusterType::Row, 1, side);
        clusters.extend(tiles(ClusterType::Column, side, 1));
        clusters.extend(match self {
            Self::Classic => boxes(),
            Self::Diagonal => [boxes(), diagonals(side)].concat(),
            Self::Windoku => {
                [boxes(), blocks(ClusterType::Window, size, (height, width), 1)].concat()
            }
            Self::Jigsaw => Vec::new(),
            Self::Sixy => [boxes(), tiles(ClusterType::TallBox, width, height)].concat(),
        });
        clusters
    }
}

/// Rectangles in reading order, with `gap` squares around each.
fn blocks(kind: ClusterType, size: Size, shape: (usize, usize), gap: usize) -> Vec<Cluster> {
    let (height, width) = shape;
    let spans = |length| (gap..size.side()).step_by(length + gap).map(move |at| at..at + length);
    let blocks = spans(height).flat_map(|rows| spans(width).map(move |cols| (rows.clone(), cols)));
    let squares = blocks.map(|(rows, cols)| {
        size.places().filter(move |at| rows.contains(&at.row()) && cols.contains(&at.col()))
    });
    Cluster::numbered(kind, squares)
}

fn diagonals(side: usize) -> Vec<Cluster> {
    let from_corner = |first: usize| (0..side).map(move |row| Place::new(row, first.abs_diff(row)));
    Cluster::numbered(ClusterType::Diagonal, [0, side - 1].map(from_corner))
}
