//! `gridhall example`

/// The files in `config/`, for someone who has only the installed command.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Example {
    /// Settings with three assignments
    Class,
    /// Every setting, at its default
    Settings,
    /// A systemd unit
    Service,
}

impl Example {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Class => include_str!("../../config/class.toml"),
            Self::Settings => include_str!("../../config/gridhall.toml"),
            Self::Service => include_str!("../../config/gridhall.service"),
        }
    }
}
