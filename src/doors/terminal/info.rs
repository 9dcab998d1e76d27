//! What a player's terminal can do. It is their side that says, and never the server's own.

use crate::rules::board::Palette;
use crate::screen::Size;
use crate::session::NoScreen;

/// The variables that give a locale, the one that counts first.
const LOCALES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

/// A terminal that can show the full screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TerminalInfo {
    pub size: Size,
    pub palette: Palette,
    pub has_unicode: bool,
}

impl TerminalInfo {
    /// The variables that [`Self::of`] asks for.
    pub(crate) fn reads(name: &str) -> bool {
        name == "NO_COLOR" || LOCALES.contains(&name)
    }

    /// Describes the terminal whose type is `term`, from its player's `environment`. Without a
    /// locale there, `is_utf8` decides on Unicode.
    pub(crate) fn of(
        term: &str,
        size: Size,
        is_utf8: bool,
        environment: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, NoScreen> {
        if ["", "dumb", "unknown"].contains(&term) {
            return Err(NoScreen("Your terminal says that it cannot show a full screen."));
        }
        let set = |name| environment(name).filter(|value| !value.is_empty());
        let is_dec = term.strip_prefix("vt").is_some_and(|it| it.starts_with(char::is_numeric));
        let is_mono = is_dec || term.ends_with("-m") || term.ends_with("-mono");
        let palette =
            if is_mono || set("NO_COLOR").is_some() { Palette::Plain } else { Palette::Color };
        let locale = LOCALES.into_iter().find_map(set).map(|it| it.to_lowercase().replace('-', ""));
        let has_unicode = !is_dec && locale.map_or(is_utf8, |locale| locale.contains("utf8"));
        Ok(Self { size, palette, has_unicode })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn color_and_unicode_follow_what_the_client_says() {
        for (term, variables, is_utf8, expected) in [
            ("xterm-256color", &[("LANG", "en_GB.UTF-8")][..], false, Some((Palette::Color, true))),
            ("xterm", &[("LANG", "C.utf8"), ("LC_ALL", "C")], true, Some((Palette::Color, false))),
            ("xterm", &[("NO_COLOR", "1")], true, Some((Palette::Plain, true))),
            ("vt100", &[], true, Some((Palette::Plain, false))),
            ("vte-256color", &[], false, Some((Palette::Color, false))),
            ("dumb", &[], true, None),
        ] {
            let environment = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.into());
            let info = TerminalInfo::of(term, Size::default(), is_utf8, environment);
            assert_eq!(info.ok().map(|it| (it.palette, it.has_unicode)), expected, "{term}");
        }
    }
}
