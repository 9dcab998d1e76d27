//! A record as a picture for each event, with its verdicts, for a page that knows no rules.

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use super::review::{GameReview, ReviewedMove};
use super::{Review, Timeline};
use crate::rules::board::{BoardView, Cell, Picture, Role};
use crate::rules::catalog;
use crate::rules::game::HintKind;
use crate::state::{Event, GameSummary};
use crate::text::{counted, offset};

/// All that a page needs to step through a record. `pages/shared/slideshow.js` has the same types.
#[derive(Default, Serialize)]
pub(crate) struct Slideshow<'a> {
    /// Each cell once, however many pictures have it.
    cells: Vec<Cell>,
    #[serde(skip)]
    cell_indexes: HashMap<Cell, usize>,
    /// Their cells are indexes among those.
    pictures: Vec<Picture<usize>>,
    games: Vec<ShownGame<'a>>,
}

#[derive(Serialize)]
struct ShownGame<'a> {
    heading: String,
    findings: Vec<String>,
    /// A move was made in it, or help was asked for.
    is_played: bool,
    slides: Vec<ShownStep<'a>>,
}

/// One event.
#[derive(Serialize)]
struct ShownStep<'a> {
    /// An index among the pictures.
    picture: usize,
    /// If it is a mistake, the picture of it and a better move on the position before.
    lesson: Option<usize>,
    words: String,
    pause_ms: u128,
    time: String,
    caption: &'a str,
    /// The event's number in its game, if it is a move.
    number: Option<usize>,
    verdict: Option<&'static str>,
    is_help: bool,
}

impl<'a> Slideshow<'a> {
    pub(crate) fn of(timeline: &'a Timeline, review: &'a Review) -> Self {
        let mut data = Self::default();
        let reviews: HashMap<_, _> = review.games.iter().map(|it| (it.first_event, it)).collect();
        for events in timeline.games(0) {
            let review = reviews.get(&events[0]).copied();
            let has = |kind: fn(&Event) -> bool| {
                events.iter().any(|&it| kind(&timeline.events()[it].event))
            };
            // One with steps and no review is one that the record repeats.
            let was_tried = !has(|event| event.step().is_some())
                && has(|event| matches!(event, Event::Refused { .. } | Event::Unclear));
            let is_all_there_is =
                reviews.is_empty() && events.contains(&(timeline.events().len() - 1));
            if review.is_some() || was_tried || is_all_there_is {
                let game = data.game(timeline, &events, review);
                data.games.extend(game);
            }
        }
        data
    }

    fn game(
        &mut self,
        timeline: &'a Timeline,
        events: &[usize],
        review: Option<&'a GameReview>,
    ) -> Option<ShownGame<'a>> {
        let begun = GameSummary::begun_by(&timeline.events()[events[0]])?;
        let is_one_puzzle = review.is_some() && begun.questions.is_none();
        let kind = catalog::find(&begun.game).filter(|_| is_one_puzzle);
        let solved = kind.and_then(|kind| (kind.solved)(&begun.setup));
        let moves = review.iter().flat_map(|review| &review.moves);
        let moves: HashMap<_, _> = moves.map(|made| (made.event, made)).collect();
        let mut slides: Vec<ShownStep<'_>> = Vec::new();
        for &index in events {
            let (timed, slide) = (&timeline.events()[index], &timeline.slides()[index]);
            let board = slide.board.as_ref();
            let made = moves.get(&index).copied();

            let solution = solved
                .as_ref()
                .filter(|_| matches!(timed.event, Event::Hint { ask: HintKind::Solve, .. }));
            let picture = match (&slide.frame.hint, slides.last()) {
                _ if let Some(solved) = solution => {
                    self.add(Picture::of_solution(solved, board), board, None)
                }
                (Some(hint), _) => {
                    self.add(Picture::of_hint(board.clone(), hint), board, solved.as_ref())
                }
                (None, Some(last)) if !timed.event.changes_board() && !last.is_help => last.picture,
                (None, _) => self.add(Picture::from(board), board, solved.as_ref()),
            };
            let lesson = made.and_then(|made| made.picture(timeline));
            let advice = made.and_then(ReviewedMove::advice);
            let remark = solution.map_or(slide.frame.remark.as_deref(), |_| Some("The solution."));
            slides.push(ShownStep {
                picture,
                lesson: lesson.map(|picture| self.add(picture, board, None)),
                words: [advice, remark, board.verdict.as_deref()].into_iter().flatten().join("\n"),
                pause_ms: slide.pause.as_millis(),
                time: offset(slide.frame.elapsed),
                caption: &slide.frame.caption,
                number: made.map(|made| made.number),
                verdict: made.map(ReviewedMove::verdict),
                is_help: timed.event.is_help(),
            });
        }
        let summary = review.map_or(&begun, |review| &review.summary);
        Some(ShownGame {
            heading: format!("{summary}, {}", counted(moves.len(), "move")),
            findings: review.map_or_default(GameReview::findings),
            is_played: review.is_some(),
            slides,
        })
    }

    /// Keeps a picture of `board`, with what differs from a `solved` one marked as wrong.
    fn add(
        &mut self,
        mut picture: Picture,
        board: &BoardView,
        solved: Option<&BoardView>,
    ) -> usize {
        let pairs = board.cells.iter().zip(solved.iter().flat_map(|solved| solved.cells.iter()));
        let wrong =
            pairs.filter(|(own, right)| own.role == Role::Entered && own.symbol != right.symbol);
        picture.wrong = wrong.map(|(own, _)| own.id).collect();
        let picture = picture.map_cells(|cell| {
            *self.cell_indexes.entry(cell).or_insert_with(|| {
                self.cells.push(cell);
                self.cells.len() - 1
            })
        });
        self.pictures.push(picture);
        self.pictures.len() - 1
    }
}
