//! The kinds of fault that a class most often had at a series.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::Report;
use crate::course::GradebookEntry;
use crate::rules::board::Picture;
use crate::state::Failure;
use crate::text::{abridged, printable};

/// One kind of fault, with the class's smallest case of it.
#[derive(Serialize)]
pub(crate) struct CommonFault {
    /// In words that can follow "3 students".
    pub kind: String,
    /// How many students had it in any attempt.
    pub students: usize,
    /// How many have it in the attempt that counts.
    pub still: usize,
    question: String,
    answer: String,
    detail: String,
    picture: Picture,
}

impl Report {
    /// Each kind of fault at the assignment at a place, the commonest first.
    pub(crate) fn common_faults(&self, assignment: usize) -> Vec<CommonFault> {
        CommonFault::among(&self.rows().filter_map(|row| row.begun(assignment)).collect_vec())
    }
}

impl CommonFault {
    /// Each kind of fault that a class has had, the commonest first.
    pub(super) fn among(entries: &[&GradebookEntry]) -> Vec<Self> {
        let best = entries.iter().filter_map(|entry| entry.scorecard());
        let still = best.flat_map(|card| &card.failures).counts_by(|it| &it.fault.kind);
        let all = entries.iter().flat_map(|entry| &entry.attempts.failures);
        let common = all.into_group_map_by(|it| &it.fault.kind).into_values().filter_map(|cases| {
            let mut merged = Vec::new();
            for &case in &cases {
                case.clone().add_to(&mut merged);
            }
            let merged @ Failure { question, answer, fault, .. } = merged.first()?;
            Some(Self {
                kind: merged.in_words(),
                students: cases.len(),
                still: still.get(&fault.kind).copied().unwrap_or(0),
                question: printable(question),
                answer: abridged(&printable(answer)).into(),
                detail: fault.detail.clone(),
                picture: Picture::from(fault.board.as_ref()),
            })
        });
        common.sorted_by_key(|it| (Reverse((it.students, it.still)), it.kind.clone())).collect()
    }
}
