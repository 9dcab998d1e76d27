//! Naked and hidden subsets. Both are one argument, and so are [fish](super::fish): when N things
//! have only N options between them, nothing else can have those options.

use smallvec::SmallVec;

use super::deduction::{Focus, reason};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::digit::ones;
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Cluster, Digit, Digits, Entry};

/// The options of each of up to 16 things, as bit lists.
pub(super) type Options = SmallVec<u16, 16>;

/// The first result of `found(things, options)`, over the groups of `size` things that have
/// `size` options between them. Both are bit lists. Things with no options are passed over.
pub(super) fn confined<T>(
    options: &[u16],
    size: usize,
    found: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    nearly_confined(options, size, 0, found)
}

/// The same, over the groups that have up to `spare` options more than that.
pub(super) fn nearly_confined<T>(
    options: &[u16],
    size: usize,
    spare: usize,
    mut found: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    GroupSearch { options, size, most_options: size + spare }.extend(0, 0, &mut found)
}

struct GroupSearch<'a> {
    options: &'a [u16],
    size: usize,
    most_options: usize,
}

impl GroupSearch<'_> {
    /// Tries each way to add later things to `things`, whose options are `union`.
    fn extend<T>(
        &self,
        things: u16,
        union: u16,
        found: &mut impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        if things.count_ones() as usize == self.size {
            return found(things, union);
        }
        let after_last = (u16::BITS - things.leading_zeros()) as usize;
        (after_last..self.options.len()).filter(|&next| self.options[next] != 0).find_map(|next| {
            let union = union | self.options[next];
            if union.count_ones() as usize > self.most_options {
                return None;
            }
            self.extend(things | 1 << next, union, found)
        })
    }
}

pub(super) fn naked<'a, const SIZE: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let names = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad];
    pencil.layout.clusters().iter().find_map(|cluster| {
        confined(&digits_by_square(pencil, cluster), SIZE, |squares, digits| {
            let places = pick(cluster, squares);
            let digits = Digits(digits);
            Some(Deduction {
                technique: names[SIZE - 2],
                conclusion: pencil.ruling_out(digits, cluster.area() - places)?,
                focus: Focus::Cluster(cluster),
                grounds: places,
                reason: reason!(
                    "{places} can only be {}. Between them they use up those digits in {cluster}.",
                    digits.either()
                ),
            })
        })
    })
}

pub(super) fn hidden<'a, const SIZE: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    find_hidden::<SIZE>(pencil, |deduction, _| Some(deduction))
}

/// A hidden subset that leaves some other digit one place in its cluster. People see that without
/// pencil marks.
pub(super) fn placing_hidden<'a, const SIZE: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    find_hidden::<SIZE>(pencil, |Deduction { technique, focus, grounds, reason, .. }, cluster| {
        let (digit, place) = pencil
            .digits()
            .find_map(|digit| Some((digit, (pencil.spots_in(digit, cluster) - grounds).only()?)))?;
        Some(Deduction {
            technique,
            conclusion: Conclusion::Mark(Entry { place, digit }),
            focus,
            grounds,
            reason: reason!("{reason} That leaves {digit} one square in {cluster}."),
        })
    })
}

fn find_hidden<'a, const SIZE: usize>(
    pencil: &Pencil<'a>,
    finish: impl Fn(Deduction<'a>, &'a Cluster) -> Option<Deduction<'a>>,
) -> Option<Deduction<'a>> {
    let names = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad];
    pencil.layout.clusters().iter().find_map(|cluster| {
        let squares: Options = pencil.digits().map(|d| squares_for(pencil, d, cluster)).collect();
        confined(&squares, SIZE, |digits, squares| {
            let places = pick(cluster, squares);
            let digits = Digits(digits);
            let deduction = Deduction {
                technique: names[SIZE - 2],
                conclusion: pencil.ruling_out(Digits(!digits.0), places)?,
                focus: Focus::Cluster(cluster),
                grounds: places,
                reason: reason!(
                    "in {cluster}, {digits} can go only at {places}. Between them they fill those \
                     squares."
                ),
            };
            finish(deduction, cluster)
        })
    })
}

/// The possibilities of each square of a cluster.
pub(super) fn digits_by_square(pencil: &Pencil<'_>, cluster: &Cluster) -> Options {
    cluster.squares().iter().map(|&place| pencil.possible(place).0).collect()
}

/// The squares of a cluster that a bit list names.
pub(super) fn pick(cluster: &Cluster, squares: u16) -> Places {
    ones(squares).map(|index| cluster.squares()[index]).collect()
}

/// A bit list of the squares of a cluster where a digit can go.
pub(super) fn squares_for(pencil: &Pencil<'_>, digit: Digit, cluster: &Cluster) -> u16 {
    let can_go = |place| u16::from(pencil.possible(place).contains(digit));
    cluster.squares().iter().rfold(0, |bits, &place| bits << 1 | can_go(place))
}
