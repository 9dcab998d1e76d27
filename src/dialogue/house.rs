//! What the instructor has set up, as far as a dialogue needs to know.

use crate::game::Preset;

/// The house rules. They may change between one line and the next.
#[derive(Clone, Debug, Default)]
pub struct House {
    /// The instructor's own boards.
    pub presets: Vec<Preset>,
    /// The assignments' names.
    pub assignments: Vec<String>,
    /// Whether players log in.
    pub logins: Logins,
}

/// Whether players log in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Logins {
    /// There is no roster, and everyone is a guest.
    #[default]
    None,
    /// Students log in for credit, and guests may play.
    Offered,
    /// Only students may play.
    Required,
}
