//! What a course system's heading says about its column of grades.

use itertools::Itertools;

use crate::state::Points;
use crate::text::folded;

/// What Moodle calls a column of points, [folded]. Its others hold percentages, letters or feedback.
const MOODLE_POINTS: &str = "real punkte brut reel reale echt reeel werkelijk rzeczywista значение";

/// What Blackboard calls the columns in which a number would not be taken for points.
const BLACKBOARD_OTHERS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete"];

/// A heading without what its course system has added.
#[derive(Debug, PartialEq)]
pub(super) struct Heading<'a> {
    whole: &'a str,
    title: &'a str,
    /// Moodle's may begin with the kind of activity. This is the title if it does.
    after_kind: Option<&'a str>,
    pub out_of: Option<Points>,
}

/// How well a heading fits a title, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Whole,
    Title,
    /// Apart from blanks and punctuation, as `Lab 1` fits `lab1`.
    Letters,
}

impl<'a> Heading<'a> {
    pub(super) fn read(whole: &'a str) -> Self {
        let plain = Self { whole, title: whole, after_kind: None, out_of: None };
        let bracketed = |open, close| whole.strip_suffix(close)?.rsplit_once(open);
        let before_id =
            whole.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches([' ', '|']);
        if let Some((title, about)) = whole.rsplit_once(" Points Grade") {
            // Brightspace: `Title Points Grade <Numeric MaxPoints:10>`
            Self { title, out_of: first_number(about), ..plain }
        } else if let Some((title, about)) =
            before_id.strip_suffix(']').and_then(|it| it.rsplit_once('['))
        {
            // Blackboard: `Title [Total Pts: 2 Score] |12345`
            let shows_points = !BLACKBOARD_OTHERS.iter().any(|kind| about.contains(kind));
            if shows_points { Self { title, out_of: first_number(about), ..plain } } else { plain }
        } else {
            match bracketed('(', ')') {
                // Canvas: `Title (9002)`
                Some((title, id)) if id.parse::<u64>().is_ok() => Self { title, ..plain },
                // Moodle: `Assignment: Title (Real)`
                Some((title, kind)) if MOODLE_POINTS.split(' ').contains(&&*folded(kind)) => {
                    Self { title, after_kind: title.split_once(':').map(|(_, it)| it), ..plain }
                }
                _ => plain,
            }
        }
    }

    pub(super) fn fit(&self, wanted: &str) -> Option<Fit> {
        let is_same = |text: &str| text.trim().to_lowercase() == wanted.to_lowercase();
        let mut titles = [self.title].into_iter().chain(self.after_kind);
        if is_same(self.whole) {
            Some(Fit::Whole)
        } else if titles.clone().any(is_same) {
            Some(Fit::Title)
        } else {
            titles.any(|title| letters(title) == letters(wanted)).then_some(Fit::Letters)
        }
    }
}

fn first_number(text: &str) -> Option<Points> {
    let number = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    number.split(|c: char| !c.is_ascii_digit() && !".,".contains(c)).next()?.parse().ok()
}

/// A title's letters, and its numbers one by one, so that `Lab 1.1` is not `Lab 11`. Nor is `Lab 11 %`.
fn letters(title: &str) -> (String, Vec<&str>, bool) {
    let numbers = title.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    (folded(title), numbers.collect(), title.contains('%'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_heading_gives_its_title_and_any_maximum() {
        for (heading, out_of) in [
            ("Lab 1 (9002)", None),
            ("Assignment: Lab 1 (Real)", None),
            ("Devoir : Lab 1 (Brut)", None),
            ("Lab 1 (Punkte)", None),
            ("Lab 1 [Total Pts: 2.5 Score] |12345", Some("2.5")),
            ("Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>", Some("10")),
        ] {
            let heading = Heading::read(heading);
            let fits = ["LAB 1", "lab1", "Lab"].map(|title| heading.fit(title));
            assert_eq!(fits, [Some(Fit::Title), Some(Fit::Letters), None], "{heading:?}");
            assert_eq!(heading.out_of, out_of.map(|it| it.parse().unwrap()));
        }
    }

    #[test]
    fn another_column_of_the_same_work_or_a_like_title_does_not_fit() {
        for heading in [
            "Assignment: Lab 11 (Percentage)",
            "Assignment: Lab 11 (Feedback)",
            "Lab 11 [Total Pts: 10 Percentage] |1",
            "Lab 11 Scheme Symbol",
            "Lab 11 (extra) (77)",
            "Redo: Lab 11 (77)",
            "Lab 1.1 (77)",
            "Lab 11 (%)",
            "Lab 111",
        ] {
            assert_eq!(Heading::read(heading).fit("Lab 11"), None, "{heading}");
        }
    }
}
