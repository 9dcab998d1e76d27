//! What a student is told about their assignments.

use itertools::Itertools;
use jiff::Timestamp;

use super::{Class, Mark, Status};
use crate::config::Assignment;
use crate::game::counted;
use crate::journal::{Error, Reader, Student};

/// Why a win would earn nothing.
enum Forfeit {
    /// This deadline has passed.
    Late(Timestamp),
    HelpReturned,
}

impl Class {
    /// A line for each assignment, or with `only_open` for each that can still earn points.
    pub fn agenda(
        &self,
        reader: &Reader,
        student: &Student,
        now: Timestamp,
        only_open: bool,
    ) -> Result<String, Error> {
        let is_listed = |terms: &&Assignment| {
            !only_open || (terms.has_opened(now) && !terms.is_past_due(student, now))
        };
        let listed = self.assignments.iter().map(|dealt| &dealt.terms).filter(is_listed);
        let mut rows = Vec::new();
        for (terms, mark) in listed.clone().zip(Mark::of_each(reader, listed, student)?) {
            if !only_open || mark.status != Status::Won {
                rows.push((&terms.name, terms.state(&mark, reader, student, now)?));
            }
        }
        let Some(width) = rows.iter().map(|(name, _)| name.chars().count()).max() else {
            return Ok(if only_open {
                "You have no open assignment to do."
            } else {
                "No assignment has been set."
            }
            .into());
        };
        let lines = rows.iter().map(|(name, state)| format!("  {name:width$}  {state}"));
        let which = if only_open { "open assignments" } else { "assignments" };
        Ok(format!(
            "Your {which}:\n{}\nType assignment and its name to work on one.",
            lines.format("\n")
        ))
    }

    /// What a student's first win of the assignment `name`, which has just been stored, is worth.
    pub fn credit(&self, name: &str, reader: &Reader, student: &Student) -> Result<String, Error> {
        let Some(terms) = self.assignment(name).map(|dealt| &dealt.terms) else {
            return Ok(format!(
                "Recorded, but assignment {name} is no longer set. Tell your instructor."
            ));
        };
        let won = format!("Recorded: assignment {name} is won");
        Ok(match Mark::of(reader, terms, student)?.status {
            Status::Won => format!("{won}, for {}.", terms.worth()),
            Status::Late => format!("{won}, but late, so it earns no points."),
            Status::AfterHelp => format!("{won}, but after help returned, so it earns no points."),
            Status::Damaged => format!("{won}, but it cannot be marked. Tell your instructor."),
            Status::NotStarted | Status::Unfinished => format!(
                "This game was begun before assignment {name} opened, so it does not count. \
                 To begin afresh, type assignment {name}"
            ),
        })
    }
}

impl Assignment {
    /// What a student needs to know on beginning it, or on coming back to it.
    pub fn briefing(
        &self,
        reader: &Reader,
        student: &Student,
        now: Timestamp,
        is_won: bool,
    ) -> Result<String, Error> {
        let stakes = match (self.forfeit(reader, student, now)?, self.last_chance(student)) {
            _ if is_won => "you have already won it, and that win is the one that counts".into(),
            (Some(Forfeit::Late(deadline)), _) => format!(
                "it was due {}, so a win is recorded as late and earns no points",
                self.shown_due(deadline)
            ),
            (Some(Forfeit::HelpReturned), _) => {
                "it was closed when help with it returned, so a win earns no points".into()
            }
            (None, Some(end)) => format!("{} for a win by {}", self.worth(), self.shown_due(end)),
            (None, None) => format!("{} for a win", self.worth()),
        };
        let hints = if self.hints || is_won {
            "Hints are allowed."
        } else if self.has_help_returned(now) {
            "Hints are allowed now, and no extension can make play from now on count."
        } else {
            "No hints."
        };
        Ok(format!("Assignment {}: {stakes}. {hints}", self.name))
    }

    fn forfeit(
        &self,
        reader: &Reader,
        student: &Student,
        now: Timestamp,
    ) -> Result<Option<Forfeit>, Error> {
        if let Some(deadline) = self.deadline_for(student).filter(|&deadline| deadline <= now) {
            return Ok(Some(Forfeit::Late(deadline)));
        }
        let is_disclosed = reader.disclosed(&self.name, self.opens, &student.id)?.is_some();
        Ok((is_disclosed || self.has_help_returned(now)).then_some(Forfeit::HelpReturned))
    }

    /// The first instant at which a win earns this student nothing.
    fn last_chance(&self, student: &Student) -> Option<Timestamp> {
        self.deadline_for(student).into_iter().chain(self.help_returns()).min()
    }

    /// How near a game is to a win is a solver's knowledge, so this gives only its moves.
    fn state(
        &self,
        mark: &Mark,
        reader: &Reader,
        student: &Student,
        now: Timestamp,
    ) -> Result<String, Error> {
        let when =
            match (self.opens, self.forfeit(reader, student, now)?, self.last_chance(student)) {
                (Some(opens), ..) if now < opens => format!("opens {}", self.shown(opens)),
                (_, Some(Forfeit::Late(deadline)), _) => {
                    format!("was due {}", self.shown_due(deadline))
                }
                (_, Some(Forfeit::HelpReturned), _) => "closed when help returned".into(),
                (_, None, Some(end)) => format!("open, due {}", self.shown_due(end)),
                (_, None, None) => "open".into(),
            };
        let worth = self.worth();
        Ok(match (mark.status, &mark.standing) {
            (Status::Won, _) => format!("done: won, for {worth}"),
            (Status::Late, _) => "done: won late, for no points".into(),
            (Status::AfterHelp, _) => "done: won after help returned, for no points".into(),
            (Status::Damaged, _) => {
                format!("{worth}, {when}; your saved game is damaged, so tell your instructor")
            }
            (_, Some(standing)) => {
                format!("{worth}, {when}; begun, {}", counted(standing.tally.moves, "move"))
            }
            (_, None) => format!("{worth}, {when}"),
        })
    }
}
