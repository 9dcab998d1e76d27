//! The names of techniques and grades.

use strum::{Display, EnumString, VariantArray};

/// How hard a puzzle is, by the hardest technique that it needs.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    VariantArray,
    clap::ValueEnum,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Grade {
    /// Hidden singles in boxes are enough
    Easy,
    /// Needs other singles, or a simple pattern that gives a digit at once
    Medium,
    /// Needs pencil marks: subsets, fish, wings or unique rectangles
    Hard,
    /// Needs more than that, such as coloring or chains
    Diabolical,
}

/// A way to make a deduction. It prints as its usual name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Technique {
    /// A cluster has one empty square.
    #[strum(to_string = "last square")]
    LastSquare,
    /// A digit has one place in a cluster.
    #[strum(to_string = "hidden single")]
    HiddenSingle,
    /// A square has one possibility.
    #[strum(to_string = "naked single")]
    NakedSingle,
    /// A digit's places in a box all lie in another cluster.
    Pointing,
    /// A digit's places in a line all lie in another cluster.
    Claiming,
    /// Two squares of a cluster have two digits between them.
    #[strum(to_string = "naked pair")]
    NakedPair,
    /// The same, with three.
    #[strum(to_string = "naked triple")]
    NakedTriple,
    /// The same, with four.
    #[strum(to_string = "naked quad")]
    NakedQuad,
    /// Two digits have two places between them in a cluster.
    #[strum(to_string = "hidden pair")]
    HiddenPair,
    /// The same, with three.
    #[strum(to_string = "hidden triple")]
    HiddenTriple,
    /// The same, with four.
    #[strum(to_string = "hidden quad")]
    HiddenQuad,
    /// A digit's places in two lines lie in two crossing lines.
    #[strum(to_string = "X-wing")]
    XWing,
    /// The same, with three.
    Swordfish,
    /// The same, with four.
    Jellyfish,
    /// A digit has two places in each of two parallel lines, and a third line joins them.
    Skyscraper,
    /// A digit has two places in each of a row and a column, and a box joins them.
    Kite,
    /// A digit has two places in each of two other clusters, and a third joins them.
    #[strum(to_string = "turbot fish")]
    TurbotFish,
    /// A skyscraper with a group of squares for one of its places.
    #[strum(to_string = "grouped skyscraper")]
    GroupedSkyscraper,
    /// A kite with a group of squares for one of its places.
    #[strum(to_string = "grouped kite")]
    GroupedKite,
    /// A turbot fish with a group of squares for one of its places.
    #[strum(to_string = "grouped turbot fish")]
    GroupedTurbotFish,
    /// Either value of a square forces one of two others to be the same digit.
    #[strum(to_string = "XY-wing")]
    XyWing,
    /// The same, where the first square can also be that digit.
    #[strum(to_string = "XYZ-wing")]
    XyzWing,
    /// Four squares must not end up with two digits that could be swapped.
    #[strum(to_string = "unique rectangle")]
    UniqueRectangle,
    /// An X-wing with a few places too many, all in one box.
    #[strum(to_string = "finned X-wing")]
    FinnedXWing,
    /// The same, for a swordfish.
    #[strum(to_string = "finned swordfish")]
    FinnedSwordfish,
    /// Two squares have the same two digits, and cannot both be one of them.
    #[strum(to_string = "W-wing")]
    WWing,
    /// A digit's pairs of places split its squares into two colors, of which one is true.
    #[strum(to_string = "simple coloring")]
    SimpleColoring,
    /// One possibility is all that keeps the puzzle from having two solutions or none.
    #[strum(to_string = "BUG+1")]
    BugPlusOne,
    /// Four squares have four digits between them, and only one of those could be used twice.
    #[strum(to_string = "WXYZ-wing")]
    WxyzWing,
    /// A line of forced steps leads from a possibility to its own denial.
    Chain,
    /// A possibility is tried, and fails in every case.
    Contradiction,
}
