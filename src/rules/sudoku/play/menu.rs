//! The Sudokus that a door with buttons offers.

use strum::VariantArray;

use super::guide::GUIDE;
use crate::rules::game::{Menu, MenuRow, Offer};
use crate::rules::sudoku::{Generator, Variant};

pub(super) fn menu() -> Menu {
    let usual = Variant::VARIANTS.iter().map(|&variant| (variant, variant.sizes()[0]));
    let others = Variant::VARIANTS
        .iter()
        .flat_map(|&variant| variant.sizes()[1..].iter().map(move |&size| (variant, size)));
    let dealt = usual.chain(others).map(|(variant, size)| {
        let side = size.side();
        let grades = Generator::grades(variant, size).iter();
        let offers = grades.map(|it| Offer::new(it, format!("sudoku {variant} {side} {it}")));
        let summary = if size == variant.sizes()[0] { summary(variant) } else { "" };
        MenuRow::new(format!("{variant} {side}×{side}"), summary, offers)
    });
    // A jigsaw's regions cannot be pasted as rows.
    let pasted = Variant::VARIANTS.iter().filter(|&&variant| variant != Variant::Jigsaw);
    let pasted = pasted.map(|variant| Offer::new(variant, format!("sudoku load {variant}")));
    let own = MenuRow::new("Your own", "paste a puzzle of this kind", pasted);
    Menu { title: "Sudoku", rows: dealt.chain([own]).collect() }
}

/// What `boards` says of a variant, short of what to type.
fn summary(variant: Variant) -> &'static str {
    let listed = GUIDE.boards.iter().find(|(name, _)| name.parse() == Ok(variant));
    listed.and_then(|(_, summary)| summary.split(';').next()).unwrap_or_default()
}
