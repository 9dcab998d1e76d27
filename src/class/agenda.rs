//! What a student is told about their assignments.

use itertools::Itertools;
use jiff::Timestamp;

use super::{Class, Error, Mark, Status};
use crate::config::Assignment;
use crate::journal::{Reader, Student};

impl Class {
    /// A line for each assignment, or with `only_open` for each that can still earn points.
    pub fn agenda(
        &self,
        reader: &Reader,
        student: &Student,
        now: Timestamp,
        only_open: bool,
    ) -> Result<String, Error> {
        let work = reader.work(Some(&student.id))?;
        let is_listed = |terms: &&Assignment| {
            !only_open || (terms.has_opened(now) && !terms.is_past_due(student, now))
        };
        let mut rows = Vec::new();
        for terms in self.assignments.iter().map(|dealt| &dealt.terms).filter(is_listed) {
            let game =
                work.iter().find(|work| terms.is_named(&work.assignment)).map(|work| work.game);
            rows.push((terms, Mark::of(reader, game, terms, student)?));
        }
        rows.retain(|(_, mark)| !only_open || mark.status != Status::Won);
        let Some(width) = rows.iter().map(|(terms, _)| terms.name.chars().count()).max() else {
            return Ok(if only_open {
                "You have no open assignment to do."
            } else {
                "No assignment has been set."
            }
            .into());
        };
        let lines = rows.iter().map(|(terms, mark)| {
            format!("  {:width$}  {}", terms.name, state(terms, mark, student, now))
        });
        let which = if only_open { "open assignments" } else { "assignments" };
        Ok(format!(
            "Your {which}:\n{}\nType assignment and its name to work on one.",
            lines.format("\n")
        ))
    }

    /// What a student's first win of the assignment `name`, at `time`, is worth.
    pub fn credit(&self, name: &str, student: &Student, time: Timestamp) -> String {
        match self.assignment(name).map(|dealt| &dealt.terms) {
            Some(terms) if terms.is_past_due(student, time) => {
                format!("Recorded: assignment {name} is won, but late, so it earns no points.")
            }
            Some(terms) => format!("Recorded: assignment {name} is won, for {}.", terms.worth()),
            None => {
                format!("Recorded, but assignment {name} is no longer set. Tell your instructor.")
            }
        }
    }
}

impl Assignment {
    /// What a student needs to know on beginning it, or on coming back to it.
    pub fn briefing(&self, student: &Student, now: Timestamp, is_won: bool) -> String {
        let stakes = match self.deadline_for(student) {
            _ if is_won => "you have already won it, and that win is the one that counts".into(),
            Some(deadline) if deadline <= now => {
                format!(
                    "it was due {}, so a win is recorded as late and earns no points",
                    self.shown_due(deadline)
                )
            }
            Some(deadline) => format!("{} for a win by {}", self.worth(), self.shown_due(deadline)),
            None => format!("{} for a win", self.worth()),
        };
        let hints =
            if self.hints || !self.is_open(now) { " Hints are allowed." } else { " No hints." };
        format!("Assignment {}: {stakes}.{hints}", self.name)
    }
}

fn state(terms: &Assignment, mark: &Mark, student: &Student, now: Timestamp) -> String {
    let when = match (terms.opens, terms.deadline_for(student)) {
        (Some(opens), _) if now < opens => format!("opens {}", terms.shown(opens)),
        (_, Some(deadline)) if deadline <= now => format!("was due {}", terms.shown_due(deadline)),
        (_, Some(deadline)) => format!("open, due {}", terms.shown_due(deadline)),
        (_, None) => "open".into(),
    };
    match (mark.status, &mark.standing) {
        (Status::Won, _) => format!("done: won, for {}", terms.worth()),
        (Status::Late, _) => "done: won late, for no points".into(),
        (_, Some(standing)) => {
            format!("{}, {when}; begun, {}", terms.worth(), standing.latest.words)
        }
        (_, None) => format!("{}, {when}", terms.worth()),
    }
}
