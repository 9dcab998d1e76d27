//! The clusters of one variant at one size, with tables worked out from them.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;
use strum::VariantArray;

use super::place::{PerPlace, Places};
use super::wording::listed;
use super::{Cluster, ClusterId, ClusterType, Place, Size, Variant};

/// The clusters of a board, shared by every board like it. It prints as `classic 9x9`.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    variant: Variant,
    size: Size,
    /// Rows, then columns, then boxes or regions, then whatever the variant adds.
    clusters: Vec<Cluster>,
    /// The squares of every cluster, end to end, for the solver's inner loop. The rows come first,
    /// so it begins with every place in reading order.
    members: Vec<Place>,
    /// The clusters of each place, in reading order.
    memberships: Vec<SmallVec<ClusterId, 8>>,
    /// The other places in each place's clusters.
    peers: PerPlace<Places>,
}

/// Why there is no such layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLayout {
    /// The variant does not come in this size.
    #[error("{} Sudoku is {}, not {}", .0, listed(.0.sizes().iter(), "or"), .1)]
    Size(Variant, Size),
    /// A jigsaw was asked for without its regions.
    #[error("a jigsaw is one line: the puzzle, a blank, then each square's region")]
    NoRegions,
    /// The regions are for another size of board.
    #[error("the regions cover {0} squares, and the puzzle has {1}")]
    RegionCount(usize, usize),
    /// A region is too large or too small.
    #[error("the region that holds {0} has {1} squares, and needs {2}")]
    RegionSize(Place, usize, usize),
    /// A region is in several pieces.
    #[error("the region that holds {0} is in more than one piece")]
    RegionSplit(Place),
}

impl Layout {
    /// The layout of any variant but jigsaw.
    pub fn of(variant: Variant, size: Size) -> Result<Arc<Self>, BadLayout> {
        static FIXED: LazyLock<Vec<Arc<Layout>>> = LazyLock::new(|| {
            let fixed = Variant::VARIANTS.iter().filter(|&&variant| variant != Variant::Jigsaw);
            let kinds = fixed.flat_map(|&v| v.sizes().iter().map(move |&size| (v, size)));
            kinds.map(|(variant, size)| Layout::new(variant, size, Vec::new())).collect()
        });
        offered(variant, size)?;
        let layout = FIXED.iter().find(|layout| (layout.variant, layout.size) == (variant, size));
        layout.cloned().ok_or(BadLayout::NoRegions)
    }

    /// A jigsaw's layout, from a label for each square in reading order. Equal labels make a
    /// region.
    pub fn jigsaw(size: Size, labels: &[u8]) -> Result<Arc<Self>, BadLayout> {
        offered(Variant::Jigsaw, size)?;
        if labels.len() != size.area() {
            return Err(BadLayout::RegionCount(labels.len(), size.area()));
        }
        let mut by_label: HashMap<u8, Vec<Place>> = HashMap::new();
        for (place, &label) in size.places().zip(labels) {
            by_label.entry(label).or_default().push(place);
        }
        let mut regions: Vec<_> = by_label.into_values().collect();
        regions.sort();
        for region in &regions {
            if region.len() != size.side() {
                return Err(BadLayout::RegionSize(region[0], region.len(), size.side()));
            } else if !is_one_piece(region.iter().copied().collect(), size) {
                return Err(BadLayout::RegionSplit(region[0]));
            }
        }
        Ok(Self::new(Variant::Jigsaw, size, Cluster::numbered(ClusterType::Region, regions)))
    }

    fn new(variant: Variant, size: Size, regions: Vec<Cluster>) -> Arc<Self> {
        let mut clusters = variant.clusters(size);
        clusters.extend(regions);
        let mut memberships = vec![SmallVec::new(); size.area()];
        let mut peers = PerPlace::new(Places::NONE);
        for (id, cluster) in (0..).map(ClusterId).zip(&clusters) {
            for &place in cluster.squares() {
                memberships[place.row() * size.side() + place.col()].push(id);
                peers[place] = (peers[place] | cluster.area()) - place.into();
            }
        }
        let members = clusters.iter().flat_map(Cluster::squares).copied().collect();
        Arc::new(Self { variant, size, clusters, members, memberships, peers })
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cluster: rows, columns, boxes or regions, then whatever the variant adds.
    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    /// The cluster with this index.
    pub fn cluster(&self, id: ClusterId) -> &Cluster {
        &self.clusters[usize::from(id.0)]
    }

    /// Every place, in reading order.
    pub(super) fn places(&self) -> &[Place] {
        &self.members[..self.size.area()]
    }

    pub(super) fn rows_and_columns(&self) -> (&[Cluster], &[Cluster]) {
        self.clusters[..2 * self.size.side()].split_at(self.size.side())
    }

    pub(super) fn members(&self) -> &[Place] {
        &self.members
    }

    pub(super) fn memberships(&self) -> &[SmallVec<ClusterId, 8>] {
        &self.memberships
    }

    pub(super) fn clusters_at(&self, place: Place) -> impl Iterator<Item = &Cluster> + Clone {
        let ids = &self.memberships[place.row() * self.size.side() + place.col()];
        ids.iter().map(|&id| self.cluster(id))
    }

    /// The clusters that hold all of `places`.
    pub(super) fn clusters_around(&self, places: Places) -> impl Iterator<Item = &Cluster> {
        let around_first = places.iter().take(1).flat_map(|first| self.clusters_at(first));
        around_first.filter(move |cluster| (places - cluster.area()).is_empty())
    }

    /// The number of the box or region that holds a place.
    pub(super) fn box_or_region(&self, place: Place) -> usize {
        self.clusters_at(place).find(|c| c.kind().has_walls()).map_or(0, Cluster::number)
    }

    /// The other places that share a cluster with `place`.
    pub(super) fn peers(&self, place: Place) -> Places {
        self.peers[place]
    }
}

impl Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.variant, self.size)
    }
}

pub(super) fn offered(variant: Variant, size: Size) -> Result<(), BadLayout> {
    if variant.sizes().contains(&size) { Ok(()) } else { Err(BadLayout::Size(variant, size)) }
}

/// Whether every square of `region` can be reached from every other, edge to edge.
pub(super) fn is_one_piece(mut region: Places, size: Size) -> bool {
    let mut frontier: SmallVec<Place, 16> = region.iter().take(1).collect();
    while let Some(place) = frontier.pop() {
        region.remove(place);
        frontier.extend(place.neighbors(size).filter(|&next| region.contains(next)));
    }
    region.is_empty()
}
