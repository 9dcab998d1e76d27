//! The files of the play page and the dashboard, which are in the binary.

use std::collections::HashMap;
use std::io::{self, Read};

use flate2::Compression;
use flate2::read::GzEncoder;
use hyper::body::Bytes;
use sha2::{Digest, Sha256};

/// Each file's path below `src/pages`, and its text.
macro_rules! pages {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../pages/", $path)))),*] };
}

/// Every page's styles begin with these. A page's are sent as one, since each request costs about as
/// much as a small file.
const SHARED_STYLES: &[(&str, &str)] =
    &pages!["shared/colors.css", "shared/theme.css", "shared/board.css", "shared/dialog.css"];

/// The path of each page's styles, and its own part of them.
const STYLES: [(&str, &[(&str, &str)]); 2] = [
    ("style.css", &pages!["play/play.css"]),
    ("staff/style.css", &pages!["staff/staff.css", "staff/room.css", "staff/projector.css"]),
];

const FILES: &[(&str, &str)] = &pages![
    "shared/basics.js",
    "shared/board.js",
    "shared/dialog.js",
    "shared/dom.js",
    "shared/picture.js",
    "shared/shapes.js",
    "shared/slideshow.js",
    "play/account.js",
    "play/clock.js",
    "play/connection.js",
    "play/drawers.js",
    "play/explain.js",
    "play/hand-and-race.js",
    "play/icon.svg",
    "play/index.html",
    "play/input.js",
    "play/lists.js",
    "play/main.js",
    "play/menu.js",
    "play/notices.js",
    "play/pieces.js",
    "play/pointer.js",
    "play/session.js",
    "play/table.js",
    "play/transcript.js",
    "play/viewing.js",
    "play/way-back.js",
    "play/writing.js",
    "signed-out/enter.js",
    "staff/assistants.js",
    "staff/connection.js",
    "staff/forms.js",
    "staff/game.js",
    "staff/gradebook.js",
    "staff/grading.js",
    "staff/index.html",
    "staff/lab.js",
    "staff/main.js",
    "staff/projector.js",
    "staff/qr.js",
    "staff/race.js",
    "staff/room.js",
    "staff/student.js",
    "staff/tile.js",
    "staff/upload.js",
];

/// The page's files, by the path that they are asked for.
pub(crate) struct Assets(HashMap<String, Asset>);

/// One file, ready to send.
pub(super) struct Asset {
    pub content_type: &'static str,
    pub plain: Bytes,
    pub gzipped: Bytes,
    /// What a browser asks with, to learn whether its copy is current.
    pub tag: String,
}

impl Assets {
    /// Compresses every file, once.
    pub(crate) fn new() -> io::Result<Self> {
        let styles = STYLES.map(|(name, own)| {
            (name, SHARED_STYLES.iter().chain(own).map(|&(_, text)| text).collect())
        });
        let files = FILES.iter().map(|&(name, text)| (name, String::from(text)));
        let assets = files.chain(styles).map(|(name, text)| {
            let path =
                format!("/{}", name.trim_suffix("play/index.html").trim_suffix("index.html"));
            Ok((path, Asset::new(name, text)?))
        });
        assets.collect::<io::Result<_>>().map(Self)
    }

    pub(super) fn get(&self, path: &str) -> Option<&Asset> {
        self.0.get(path)
    }
}

impl Asset {
    fn new(name: &str, text: String) -> io::Result<Self> {
        let mut gzipped = Vec::new();
        GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut gzipped)?;
        let digest = Sha256::digest(&text).into_iter().take(8);
        Ok(Self {
            content_type: match name.rsplit('.').next() {
                Some("css") => "text/css; charset=utf-8",
                Some("js") => "text/javascript; charset=utf-8",
                Some("svg") => "image/svg+xml",
                _ => "text/html; charset=utf-8",
            },
            plain: text.into(),
            gzipped: gzipped.into(),
            tag: format!("W/\"{:x}\"", digest.fold(0, |tag, byte| tag << 8 | u64::from(byte))),
        })
    }
}
