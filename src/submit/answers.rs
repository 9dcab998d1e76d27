//! Tells a program's answers from whatever else it prints, and which question each is for.
//!
//! A line in the form of an answer is one, after any prompt. Any other line may be a greeting, or
//! may stand where an answer should, and a program may also answer twice or not at all. Any of these
//! would put each later answer against the wrong question, and have it blamed for faults that it
//! does not have. So whatever is not right is held back, until a right answer shows which question
//! the program has come to.

use std::mem;

use itertools::Itertools;

use crate::dialogue::{AttemptView, MAX_LINE};
use crate::rules::catalog;
use crate::rules::game::{ILLEGAL, Marker, Rejection};
use crate::text::{abridged, counted, printable};

/// A program is out of step once this many answers running are right for other questions, within
/// this many of their own. One may be so by chance.
const MOST_STRAYS: usize = 4;
const NEARBY: usize = 32;

/// A prompt ends with one of these or with a small letter, within the first few such places.
const PROMPT_ENDS: [char; 5] = [':', '>', '?', '=', ' '];
const MOST_PROMPT_ENDS: usize = 12;

/// It leaves room on a line for the command before it.
const LONGEST_ANSWER: usize = MAX_LINE - "answer #1000 ".len();

/// Answers, each after its question's number.
pub(super) type Numbered = Vec<(usize, String)>;

/// No more lines can be matched to questions. It holds the last answers that can.
pub(super) struct OutOfStep(pub Numbered);

pub(super) struct Answers {
    /// Each question that the program was given, and its marker.
    questions: Vec<(String, Marker)>,
    /// The number of the first of those, from 1.
    first: usize,
    /// How many have been given their answers.
    done: usize,
    held: Vec<Line>,
    /// How many of those are answers for sure.
    held_answers: usize,
    /// How many of the latest answers were right for some other question.
    strays: usize,
    /// The lines that were no answers, apart from empty ones.
    others: Vec<String>,
    form: &'static str,
}

enum Line {
    Answer(String),
    Doubtful(String),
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
            held_answers: 0,
            strays: 0,
            others: Vec::new(),
            form: (kind.answer_form)(attempt.check),
        })
    }

    /// Whether every question has been given its answer.
    pub(super) fn is_complete(&self) -> bool {
        self.done == self.questions.len()
    }

    /// Whether it would be, with what is held back.
    pub(super) fn is_full(&self) -> bool {
        self.done + self.held_answers == self.questions.len()
    }

    /// How many answers are held back.
    pub(super) fn held(&self) -> usize {
        self.held_answers
    }

    /// Takes the program's next line, and gives the answers that are now sure.
    pub(super) fn take(&mut self, line: &str) -> Result<Numbered, OutOfStep> {
        let mut line = printable(&line.split_whitespace().join(" "));
        line.truncate(line.floor_char_boundary(LONGEST_ANSWER));
        let answer = match self.read(line) {
            Line::Answer(_) if self.is_full() => return Err(self.give_up()),
            Line::Answer(answer) => answer,
            doubtful => {
                self.held.push(doubtful);
                return Ok(Vec::new());
            }
        };
        let missed = self.place(&answer);
        self.held.push(Line::Answer(answer));
        self.held_answers += 1;
        match missed {
            Some(missed) => Ok(self.release(missed)),
            None if self.strays == MOST_STRAYS => Err(self.give_up()),
            None => Ok(Vec::new()),
        }
    }

    /// Gives what is held back, once the program has stopped. If it has printed a line for each
    /// question, then each is an answer. If it `has_ended_well` with too few, some are missing.
    pub(super) fn take_the_rest(&mut self, has_ended_well: bool) -> Result<Numbered, OutOfStep> {
        let left = self.questions.len() - self.done;
        let words = self.held.iter().filter(|line| !line.is_prompt()).collect_vec();
        let is_answer = |line: &&Line| matches!(line, Line::Answer(_));
        let is_in_doubt = self.strays > 0 || !words.iter().map(is_answer).rev().is_sorted();
        if self.is_full() || self.held.len() == left || words.len() == left {
            Ok(self.release(left - self.held_answers))
        } else if has_ended_well && is_in_doubt {
            Err(self.give_up())
        } else {
            Ok(self.release(0))
        }
    }

    /// What to say of the lines that were no answers, if there were any.
    pub(super) fn passed_over(&self) -> Option<String> {
        let example = abridged(self.others.iter().min_by_key(|line| is_prompt(line))?);
        let lines = counted(self.others.len(), "line");
        let form = (!self.is_complete()).then(|| format!("\nAn answer is {}.", self.form));
        let form = form.unwrap_or_default();
        Some(format!("Your program printed {lines} with no answer, such as:\n  {example}{form}"))
    }

    /// Finds the end of a line that has the form of an answer. It is doubtful if it only repeats a
    /// question, or shows a question's position after some words.
    fn read(&self, line: String) -> Line {
        let is_readable = |text: &&str| {
            let mark = self.questions.first().map(|(_, marker)| marker(text));
            !text.is_empty() && mark.is_some_and(|it| !it.is_err_and(|it| it.is_unreadable()))
        };
        let Some(text) = endings(&line).find(is_readable) else { return Line::Doubtful(line) };
        let is_echo = |(question, _): &(String, Marker)| {
            question == text || text != line && question.starts_with(text)
        };
        if self.questions.iter().any(is_echo) {
            Line::Doubtful(text.into())
        } else {
            Line::Answer(text.into())
        }
    }

    /// If the next answer shows which question it is for, how many of the doubtful lines before it
    /// stood for answers. Otherwise it notes whether that answer has strayed.
    fn place(&mut self, answer: &str) -> Option<usize> {
        let is_right = |(_, marker): &(String, Marker)| marker(answer).is_ok();
        let own = self.done + self.held_answers;
        let ahead = &self.questions[own..];
        // This one answer is right for many questions, and so shows nothing.
        if answer.to_ascii_lowercase().contains(ILLEGAL) {
            return (self.held.is_empty() && is_right(&ahead[0])).then_some(0);
        }
        let doubtful = self.held.len() - self.held_answers;
        let missed = ahead.iter().take(doubtful + 1).position(is_right);
        if missed.is_some() && self.held_answers == 0 {
            return missed;
        }
        let nearby = self.questions.iter().skip(own.saturating_sub(NEARBY)).take(2 * NEARBY);
        match (missed, nearby.filter(|question| is_right(question)).count()) {
            // Small boards have few answers, so it may be meant for the other.
            (Some(_), 2..) => return None,
            (None, 1..) => self.strays += 1,
            _ => self.strays = 0,
        }
        missed
    }

    /// Gives what is held back, with `missed` of the doubtful lines as answers: the latest, and
    /// prompts only if it must be.
    fn release(&mut self, missed: usize) -> Numbered {
        let held = mem::take(&mut self.held);
        let doubtful =
            held.iter().enumerate().rev().filter(|(_, it)| matches!(it, Line::Doubtful(_)));
        let likeliest = doubtful.sorted_by_key(|(_, line)| line.is_prompt()).take(missed);
        let chosen = likeliest.map(|(index, _)| index).collect_vec();
        let mut answers = Vec::new();
        for (index, line) in held.into_iter().enumerate() {
            match line {
                Line::Doubtful(text) if !chosen.contains(&index) => {
                    self.others.extend(Some(text).filter(|text| !text.is_empty()));
                }
                Line::Answer(text) | Line::Doubtful(text) => {
                    answers.push((self.first + self.done, text));
                    self.done += 1;
                }
            }
        }
        self.held_answers = 0;
        answers
    }

    /// Gives the answers that are held back, as far as they are right, and drops the rest.
    fn give_up(&mut self) -> OutOfStep {
        let mut markers = self.questions[self.done..].iter().map(|(_, marker)| marker);
        let mut is_in_step = true;
        self.held.retain(|line| {
            is_in_step &= match line {
                Line::Answer(text) => markers.next().is_some_and(|marker| marker(text).is_ok()),
                Line::Doubtful(text) => is_prompt(text),
            };
            is_in_step || matches!(line, Line::Doubtful(_))
        });
        OutOfStep(self.release(0))
    }
}

impl Line {
    fn is_prompt(&self) -> bool {
        matches!(self, Self::Doubtful(text) if is_prompt(text))
    }
}

/// Whether a line is empty, or asks for something.
fn is_prompt(line: &str) -> bool {
    line.is_empty() || line.ends_with(PROMPT_ENDS)
}

/// A line, and then what is left of it after each place where a prompt could end.
fn endings(line: &str) -> impl Iterator<Item = &str> {
    let places = line.char_indices().tuple_windows().filter(|((_, before), (_, after))| {
        PROMPT_ENDS.contains(before) || before.is_lowercase() && !after.is_lowercase()
    });
    let endings = places.map(|(_, (at, _))| line[at..].trim_start().trim_prefix("- "));
    [line].into_iter().chain(endings.dedup().take(MOST_PROMPT_ENDS))
}
