//! Which of a program's lines answers which question.
//!
//! Lines and questions go in the same order. The one freedom is whether a doubtful line stands for
//! an answer, as `error` may, or for none, as a greeting does. The reading with the most right
//! answers is taken, so no mark is lost to a wrong guess.

use std::cmp::Reverse;

/// One line of a program's output.
#[derive(Debug)]
pub(super) struct Line {
    /// Without its prompt, if it has the form of an answer.
    pub text: String,
    /// It takes a question in every reading.
    pub is_sure: bool,
    /// The questions within its reach that it is right for.
    pub fits: Vec<usize>,
}

impl Line {
    /// Whether it is empty, or asks for something.
    pub(super) fn is_prompt(&self) -> bool {
        self.text.is_empty() || self.text.ends_with([':', '>', '?', '='])
    }
}

/// How good a reading is. Of two with as many right, the better takes fewer prompts for answers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    right: usize,
    prompts: Reverse<usize>,
}

/// For each line, the question that it answers, if any. The first question is `first`, and no more
/// than `spare` doubtful lines are taken for answers. Of the best readings, the one that takes
/// nearest to `wanted` of them is chosen.
pub(super) fn align(
    lines: &[Line],
    first: usize,
    spare: usize,
    wanted: usize,
) -> Vec<Option<usize>> {
    // The best merit so far for each number of doubtful lines taken, and how each was reached.
    let mut best = vec![Merit::default()];
    let mut was_taken = Vec::new();
    let mut sure = 0;
    for line in lines {
        let with_line = |merit: Merit, taken: usize| Merit {
            right: merit.right + usize::from(line.fits.contains(&(first + sure + taken))),
            prompts: Reverse(merit.prompts.0 + usize::from(line.is_prompt())),
        };
        if line.is_sure {
            best = best.iter().enumerate().map(|(taken, &it)| with_line(it, taken)).collect();
            sure += 1;
            continue;
        }
        let choices = (0..=best.len().min(spare)).map(|taken| {
            let with = taken.checked_sub(1).map(|before| (with_line(best[before], before), true));
            with.max(best.get(taken).map(|&without| (without, false))).unwrap_or_default()
        });
        let ways: Vec<bool>;
        (best, ways) = choices.unzip();
        was_taken.push(ways);
    }

    let preference = |&taken: &usize| (best[taken].right, Reverse(taken.abs_diff(wanted)));
    let mut taken = (0..best.len()).max_by_key(preference).unwrap_or(0);
    let mut questions = Vec::new();
    for line in lines.iter().rev() {
        let is_answer = line.is_sure || was_taken.pop().is_some_and(|ways| ways[taken]);
        sure -= usize::from(line.is_sure);
        taken -= usize::from(is_answer && !line.is_sure);
        questions.push(is_answer.then_some(first + sure + taken));
    }
    questions.reverse();
    questions
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A word for each line: the questions that a sure one fits, or else a doubtful one's text.
    fn aligned(words: &str, wanted: usize) -> String {
        let line = |word: &str| Line {
            text: word.into(),
            is_sure: word.starts_with(|it: char| it.is_ascii_digit() || it == '-'),
            fits: word.chars().filter_map(|it| it.to_digit(10)).map(|it| it as usize).collect(),
        };
        let lines: Vec<_> = words.split(' ').map(line).collect();
        align(&lines, 0, 9, wanted)
            .iter()
            .map(|it| it.map_or(".".into(), |it| it.to_string()))
            .collect()
    }

    #[test]
    fn a_doubtful_line_takes_a_question_only_if_that_puts_later_answers_right() {
        assert_eq!(aligned("hello 0 1 done", 0), ".01.");
        assert_eq!(aligned("hello next: error next: 1 next: - 3", 0), "..0.1.23");
        // An answer that also fits the question before it is placed by those after it.
        assert_eq!(aligned("error 01 2", 0), "012");
        assert_eq!(aligned("0 error error", 2), "012");
    }
}
