//! The style and the script of a page that stands alone, and draws boards as the play page does.

use itertools::Itertools;

const STYLES: [&str; 3] = [
    include_str!("../../pages/shared/colors.css"),
    include_str!("../../pages/shared/theme.css"),
    include_str!("../../pages/shared/board.css"),
];

/// Each module comes after those that it imports, and has each import on one line.
const SCRIPTS: [&str; 6] = [
    include_str!("../../pages/shared/basics.js"),
    include_str!("../../pages/shared/dom.js"),
    include_str!("../../pages/shared/picture.js"),
    include_str!("../../pages/shared/shapes.js"),
    include_str!("../../pages/shared/board.js"),
    include_str!("../../pages/shared/slideshow.js"),
];

/// The shared style sheets, and then a page's `own`.
pub(crate) fn bundled_style(own: &str) -> String {
    STYLES.concat() + own
}

/// The shared modules and a page's `own`, joined into one, because a file that is opened from a disk
/// cannot import.
pub(crate) fn bundled_script(own: &str) -> String {
    let lines = SCRIPTS.into_iter().chain([own]).flat_map(str::lines);
    lines.filter(|line| !line.starts_with("import ")).join("\n")
}
