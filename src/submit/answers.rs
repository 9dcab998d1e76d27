//! Tells a program's answers from whatever else it prints, and says when each is sure enough to send.
//!
//! While every line is a right answer, each is sent at once. After any other, lines are held back
//! until later right answers show how they [align](super::alignment). A program may also answer
//! twice, or not at all. Its later answers are then against the wrong questions, and are left out
//! so that it is not blamed for faults that it does not have.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::alignment::{Line, align};
use crate::dialogue::{AttemptView, MAX_LINE};
use crate::rules::catalog;
use crate::rules::game::{ILLEGAL, Marker, Rejection};
use crate::text::{abridged, counted, one_line};

/// A line's place is sure once this many right answers agree on it. On a small board, one or two
/// may fit by chance.
const WITNESSES: usize = 3;

/// A wrong answer is tried on the questions within this many of its own.
const NEARBY: usize = 32;

/// It takes this many [strays](is_stray) to show that a program is out of step.
const FEWEST_STRAYS: usize = 4;

/// A loop that tests for the end of its input too early gives this many answers too many.
const HARMLESS_SURPLUS: usize = 1;

/// A prompt ends with one of these or with a small letter, within the first few such places.
const PROMPT_ENDS: [char; 5] = [':', '>', '?', '=', ' '];
const MOST_PROMPT_ENDS: usize = 12;

/// It leaves room on a line for the command before it.
const LONGEST_ANSWER: usize = MAX_LINE - "answer #1000 ".len();

/// Answers, each after its question's number.
pub(super) type Numbered = Vec<(usize, String)>;

pub(super) struct Answers {
    /// Each question that the program was given, and its marker.
    questions: Vec<(String, Marker)>,
    /// The number of the first of those, from 1.
    first: usize,
    /// How many have been given their answers.
    done: usize,
    held: Vec<Line>,
    /// How many of those are sure to be answers.
    sure: usize,
    /// The lines that were no answers, apart from empty ones.
    others: Vec<Line>,
    /// The number of the question from which the program was out of step.
    lost_at: Option<usize>,
    form: &'static str,
}

impl Answers {
    /// For the `questions` that are left of an attempt.
    pub(super) fn new(
        game: &str,
        attempt: &AttemptView,
        questions: &[&str],
    ) -> Result<Self, Rejection> {
        let kind = catalog::series(game)?;
        let examiner = (kind.examiner)(&attempt.setup, attempt.check)?;
        let questions = questions.iter().map(|&it| Ok((it.into(), examiner(it)?.marker)));
        Ok(Self {
            questions: questions.collect::<Result<_, Rejection>>()?,
            first: attempt.answered + 1,
            done: 0,
            held: Vec::new(),
            sure: 0,
            others: Vec::new(),
            lost_at: None,
            form: (kind.answer_form)(attempt.check),
        })
    }

    /// Whether every question has been given its answer.
    pub(super) fn is_complete(&self) -> bool {
        self.left() == 0
    }

    /// Whether it would be, with what is held back.
    pub(super) fn is_full(&self) -> bool {
        self.sure >= self.left()
    }

    /// Whether there are so many that no more need be read.
    pub(super) fn are_too_many(&self) -> bool {
        self.sure > self.left() + HARMLESS_SURPLUS
    }

    /// How many answers are held back.
    pub(super) fn held(&self) -> usize {
        self.sure.min(self.left())
    }

    /// Takes the program's next line, and gives the answers that can now be sent.
    pub(super) fn take(&mut self, line: &str) -> Numbered {
        let mut text = one_line(line);
        text.truncate(text.floor_char_boundary(LONGEST_ANSWER));
        let line = self.read(text);
        let is_plainly_right =
            self.held.is_empty() && line.is_sure && line.fits.contains(&self.done);
        let could_bear_witness = is_telling(&line) && !line.fits.is_empty();
        self.sure += usize::from(line.is_sure);
        self.held.push(line);
        if is_plainly_right {
            return self.release(&[Some(self.done)], FEWEST_STRAYS);
        } else if !could_bear_witness {
            return Vec::new();
        }
        let places = align(&self.held, self.done, self.left(), 0);
        let is_witness = |(line, &place)| is_telling(line) && is_right(line, place);
        let witnesses = self.held.iter().zip(&places).positions(is_witness);
        witnesses
            .rev()
            .nth(WITNESSES - 1)
            .map_or_default(|last| self.release(&places[..=last], FEWEST_STRAYS))
    }

    /// Gives all that is held back, once the program has stopped. If it has printed a line for each
    /// question, then each is an answer. If it has printed an answer for each, only a stray can
    /// show that they belong elsewhere.
    pub(super) fn take_the_rest(&mut self, has_ended_well: bool) -> Numbered {
        let left = self.left();
        let words = self.held.iter().filter(|line| !line.is_prompt()).count();
        let has_one_each = self.held.len() == left || words == left;
        let wanted = if has_one_each { left - self.sure } else { 0 };
        let mut places = align(&self.held, self.done, 0, 0);
        if self.sure != left || self.held.iter().zip(&places).any(|(it, &at)| is_stray(it, at)) {
            places = align(&self.held, self.done, left, wanted);
        }
        let strays_needed = match places.iter().flatten().count() {
            _ if self.are_too_many() => 0,
            answers if has_ended_well && answers < left => 1,
            _ => FEWEST_STRAYS,
        };
        self.release(&places, strays_needed)
    }

    /// What to say of the lines that were no answers, if there were any.
    pub(super) fn passed_over(&self) -> Option<String> {
        let example = abridged(&self.others.iter().min_by_key(|line| line.is_prompt())?.text);
        let lines = counted(self.others.len(), "line");
        let form = (!self.is_complete()).then(|| format!("\nAn answer is {}.", self.form));
        let form = form.unwrap_or_default();
        Some(format!("Your program printed {lines} with no answer, such as:\n  {example}{form}"))
    }

    /// What to say if the program went out of step.
    pub(super) fn out_of_step(&self) -> Option<String> {
        Some(format!(
            "Your program went out of step with the questions at about question {}, so its wrong \
             answers from there on count as none. It must print exactly one answer, on one line, \
             for each question: look for a case where it prints two, or none.",
            self.lost_at?
        ))
    }

    fn left(&self) -> usize {
        self.questions.len() - self.done
    }

    /// Finds the end of a line that has the form of an answer, and the questions that it fits. It is
    /// doubtful if it only repeats a question, or shows a question's position after some words.
    fn read(&self, line: String) -> Line {
        let mark =
            |text: &str, question: usize| self.questions.get(question).map(|(_, it)| it(text));
        let is_readable = |&text: &&str| {
            !text.is_empty()
                && !mark(text, 0).is_none_or(|it| it.is_err_and(|it| it.is_unreadable()))
        };
        let Some(text) = endings(&line).find(is_readable) else {
            return Line { text: line.clone(), is_sure: false, fits: Vec::new() };
        };
        let is_echo = |(question, _): &(String, Marker)| {
            question == text || text != line && question.starts_with(text)
        };
        let (nearest, furthest) = (self.done + self.sure, self.done + self.held.len());
        let fits_among = |questions: RangeInclusive<usize>| {
            let questions = questions.take_while(|&it| it < self.questions.len());
            questions.filter(|&it| mark(text, it) == Some(Ok(()))).collect_vec()
        };
        let mut fits = fits_among(nearest..=furthest);
        if fits.is_empty() {
            fits = fits_among(nearest.saturating_sub(NEARBY)..=nearest + NEARBY);
        }
        Line { text: text.into(), is_sure: !self.questions.iter().any(is_echo), fits }
    }

    /// Gives the first lines that are held back, as answers to the questions at these `places`. The
    /// program is out of step if `strays_needed` of its wrong answers are strays, and half of them.
    fn release(&mut self, places: &[Option<usize>], strays_needed: usize) -> Numbered {
        let lines = self.held.drain(..places.len()).zip(places.iter().copied()).collect_vec();
        let wrong = lines.iter().filter(|(line, place)| line.is_sure && !is_right(line, *place));
        let telling = wrong.clone().filter(|(line, _)| is_telling(line));
        let strays = telling.clone().filter(|(line, place)| is_stray(line, *place)).count();
        let is_lost =
            strays_needed == 0 || strays >= strays_needed && 2 * strays >= telling.count();
        if is_lost {
            let first_wrong = wrong.filter_map(|&(_, place)| place).next();
            let known = first_wrong.filter(|&place| place < self.questions.len());
            self.lost_at = self.lost_at.or(known.map(|place| self.first + place));
        }

        let mut answers = Vec::new();
        for (line, place) in lines {
            self.sure -= usize::from(line.is_sure);
            match place.filter(|&place| place < self.questions.len()) {
                Some(question) => {
                    let is_kept = !is_lost || is_right(&line, place);
                    answers.push((
                        self.first + question,
                        if is_kept { line.text } else { String::new() },
                    ));
                    self.done += 1;
                }
                None if line.is_sure || line.text.is_empty() => {}
                None => self.others.push(line),
            }
        }
        answers
    }
}

fn is_right(line: &Line, place: Option<usize>) -> bool {
    place.is_some_and(|question| line.fits.contains(&question))
}

/// Whether a wrong answer is right for another question.
fn is_stray(line: &Line, place: Option<usize>) -> bool {
    is_telling(line) && !line.fits.is_empty() && !is_right(line, place)
}

/// One answer is right for many questions, and so shows nothing of a program's place.
fn is_telling(line: &Line) -> bool {
    !line.text.to_ascii_lowercase().contains(ILLEGAL)
}

/// A line, and then what is left of it after each place where a prompt could end.
fn endings(line: &str) -> impl Iterator<Item = &str> {
    let places = line.char_indices().tuple_windows().filter(|((_, before), (_, after))| {
        PROMPT_ENDS.contains(before) || before.is_lowercase() && !after.is_lowercase()
    });
    let endings = places.map(|(_, (at, _))| line[at..].trim_start().trim_prefix("- "));
    [line].into_iter().chain(endings.dedup().take(MOST_PROMPT_ENDS))
}
