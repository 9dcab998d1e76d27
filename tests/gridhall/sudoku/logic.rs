//! Hints, against the solutions.

use gridhall::sudoku::{Generator, Grade, Size, Technique};
use strum::VariantArray;

use super::{follow_hints, kinds};

/// A generated puzzle that needs the rarest technique.
const JELLYFISH: &str =
    "..35.42..5...2......61...5....6..81...18.95...72..5....4...61......5...9..52.36..";

#[test]
fn no_hint_in_any_variant_removes_a_true_digit_and_every_technique_is_met() {
    let mut met = follow_hints(&JELLYFISH.parse().unwrap());
    for (variant, size) in kinds() {
        let count = match size {
            Size::Four | Size::Six => 8,
            Size::Nine => 60,
            Size::Sixteen => 2,
        };
        for &grade in Generator::grades(variant, size) {
            let generator = Generator::new(variant, size, Some(grade)).unwrap();
            let count = if grade < Grade::Hard { 2 } else { count };
            met.extend((0..count).flat_map(|seed| follow_hints(&generator.generate(seed))));
        }
    }
    let unmet: Vec<_> = Technique::VARIANTS.iter().filter(|t| !met.contains(t)).collect();
    assert!(unmet.is_empty(), "{unmet:?}");
}
