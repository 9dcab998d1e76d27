//! What a student is told about their assignments. What is earned is decided in `grading`.

use itertools::Itertools;
use jiff::Timestamp;

use super::grading::{Status, Terms};
use super::{
    Assignment, Course, Depth, GradebookEntry, Mark, Override, Standing, Student, StudentWork,
};
use crate::dialogue::{AssignmentList, AssignmentRow, SeriesRow, Window, WorkStatus};
use crate::records::journal::{Error, Reader};
use crate::rules::game::Check;
use crate::state::{AssignmentName, GameOutline, Points};
use crate::text::{counted, day_and_time};

/// One student's view of the course at one time.
#[derive(Clone, Copy)]
pub(crate) struct Agenda<'a> {
    pub course: &'a Course,
    pub student: &'a Student,
    pub reader: &'a Reader,
    pub now: Timestamp,
}

impl Agenda<'_> {
    /// Every assignment that is set for them.
    pub(crate) fn all(self) -> Result<AssignmentList, Error> {
        Ok(AssignmentList { assignments: self.rows(|_| true)?, is_to_do: false })
    }

    /// The assignments that a win would earn points for now.
    pub(crate) fn to_do(self) -> Result<AssignmentList, Error> {
        let mut assignments = self.rows(|terms| {
            let Terms { times, assignment, .. } = terms;
            let is_too_late = times.is_past_due(self.now) && assignment.late_penalty.is_none();
            times.has_opened(self.now) && !is_too_late
        })?;
        assignments.retain(|row| {
            let is_open = matches!(row.window, Window::Open { .. } | Window::Late { .. });
            is_open && !row.is_done() && !row.is_set_by_hand
        });
        Ok(AssignmentList { assignments, is_to_do: true })
    }

    /// What the student needs to know on beginning an assignment, or on coming back to their
    /// `game`.
    pub(crate) fn briefing(
        self,
        assignment: &Assignment,
        game: Option<&GameOutline>,
    ) -> Result<String, Error> {
        let name = &assignment.name;
        let Some(terms) = Terms::of(assignment, self.student) else {
            return Ok(format!("Assignment {name} is not set for your section."));
        };
        let is_won = game.is_some_and(|game| game.is_won);
        let worth = assignment.points.in_words();
        let win = assignment.series.map_or("a win".into(), |series| series.to_string());
        let window = self.window(terms, game.and_then(|game| game.last_help))?;
        let changes = Override::read_all(self.reader, &self.student.id)?;
        let set_by_hand = Override::latest(&changes, name).and_then(|change| change.mark);
        let stakes = match &window {
            _ if set_by_hand == Some(Mark::Excused) => "you are excused from it".into(),
            _ if let Some(mark) = set_by_hand => {
                format!(
                    "your instructor has set its grade at {mark} of {worth}, and play does not change that"
                )
            }
            _ if is_won => "you have already won it, and that win is the one that counts".into(),
            Window::Opens(time) => format!("it opens {}", day_and_time(time)),
            Window::Open { due: Some(due) } => {
                format!("{worth} for {win} by {}", day_and_time(due))
            }
            Window::Open { due: None } => format!("{worth} for {win}"),
            Window::Late { due, worth: left } => {
                format!("it was due {}, so a win now earns {left} of {worth}", day_and_time(due))
            }
            Window::WasDue(due) => format!(
                "it was due {}, so a win is recorded as late and earns no points",
                day_and_time(due)
            ),
            Window::HelpReturned => {
                "it was closed when help with it returned, so a win earns no points".into()
            }
        };
        let mut sentences = vec![format!("Assignment {name}: {stakes}.")];
        if let (Window::Open { due }, false) = (window, is_won || set_by_hand.is_some()) {
            let partial = "Your best progress earns a part; help assignments says how much.";
            let share = "Your best attempt earns the share that it has right.";
            let part = assignment.series.map(|_| share).or(assignment.partial.then_some(partial));
            sentences.extend(part.map(String::from));
            let penalty = due.and(assignment.late_penalty);
            sentences.extend(penalty.map(|percent| format!("A late win loses {percent}% a day.")));
        }
        sentences.push(String::from(
            if assignment.series.is_some_and(|it| it.check == Check::Rules) {
                "No hints."
            } else if assignment.hints || is_won {
                "Hints are allowed."
            } else if assignment.has_help_returned(self.now) {
                "Hints are allowed now, and no extension can make play from now on count."
            } else {
                "No hints."
            },
        ));
        Ok(sentences.join(" "))
    }

    /// Their entry for an assignment, unless it is not set for them.
    pub(crate) fn entry(self, assignment: &Assignment) -> Result<Option<GradebookEntry>, Error> {
        StudentWork::read(self.reader, self.student)?.entry(assignment, Depth::Grades)
    }

    /// What the student's first win of an assignment, which has just been stored, is worth, or
    /// else their attempts at a series, of which one has just ended.
    pub(crate) fn after_win(self, name: &AssignmentName) -> Result<String, Error> {
        let assignment = self.course.assignment(name).map(|dealt| &dealt.assignment);
        let entry = assignment.map(|it| self.entry(it)).transpose()?.flatten();
        let Some((assignment, entry)) = assignment.zip(entry) else {
            return Ok(format!(
                "Recorded, but assignment {name} is no longer set. Tell your instructor."
            ));
        };
        if entry.attempts.used > 0 {
            return Ok(format!("Recorded. {}", entry.after_attempts(assignment)));
        }
        let credit = entry.credit;
        let won = format!("Recorded: assignment {name} is won");
        let earns = match (credit.points.filter(|&it| it > Points::ZERO), credit.why()) {
            (Some(points), Some(why)) => format!("it earns {} ({why})", points.in_words()),
            _ => "it earns no points".into(),
        };
        Ok(match (credit.status, credit.points) {
            (Status::Excused, _) => format!("{won}. You are excused from it."),
            (_, Some(points)) if credit.set_by_hand().is_some() => {
                format!("{won}. Your instructor has set its grade, at {}.", points.in_words())
            }
            (Status::Damaged, _) | (_, None) => {
                format!("{won}, but it cannot be marked. Tell your instructor.")
            }
            (Status::Won, Some(earned)) => format!("{won}, for {}.", earned.in_words()),
            (Status::Late, _) => format!("{won}, but late, so {earns}."),
            (Status::AfterHelp, _) => format!("{won}, but after help returned, so {earns}."),
            (Status::NotStarted | Status::Unfinished, _) => format!(
                "This game was begun before assignment {name} opened, so it does not count. \
                 To begin afresh, type assignment {name}"
            ),
        })
    }

    fn rows(self, is_listed: impl Fn(&Terms<'_>) -> bool) -> Result<Vec<AssignmentRow>, Error> {
        let work = StudentWork::read(self.reader, self.student)?;
        let assignments = self.course.assignments.iter();
        let listed = assignments.filter_map(|it| Terms::of(&it.assignment, self.student));
        let rows = listed.filter(is_listed).map(|terms| {
            let entry = work.entry(terms.assignment, Depth::Grades)?;
            entry.map(|entry| self.row(terms, &entry)).transpose()
        });
        rows.flatten_ok().collect()
    }

    fn row(self, terms: Terms<'_>, entry: &GradebookEntry) -> Result<AssignmentRow, Error> {
        let assignment = terms.assignment;
        let standing = entry.standing.as_ref();
        let status = match entry.credit.status {
            Status::Excused => WorkStatus::Excused,
            Status::NotStarted => WorkStatus::NotStarted,
            Status::Unfinished => {
                WorkStatus::Unfinished { moves: standing.map_or(0, |it| it.tally.moves) }
            }
            Status::AfterHelp => WorkStatus::WonAfterHelp,
            Status::Late => WorkStatus::WonLate,
            Status::Damaged => WorkStatus::Damaged,
            Status::Won => WorkStatus::Won,
        };
        let (points, why) = entry.as_shown_to_its_student(assignment, self.now);
        Ok(AssignmentRow {
            name: assignment.name.clone(),
            out_of: assignment.points,
            points,
            why,
            is_set_by_hand: entry.credit.set_by_hand().is_some(),
            status,
            window: self.window(terms, standing.and_then(|it| it.last_help))?,
            series: assignment.series.map(|series| {
                let attempts_left = series.few_attempts_left(&entry.attempts);
                let under_way = entry.attempts.under_way(self.now).is_some();
                let left = attempts_left.map(|left| format!("{} left", counted(left, "attempt")));
                let parts = [series.to_string()].into_iter();
                let mut parts = parts.chain(under_way.then(|| "one under way".into())).chain(left);
                SeriesRow { about: parts.join(", "), attempts_left, under_way }
            }),
        })
    }

    /// Asks what a win would earn now, in a game that last had help at `last_help`.
    fn window(self, terms: Terms<'_>, last_help: Option<Timestamp>) -> Result<Window, Error> {
        let Terms { assignment, times, .. } = terms;
        if let Some(opens) = times.opens.filter(|&opens| self.now < opens) {
            return Ok(Window::Opens(assignment.local(opens)));
        }
        let terms = terms.with_disclosure(self.reader, self.student)?.after_a_move(self.now);
        let win = terms.credit_for_win(self.now, last_help);
        Ok(match (win.status, times.deadline) {
            (Status::Late, Some(deadline)) => {
                let due = assignment.due_time(deadline);
                match win.points.filter(|&points| points > Points::ZERO) {
                    Some(worth) => Window::Late { due, worth },
                    None => Window::WasDue(due),
                }
            }
            (Status::AfterHelp, _) => Window::HelpReturned,
            (_, deadline) => {
                let last_chance = deadline.into_iter().chain(assignment.help_returns()).min();
                Window::Open { due: last_chance.map(|end| assignment.due_time(end)) }
            }
        })
    }
}

impl Assignment {
    /// What to say if it `opens` later than `now`.
    pub(crate) fn not_open_until(
        &self,
        opens: Option<Timestamp>,
        now: Timestamp,
    ) -> Option<String> {
        let opens = self.local(opens.filter(|&opens| now < opens)?);
        Some(format!(
            "Assignment {} is not open yet. It opens {}.",
            self.name,
            day_and_time(&opens)
        ))
    }
}

impl GradebookEntry {
    /// What its student has earned at a series, and how many attempts they have left.
    pub(crate) fn after_attempts(&self, assignment: &Assignment) -> String {
        let Assignment { name, points: worth, series, .. } = assignment;
        let (credit, worth) = (&self.credit, worth.in_words());
        let why = credit.why().or_else(|| {
            matches!(credit.status, Status::Late | Status::AfterHelp)
                .then(|| credit.status.to_string())
        });
        let why = why.map_or_default(|why| format!(" ({why})"));
        let earned = match (credit.status, credit.points) {
            (Status::Excused, _) => format!("You are excused from {name}."),
            (_, None) => {
                format!("One of your attempts at {name} is damaged. Tell your instructor.")
            }
            (_, Some(points)) if credit.set_by_hand().is_some() => {
                format!("Your instructor has set your grade for {name} at {points} of {worth}.")
            }
            (_, Some(points)) => format!("You have {points} of {worth} for {name}{why}."),
        };
        let earned = match self.attempts.given_back {
            0 => earned,
            count => format!(
                "{earned} The server stopped during {}, which you got back.",
                counted(count, "attempt")
            ),
        };
        match series.and_then(|series| series.few_attempts_left(&self.attempts)) {
            Some(0) => format!("{earned} You have no attempts left."),
            Some(left) => format!("{earned} You have {} left.", counted(left, "attempt")),
            None => earned,
        }
    }

    /// The points that its student may be told at `now`, and why they have them.
    pub(super) fn as_shown_to_its_student(
        &self,
        assignment: &Assignment,
        now: Timestamp,
    ) -> (Option<Points>, Option<String>) {
        if self.is_secret(assignment, now) {
            // The date would tell of a classmate's extension.
            return (
                None,
                Some("points for progress are shown once it closes for everyone".into()),
            );
        }
        (self.credit.points, self.credit.why())
    }

    /// Points for right squares would say whether a digit is right. So they are kept from its
    /// student, whatever they come to, for as long as that could help anyone.
    pub(super) fn is_secret(&self, assignment: &Assignment, now: Timestamp) -> bool {
        let is_telling = |it: &Standing| !it.is_won() && it.best.progress.is_secret();
        // Someone with no due time can earn points until help returns.
        let closes = || match self.times.deadline {
            Some(_) => assignment.closes(),
            None => assignment.help_returns(),
        };
        assignment.may_keep_points_secret()
            && self.credit.set_by_hand().is_none()
            && self.standing.as_ref().is_some_and(is_telling)
            && closes().is_none_or(|closes| now < closes)
    }
}
