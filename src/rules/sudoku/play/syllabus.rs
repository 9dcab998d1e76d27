//! What the lesson on each technique says.

use crate::rules::sudoku::Technique;

pub(super) struct Lesson {
    /// Other names that people know it by, or the name of its family.
    pub aliases: &'static [&'static str],
    pub idea: &'static str,
    /// As [`Example::read`](crate::rules::sudoku::logic::Example::read) takes it.
    pub example: &'static str,
}

impl Lesson {
    pub(super) fn of(technique: Technique) -> Self {
        let (aliases, idea, example): (&[&str], _, _) = match technique {
            Technique::LastSquare => (
                &["full house", "last digit"],
                "When a row, a column or a box has one empty square, that square takes the digit \
                 that is missing.",
                "12.4............",
            ),
            Technique::HiddenSingle => (
                &["single"],
                "Pick a digit that a box, a row or a column lacks. Cross out each square there \
                 that already has that digit in its own row, column or box. If one square is \
                 left, the digit goes in it.",
                "..1.....1.......",
            ),
            Technique::NakedSingle => (
                &[],
                "Pick an empty square, and cross out each digit that its row, its column or its \
                 box already has. If one digit is left, it goes there.",
                "r1c4=1; r1c5=2; r1c6=3; r4c1=4; r5c1=5; r6c1=6; r2c2=7; r3c3=8",
            ),
            Technique::Pointing => (
                &["pointing pair", "pointing triple", "locked candidate"],
                "If a digit's places in a box all lie in one row or column, the box supplies that \
                 line's digit. It cannot go anywhere else in the line.",
                "5 in box 1: r1c1 r1c2",
            ),
            Technique::Claiming => (
                &["box line reduction"],
                "If a digit's places in a row or a column all lie in one box, the line supplies \
                 that box's digit. It cannot go anywhere else in the box.",
                "5 in row 1: r1c1 r1c2",
            ),
            Technique::NakedPair => (
                &["pair", "subset"],
                "If two squares of a row, a column or a box can only be the same two digits, they \
                 use up both.",
                "r1c1: 12; r1c5: 12",
            ),
            Technique::NakedTriple => (
                &["triple"],
                "If three squares of a row, a column or a box have only three digits between \
                 them, they use up all three. No square needs to have all of the three.",
                "r1c1: 12; r1c5: 23; r1c9: 13",
            ),
            Technique::NakedQuad => (
                &["quad"],
                "If four squares of a row, a column or a box have only four digits between them, \
                 they use up all four.",
                "r1c1: 12; r1c4: 23; r1c7: 34; r1c9: 14",
            ),
            Technique::HiddenPair => (
                &[],
                "If two digits can go only in the same two squares of a row, a column or a box, \
                 those squares have no room for any other digit.",
                "1 in row 1: r1c1 r1c5; 2 in row 1: r1c1 r1c5",
            ),
            Technique::HiddenTriple => (
                &[],
                "If three digits have only three squares between them in a row, a column or a \
                 box, those squares have no room for any other digit.",
                "1 in row 1: r1c1 r1c5; 2 in row 1: r1c5 r1c9; 3 in row 1: r1c1 r1c9",
            ),
            Technique::HiddenQuad => (
                &[],
                "If four digits have only four squares between them in a row, a column or a box, \
                 those squares have no room for any other digit.",
                "1 in row 1: r1c1 r1c7; 2 in row 1: r1c4 r1c7; 3 in row 1: r1c4 r1c9; 4 in row 1: \
                 r1c1 r1c9",
            ),
            Technique::XWing => (
                &["fish"],
                "If a digit's places in two rows lie in just two columns, those rows supply it to \
                 both columns. It cannot go anywhere else in them. It also works with rows and \
                 columns swapped.",
                "5 in row 2: r2c2 r2c7; 5 in row 4: r4c2 r4c7",
            ),
            Technique::Swordfish => (
                &[],
                "An X-wing with three rows and three columns. No row needs to have all three \
                 places.",
                "5 in row 1: r1c1 r1c4; 5 in row 4: r4c4 r4c7; 5 in row 7: r7c1 r7c7",
            ),
            Technique::Jellyfish => (
                &[],
                "An X-wing with four rows and four columns. No row needs to have all four places.",
                "5 in row 1: r1c1 r1c4 r1c7; 5 in row 2: r2c1 r2c4 r2c9; 5 in row 4: r4c1 r4c7 \
                 r4c9; 5 in row 7: r7c4 r7c7 r7c9",
            ),
            Technique::Skyscraper => (
                &["sashimi X-wing"],
                "A digit has two places in each of two rows, and one of each is in the same \
                 column. Those cannot both hold it, so one of the other two does. It also works \
                 with rows and columns swapped.",
                "5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c6",
            ),
            Technique::Kite => (
                &["two-string kite", "2-string kite"],
                "A digit has two places in a row and two in a column, and one of each is in the \
                 same box. Those cannot both hold it, so one of the other two does.",
                "5 in row 1: r1c2 r1c6; 5 in column 1: r2c1 r5c1",
            ),
            Technique::TurbotFish => (
                &["turbot", "crane"],
                "A digit has two places in a line and two in a box, and one of each is in the \
                 same row or column. Those cannot both hold it, so one of the other two does.",
                "5 in row 1: r1c1 r1c6; 5 in box 4: r4c1 r5c3",
            ),
            Technique::GroupedSkyscraper => (
                &[],
                "A skyscraper in which a few squares of one box count as one place.",
                "5 in row 1: r1c1 r1c5 r1c6; 5 in row 4: r4c1 r4c4",
            ),
            Technique::GroupedKite => (
                &[],
                "A kite in which a few squares of one box count as one place.",
                "5 in row 1: r1c2 r1c3 r1c6; 5 in column 1: r2c1 r3c1 r5c1",
            ),
            Technique::GroupedTurbotFish => (
                &["empty rectangle"],
                "A turbot fish in which a few squares of one box count as one place. It is also \
                 called an empty rectangle.",
                "5 in row 1: r1c1 r1c6; 5 in box 4: r4c1 r6c1 r5c2 r5c3",
            ),
            Technique::XyWing => (
                &["Y-wing", "wing"],
                "A square is X or Y. It sees one square that is X or Z, and another that is Y or \
                 Z. Whichever it is, one of those two is Z.",
                "r1c1: 12; r1c5: 13; r2c2: 23",
            ),
            Technique::XyzWing => (
                &[],
                "An XY-wing whose first square can also be Z. Then one of all three is Z.",
                "r1c1: 123; r1c5: 13; r2c2: 23",
            ),
            Technique::UniqueRectangle => (
                &["rectangle", "UR"],
                "Four empty squares in two rows, two columns and two boxes must not end up with \
                 just two digits. Those could be swapped, and a puzzle has only one solution.",
                "r1c1: 12; r1c4: 12; r2c1: 12; r2c4: 123",
            ),
            Technique::FinnedXWing => (
                &["finned fish", "fin"],
                "An X-wing with a place or two to spare, the fin, in one corner's box. Either the \
                 X-wing holds, or the digit is in the fin.",
                "5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c5 r4c6",
            ),
            Technique::FinnedSwordfish => (
                &[],
                "A swordfish with a place or two to spare, the fin, all in one box. Either the \
                 swordfish holds, or the digit is in the fin.",
                "5 in row 1: r1c1 r1c4; 5 in row 4: r4c4 r4c7; 5 in row 7: r7c1 r7c7 r7c8",
            ),
            Technique::WWing => (
                &[],
                "Two squares are each X or Y. If both were X, some row, column or box would have \
                 no place left for X. Then one of them is Y.",
                "r1c1: 12; r3c8: 12; 1 in row 5: r5c1 r5c8",
            ),
            Technique::SimpleColoring => (
                &["coloring", "simple color", "singles chain"],
                "Where a digit has just two places in a row, a column or a box, exactly one of \
                 them holds it. Follow such pairs with two colors, and one color is true \
                 throughout.",
                "5 in row 1: r1c1 r1c5; 5 in column 5: r1c5 r5c5; 5 in row 5: r5c5 r5c2",
            ),
            Technique::BugPlusOne => (
                &["BUG", "bivalue universal grave"],
                "BUG stands for bivalue universal grave. If every empty square has two \
                 possibilities but for one with three, that one takes the digit that has three \
                 places in its row.",
                "..2654465...5.3...62.3.5.5.42.2..5.1",
            ),
            Technique::WxyzWing => (
                &[],
                "Four squares have four digits between them. If three of the digits can each be \
                 used only once there, the fourth must be used.",
                "r1c1: 123; r2c1: 24; r2c2: 34; r1c6: 14",
            ),
            Technique::Chain => (
                &["forcing chain", "XY-chain", "X-chain", "AIC"],
                "Suppose one possibility true. Follow what it forces, where a square has two \
                 digits or a digit has two places. If that comes back to rule it out, it is false.",
                "r1c1: 12; r1c5: 23; r4c5: 34; r4c2: 14",
            ),
            Technique::Contradiction => (
                &["guess", "trial and error"],
                "The last resort, which no dealt puzzle needs. Try a possibility, and follow all \
                 that it forces. If that leaves a square or a digit with nothing, it is false.",
                "r1c1: 15; r1c5: 12; r4c1: 13; r1c4: 124; r4c4: 34",
            ),
        };
        Self { aliases, idea, example }
    }
}
