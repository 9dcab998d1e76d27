//! The Sudokus that a door with buttons offers.

use strum::VariantArray;

use super::Sudoku;
use super::guide::GUIDE;
use crate::rules::board::Picture;
use crate::rules::game::{Game, Menu, MenuRow, Offer};
use crate::rules::sudoku::{Board, Generator, Layout, Puzzle, Size, Variant};

/// The regions of the jigsaw that stands for all of them.
const SAMPLE_REGIONS: &str = "AAAABBCCC AAABBBCCC AABBBBCCF DDDEEECFF DDDEEEFFF DDGEEEFFF \
                              DGGHHHHII GGGHHHIII GGGHHIIII";

pub(super) fn menu() -> Menu {
    let variants = || Variant::VARIANTS.iter().copied();
    let usual = variants().map(|variant| MenuRow {
        summary: summary(variant).into(),
        preview: preview(variant),
        ..row(variant, variant.sizes()[0])
    });
    let other_sizes =
        variants().flat_map(|variant| variant.sizes()[1..].iter().map(move |&it| row(variant, it)));
    let pasted = variants().map(|variant| Offer::new(variant, format!("sudoku load {variant}")));
    let own = MenuRow::new("Your own", "paste a puzzle of this kind", pasted);
    Menu { title: "Sudoku", rows: usual.chain([own]).collect(), more: other_sizes.collect() }
}

fn row(variant: Variant, size: Size) -> MenuRow {
    let side = size.side();
    let grades = Generator::grades(variant, size).iter();
    let offers = grades.map(|grade| Offer::new(grade, format!("sudoku {variant} {side} {grade}")));
    MenuRow::new(format!("{variant} {side}×{side}"), "", offers)
}

/// What `boards` says of a variant, short of what to type.
fn summary(variant: Variant) -> &'static str {
    let listed = GUIDE.boards.iter().find(|(name, _)| name.parse() == Ok(variant));
    listed.and_then(|(_, summary)| summary.split(';').next()).unwrap_or_default()
}

/// An empty board of a variant's usual size.
fn preview(variant: Variant) -> Option<Picture> {
    let size = variant.sizes()[0];
    let layout = match variant {
        Variant::Jigsaw => Layout::jigsaw(size, SAMPLE_REGIONS.replace(' ', "").as_bytes()),
        _ => Layout::of(variant, size),
    };
    let board = Board::new(&Puzzle::new(layout.ok()?, size.places().map(|_| None))).ok()?;
    Some(Picture::from(&Sudoku::from(board).view()))
}
