//! What the instructor has set up, as far as a dialogue needs to know.

use serde::Serialize;

use crate::rules::game::{GameKind, Preset};
use crate::state::AssignmentName;

/// What may be played, and by whom. A reload may change it between one line and the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    /// The instructor's own boards.
    pub presets: Vec<Preset>,
    /// The assignments' names.
    pub assignments: Vec<AssignmentName>,
    pub logins: Logins,
}

/// Whether players log in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Logins {
    /// There is no roster, and everyone is a guest.
    #[default]
    None,
    /// Students log in for credit, and guests may play.
    Offered,
    /// Only students may play.
    Required,
}

impl Policy {
    /// Whether a line is the name of an assignment.
    pub(super) fn has_assignment(&self, line: &str) -> bool {
        let typed = AssignmentName::new(line);
        self.assignments.iter().any(|name| name.matches(&typed))
    }

    /// If `request` begins with the name of a preset, the request that it stands for.
    pub(super) fn expand_preset(&self, kind: &GameKind, request: &str) -> Option<String> {
        let request = request.trim_start();
        let (name, options) = request.split_once(' ').unwrap_or((request, ""));
        let mut presets = self.presets.iter().filter(|preset| preset.game == kind.name());
        let preset = presets.find(|preset| preset.name.eq_ignore_ascii_case(name))?;
        Some(format!("{} {options}", preset.request))
    }
}
