//! Tells a program's answers from whatever else it prints.
//!
//! A line in the form of an answer always is one, after any prompt. Any other line may be a
//! greeting, or it may stand where an answer should. The wrong guess would put every later answer
//! against the wrong question, so such a line is held back until a right answer shows which
//! question the program has come to.

use std::mem;

use itertools::Itertools;

use crate::dialogue::{AttemptView, MAX_LINE};
use crate::rules::catalog;
use crate::rules::game::{Marker, Rejection};
use crate::text::{abridged, counted, printable};

/// The most answers that are held back behind a doubtful line.
const MOST_HELD: usize = 50;

/// A prompt ends with one of these, within the first few of them on its line.
const PROMPT_ENDS: [char; 5] = [':', '>', '?', '=', ' '];
const MOST_PROMPT_ENDS: usize = 12;

/// It leaves room on a line for the command before it.
const LONGEST_ANSWER: usize = MAX_LINE - "answer #1000 ".len();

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
            others: Vec::new(),
            form: (kind.answer_form)(attempt.check),
        })
    }

    pub(super) fn is_complete(&self) -> bool {
        self.done == self.questions.len()
    }

    pub(super) fn is_holding(&self) -> bool {
        self.held_answers > 0
    }

    /// Takes the program's next line, and gives the answers that are now sure, after their numbers.
    pub(super) fn take(&mut self, line: &str) -> Vec<(usize, String)> {
        let mut line = printable(&line.split_whitespace().join(" "));
        line.truncate(line.floor_char_boundary(LONGEST_ANSWER));
        let ahead = &self.questions[self.done + self.held_answers..];
        let Some(answer) = ahead.first().and_then(|next| answer_in(&line, next)) else {
            self.held.push(Line::Doubtful(line));
            return Vec::new();
        };
        let doubtful = self.held.len() - self.held_answers;
        // A bare word, such as illegal, may be right by chance.
        let is_telling = doubtful > 0 && !answer.chars().all(char::is_alphabetic);
        let within_reach = ahead.iter().take(if is_telling { doubtful + 1 } else { 0 });
        let missed = within_reach.into_iter().position(|(_, marker)| marker(answer).is_ok());
        let must_go = doubtful == 0 || ahead.len() == 1 || self.held_answers == MOST_HELD;

        self.held.push(Line::Answer(answer.into()));
        self.held_answers += 1;
        missed.or(must_go.then_some(0)).map_or_default(|missed| self.release(missed))
    }

    /// Gives all that is held back, once the program has stopped. If it has printed a line for each
    /// question, then each is an answer.
    pub(super) fn take_the_rest(&mut self) -> Vec<(usize, String)> {
        let left = self.questions.len() - self.done;
        let words =
            self.held.iter().filter(|it| !matches!(it, Line::Doubtful(it) if is_prompt(it)));
        let has_one_each = self.held.len() == left || words.count() == left;
        self.release(if has_one_each { left - self.held_answers } else { 0 })
    }

    /// What to say of the lines that were no answers, if there were any.
    pub(super) fn passed_over(&self) -> Option<String> {
        let example = self.others.iter().min_by_key(|line| is_prompt(line))?;
        let (lines, example) = (counted(self.others.len(), "line"), abridged(example));
        let form = if self.is_complete() {
            String::new()
        } else {
            format!("\nAn answer is {}.", self.form)
        };
        Some(format!("Your program printed {lines} with no answer, such as:\n  {example}{form}"))
    }

    /// Gives what is held back, with `missed` of the doubtful lines as answers: the latest, and
    /// prompts only if it must be.
    fn release(&mut self, missed: usize) -> Vec<(usize, String)> {
        let held = mem::take(&mut self.held);
        let doubtful = held.iter().enumerate().rev().filter_map(|(index, line)| match line {
            Line::Doubtful(text) => Some((is_prompt(text), index)),
            Line::Answer(_) => None,
        });
        let chosen = doubtful.sorted_by_key(|it| it.0).take(missed).map(|it| it.1).collect_vec();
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
}

/// The end of a line that has the form of an answer, unless it only repeats the question.
fn answer_in<'a>(line: &'a str, (question, marker): &(String, Marker)) -> Option<&'a str> {
    let prompts = line.match_indices(PROMPT_ENDS).take(MOST_PROMPT_ENDS);
    let endings = prompts.map(|(at, _)| line[at + 1..].trim_start());
    let mut endings = [line].into_iter().chain(endings.take_while(|it| it != question));
    endings.find(|text| !text.is_empty() && !marker(text).is_err_and(|it| it.is_unreadable()))
}

/// Whether a line is empty, or asks for something.
fn is_prompt(line: &str) -> bool {
    line.is_empty() || line.ends_with(PROMPT_ENDS)
}
