//! What the instructor is warned of when assignments, help and the roster get in each other's way.

use itertools::Itertools;
use jiff::Timestamp;

use super::{Assignment, Course, DealtAssignment, Roster, Sections, Student, lookup};
use crate::records::journal::{Error, Reader};
use crate::rules::game::Game;
use crate::rules::sudoku::Sudoku;
use crate::state::AssignmentName;
use crate::text::{counted, day_and_time};

/// A warning for each name that work is filed under, and that none of the `assignments` has.
pub(super) fn about_stray_work(
    assignments: &[Assignment],
    reader: &Reader,
) -> Result<Vec<String>, Error> {
    let begun = reader.assignments_begun()?.into_iter();
    let strays = begun.filter(|name| !assignments.iter().any(|it| it.name.matches(name)));
    let warning = |name: AssignmentName| {
        format!(
            "there is work for {:?}, which is not among the assignments and is left out",
            name.as_str()
        )
    };
    Ok(strays.map(warning).collect())
}

/// A warning for each section that an assignment names in vain or may have lost, and for students
/// whom its sections' due times leave out.
pub(super) fn about_sections(assignment: &Assignment, roster: &Roster) -> Vec<String> {
    let (name, students) = (assignment.name.as_str(), roster.students());
    let former = students.iter().flat_map(|student| {
        student.sections_for(&assignment.name).skip(1).map(move |left| (student, left))
    });
    let former = former.collect_vec();
    let named =
        assignment.sections_named().filter(|name| !former.iter().any(|(_, it)| it.has(name)));
    let strays = named.filter_map(|name| lookup::in_section(students, Some(name)).err());
    let mut warnings = strays.map(|stray| format!("{name:?}: {stray}")).collect_vec();
    let is_forgotten = |left: &Sections| {
        let mut named = assignment.sections_named().peekable();
        named.peek().is_some()
            && !named.any(|name| left.has(name))
            && !students.iter().any(|student| student.sections.has(left.as_str()))
    };
    for (student, left) in
        former.iter().unique_by(|(_, left)| *left).filter(|(_, left)| is_forgotten(left))
    {
        warnings.push(format!(
            "students such as {} worked on {name:?} in {:?}, which is no longer a section; if that \
             had times of its own, keep them under that name too",
            student.name_and_id(),
            left.as_str()
        ));
    }
    let is_never_due =
        |it: &&Student| assignment.times_for(it).is_some_and(|it| it.deadline.is_none());
    let left_out = students.iter().filter(is_never_due).collect_vec();
    if let (Some(first), Some(_)) = (left_out.first(), assignment.last_deadline()) {
        warnings.push(format!(
            "{name:?} has no due time for {} outside its sections, such as {}; give it a due of \
             its own",
            counted(left_out.len(), "student"),
            first.name_and_id()
        ));
    }
    warnings
}

/// A warning for each way in which help keeps students from earning an assignment's points in time.
pub(super) fn about_help(
    assignment: &Assignment,
    reader: &Reader,
    roster: &Roster,
) -> Result<Vec<String>, Error> {
    let name = assignment.name.as_str();
    let last_deadline = assignment.last_deadline();
    let mut warnings = Vec::new();
    if let Some(time) = assignment.help_returns().filter(|&time| Some(time) < last_deadline) {
        warnings.push(format!(
            "help with {name:?} returns {}, before its last due time, and no later play earns \
             points",
            day_and_time(&assignment.local(time))
        ));
    }
    if let Some(time) = assignment
        .help_from
        .filter(|_| assignment.late_penalty.is_some())
        .and(assignment.help_returns())
        && assignment.last_chance().is_none_or(|last| time < last)
    {
        warnings.push(format!(
            "late wins of {name:?} earn nothing from {}, when its help returns",
            day_and_time(&assignment.local(time))
        ));
    }
    let mut students = Vec::new();
    for (student, time) in reader.disclosures(&assignment.name, assignment.first_opening())? {
        let was_in_time =
            |student| assignment.times_for(student).is_some_and(|it| !it.is_past_due(time));
        match student {
            None if last_deadline.is_none_or(|last| time < last) => warnings.push(format!(
                "help with {name:?} had returned and was used on {}, so no later play earns \
                 points; to set it again, give it a new name or a later opens, and a new puzzle",
                day_and_time(&assignment.local(time))
            )),
            Some(id) if roster.student(id.as_str()).is_some_and(was_in_time) => students.push(id),
            _ => {}
        }
    }
    if !students.is_empty() {
        warnings.push(format!(
            "these students played {name:?} while its help had returned, so their play from then \
             on earns no points: {:?}",
            students.iter().map(|id| id.as_str()).format(", ")
        ));
    }
    Ok(warnings)
}

/// Why giving a student this `deadline` would not be as it seems, if it would not.
pub(super) fn about_extension(
    assignment: &Assignment,
    student: &Student,
    deadline: Timestamp,
    reader: &Reader,
) -> Result<Option<String>, Error> {
    let when = |time| day_and_time(&assignment.local(time)).to_string();
    let returns =
        assignment.help_from.and(assignment.help_returns()).filter(|&time| time < deadline);
    Ok(match reader.disclosed(&assignment.name, assignment.first_opening(), &student.id)? {
        Some(time) => Some(format!(
            "help with it had returned by {}, so no later play earns points; set a grade instead",
            when(time)
        )),
        None => returns.map(|time| {
            format!("help with it returns {}, and no later play earns points", when(time))
        }),
    })
}

/// What giving a student this `deadline` does to their classmates, if anything.
pub(super) fn about_classmates(
    assignment: &Assignment,
    deadline: Timestamp,
) -> Option<&'static str> {
    let is_last = assignment.last_deadline() < Some(deadline);
    let is_sudoku = assignment.game == Sudoku::GUIDE.topic.name;
    (is_last && is_sudoku && assignment.may_keep_points_secret()).then_some(
        "Points for right squares are now kept from the whole class, and out of uploads, until it \
         closes for this student too.",
    )
}

/// A warning for each way in which a course, after the assignments `before` it, lets an answer out
/// or has already.
pub(super) fn about_leaks(course: &Course, before: &[Assignment], now: Timestamp) -> Vec<String> {
    let mut warnings = Vec::new();
    for dealt in course.assignments.iter().filter(|dealt| !dealt.assignment.hints) {
        let own = &dealt.assignment;
        let name = own.name.as_str();
        let gives_it_away = |other: &DealtAssignment| {
            let has_help = other.assignment.hints || other.assignment.has_help_returned(now);
            has_help && other.has_puzzle_of(dealt)
        };
        if own.has_help_returned(now) && !dealt.is_begun {
            warnings.push(format!(
                "help with {name:?} has already returned, though no one has begun it; check its \
                 dates"
            ));
        } else if !own.has_help_returned(now)
            && let Some(other) = course.assignments.iter().find(|other| gives_it_away(other))
        {
            let other = other.assignment.name.as_str();
            warnings.push(format!(
                "{name:?} has the same puzzle as {other:?}, whose help is withheld while {name:?} \
                 is open but may have given it away before; give one of them another puzzle"
            ));
        }
        if dealt.is_begun && before.iter().any(|old| old.hints && old.name.matches(&own.name)) {
            warnings.push(format!(
                "{name:?} has allowed hints since it was begun, and what they showed is known; \
                 for a clean start give it a later opens and a new puzzle"
            ));
        }
    }
    for old in before.iter().filter(|old| !old.hints && !old.has_help_returned(now)) {
        if course.assignment(&old.name).is_none() {
            warnings.push(format!(
                "{:?} is no longer set, so its puzzle can be solved with help; to hide it for a \
                 while, give it a later opens instead",
                old.name.as_str()
            ));
        }
    }
    warnings
}
