//! The test plan of State, Square, Cluster and Board.

use gridhall::sudoku::{
    Board, ClusterId, ClusterType, Digit, Digits, Entry, Layout, Place, Puzzle, Refusal, Size,
    Square, State, Variant,
};

use super::{PUZZLE, entry, generated, kinds};

fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

fn empty_board(variant: Variant, size: Size) -> Board {
    Board::new(&Puzzle::empty(Layout::of(variant, size).unwrap())).unwrap()
}

fn is_possible(board: &Board, Entry { place, digit }: Entry) -> bool {
    board.squares()[place].state().possibilities().contains(digit)
}

mod state {
    use super::*;

    #[test]
    fn an_empty_one_has_every_digit_possible() {
        let state = State::new(Size::Nine, None);
        assert_eq!(state.to_string(), "Value: - Possibilities = 9: 123456789");
        assert!(!state.is_fixed());
    }

    #[test]
    fn mark_sets_the_value_unless_it_is_fixed() {
        let [mut open, mut fixed] = [None, Some(digit(7))].map(|at| State::new(Size::Nine, at));
        open.mark(Some(digit(3)));
        fixed.mark(Some(digit(3)));
        assert_eq!([open.value(), fixed.value()], [Some(digit(3)), Some(digit(7))]);
    }

    #[test]
    fn turn_off_lowers_the_count_only_if_the_bit_was_on() {
        let mut state = State::new(Size::Sixteen, None);
        state.turn_off(digit(16));
        state.turn_off(digit(16));
        assert_eq!(state.to_string(), "Value: - Possibilities = 15: 123456789ABCDEF-");
    }

    #[test]
    fn only_the_player_brings_back_what_the_player_deduced() {
        let mut state = State::new(Size::Four, None);
        state.deduce(digit(2));
        state.restore(digit(2));
        assert_eq!(state.count(), 3);
        state.retract(digit(2));
        assert_eq!(state, State::new(Size::Four, None));
    }
}

mod square {
    use super::*;

    #[test]
    fn it_prints_its_place_from_one_and_its_state() {
        let mut square = Square::new(Place::new(0, 2), State::new(Size::Nine, None));
        for value in [3, 6, 7, 9] {
            square.state_mut().turn_off(digit(value));
        }
        assert_eq!(square.to_string(), "Square [1, 3] Value: - Possibilities = 5: 12-45--8-");
    }

    #[test]
    fn add_cluster_keeps_each_index() {
        let mut square = Square::new(Place::new(0, 0), State::new(Size::Nine, None));
        square.add_cluster(ClusterId(0));
        square.add_cluster(ClusterId(9));
        assert_eq!(square.clusters(), [ClusterId(0), ClusterId(9)]);
    }

    #[test]
    fn it_is_in_three_clusters_or_in_a_variant_up_to_five() {
        let counts = |variant| {
            let board = empty_board(variant, Size::Nine);
            [(0, 1), (1, 1), (4, 4)].map(|(row, col)| board.squares()[row][col].clusters().len())
        };
        assert_eq!(counts(Variant::Classic), [3, 3, 3]);
        assert_eq!(counts(Variant::Diagonal), [3, 4, 5]);
        assert_eq!(counts(Variant::Windoku), [3, 4, 3]);
    }
}

mod cluster {
    use super::*;

    /// The squares that lose a digit when the last cluster of a type shoops it.
    fn shooped(board: &Board, kind: ClusterType) -> String {
        let cluster = board.layout().clusters().iter().rfind(|c| c.kind() == kind).unwrap();
        let mut squares = board.squares().clone();
        cluster.shoop(&mut squares, digit(1));
        let lost = squares.iter().filter(|at| !at.state().possibilities().contains(digit(1)));
        lost.map(|square| square.place().to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn shoop_reaches_exactly_a_row_a_column_or_a_box() {
        let board = empty_board(Variant::Classic, Size::Six);
        assert_eq!(shooped(&board, ClusterType::Row), "r6c1 r6c2 r6c3 r6c4 r6c5 r6c6");
        assert_eq!(shooped(&board, ClusterType::Column), "r1c6 r2c6 r3c6 r4c6 r5c6 r6c6");
        assert_eq!(shooped(&board, ClusterType::Box), "r5c4 r5c5 r5c6 r6c4 r6c5 r6c6");
    }

    #[test]
    fn shoop_reaches_exactly_a_diagonal() {
        let board = empty_board(Variant::Diagonal, Size::Four);
        assert_eq!(shooped(&board, ClusterType::Diagonal), "r1c4 r2c3 r3c2 r4c1");
    }

    #[test]
    fn shoop_reaches_exactly_a_window() {
        let shooped = shooped(&empty_board(Variant::Windoku, Size::Nine), ClusterType::Window);
        assert_eq!(shooped, "r6c6 r6c7 r6c8 r7c6 r7c7 r7c8 r8c6 r8c7 r8c8");
    }

    #[test]
    fn shoop_reaches_exactly_a_tall_box() {
        let board = empty_board(Variant::Sixy, Size::Six);
        assert_eq!(shooped(&board, ClusterType::TallBox), "r4c5 r4c6 r5c5 r5c6 r6c5 r6c6");
    }

    #[test]
    fn shoop_reaches_exactly_a_jigsaw_region() {
        let layout = Layout::jigsaw(Size::Four, b"aaabacbbccdbcddd").unwrap();
        let board = Board::new(&Puzzle::empty(layout)).unwrap();
        assert_eq!(shooped(&board, ClusterType::Region), "r3c3 r4c2 r4c3 r4c4");
    }

    #[test]
    fn it_prints_its_type_then_its_squares_then_a_blank_line() {
        let board = Board::new(&"1...............".parse().unwrap()).unwrap();
        assert_eq!(
            board.layout().clusters()[4].listing(board.squares()).to_string(),
            "column 1\n\
             Square [1, 1] Value: 1 Possibilities = 3: -234\n\
             Square [2, 1] Value: - Possibilities = 3: -234\n\
             Square [3, 1] Value: - Possibilities = 3: -234\n\
             Square [4, 1] Value: - Possibilities = 3: -234\n\n"
        );
    }
}

mod board {
    use proptest::prelude::*;

    use super::*;
    use crate::harness::seeded;

    fn board() -> Board {
        Board::new(&PUZZLE.parse().unwrap()).unwrap()
    }

    #[test]
    fn each_variant_has_its_number_of_clusters() {
        let count = |variant: Variant| {
            generated((variant, variant.sizes()[0]), 0).layout().clusters().len()
        };
        let variants =
            [Variant::Classic, Variant::Diagonal, Variant::Windoku, Variant::Jigsaw, Variant::Sixy];
        assert_eq!(variants.map(count), [27, 29, 31, 27, 24]);
    }

    #[test]
    fn squares_and_clusters_refer_to_each_other() {
        for kind in kinds() {
            let board = Board::new(&generated(kind, 0)).unwrap();
            for (id, cluster) in (0..).map(ClusterId).zip(board.layout().clusters()) {
                let members = board.squares().iter().filter(|at| at.clusters().contains(&id));
                assert!(members.map(Square::place).eq(cluster.squares().iter().copied()));
                assert_eq!(cluster.squares().len(), board.size().side());
            }
        }
    }

    #[test]
    fn a_move_shoops_fixed_squares_and_the_marked_one_too() {
        let mut board = board();
        let marked = entry(1, 3, 5);
        let given = entry(2, 3, 5);
        let elsewhere = entry(8, 8, 5);
        board.mark(marked).unwrap();
        assert!(!is_possible(&board, marked) && !is_possible(&board, given));
        assert!(is_possible(&board, elsewhere));
    }

    #[test]
    fn a_refused_move_names_its_cause_and_changes_nothing() {
        for (attempt, cause) in [
            (entry(1, 6, 1), "the 7 at r1c6 is a given, so it cannot change"),
            (entry(1, 1, 8), "row 1 already has its 8, at r1c9"),
            (entry(1, 1, 9), "column 1 already has its 9, at r8c1"),
            (entry(1, 3, 4), "box 1 already has its 4, at r2c2"),
            (entry(1, 1, 10), "the digits on this board go from 1 to 9"),
            (
                entry(10, 1, 1),
                "that square is off the board, whose rows and columns go from 1 to 9",
            ),
        ] {
            let mut after = board();
            assert_eq!(after.mark(attempt).unwrap_err().to_string(), cause);
            assert_eq!(after, board());
        }
    }

    #[test]
    fn erasing_restores_the_possibilities_and_keeps_the_deductions() {
        let mut board = board();
        board.turn_off(entry(1, 2, 1)).unwrap();
        let before = board.clone();
        board.mark(entry(1, 1, 1)).unwrap();
        board.mark(entry(1, 1, 3)).unwrap();
        board.erase(Place::new(0, 0)).unwrap();
        assert_eq!(board, before);
    }

    #[test]
    fn a_shooped_possibility_cannot_be_turned_on() {
        assert!(matches!(board().turn_on(entry(1, 1, 8)), Err(Refusal::Clash { .. })));
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn possibilities_after_any_play_equal_those_computed_afresh(
            kind in prop::sample::select(kinds().collect::<Vec<_>>()),
            moves in prop::collection::vec((0..5, 1..=5usize, 1..=5usize, 1..=6u8), 0..300),
        ) {
            let mut board = Board::new(&generated(kind, 1)).unwrap();
            let mut deduced = Vec::new();
            for (verb, row, col, digit) in moves {
                let entry = entry(row, col, digit);
                let _ = match verb {
                    0 | 1 => board.mark(entry),
                    2 => board.erase(entry.place),
                    3 => board.turn_off(entry).map(|()| deduced.push(entry)),
                    _ => board.turn_on(entry).map(|()| deduced.retain(|&other| other != entry)),
                };
            }
            for square in board.squares().iter() {
                let clusters = board.layout().clusters().iter();
                let own = clusters.filter(|cluster| cluster.squares().contains(&square.place()));
                let neighbors = own.flat_map(|cluster| cluster.squares());
                let taken: Digits = neighbors.filter_map(|&at| board.squares()[at].state().value()).collect();
                let off: Digits = deduced.iter().filter(|e| e.place == square.place()).map(|e| e.digit).collect();
                let expected = Digits::all(board.size()) - taken - off;
                prop_assert_eq!(square.state().possibilities(), expected);
                prop_assert_eq!(square.state().count(), expected.len());
            }
        }
    }
}
