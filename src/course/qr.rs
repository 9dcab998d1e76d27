//! A link as a QR code, for a slip or for the projector.

use qrcodegen::{QrCode, QrCodeEcc};
use serde::{Deserialize, Serialize};

use crate::text::append;

/// A QR code, ready to draw.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Qr {
    /// How many squares it has each way.
    side: i32,
    path: String,
}

impl Qr {
    /// It is `None` if the link is too long for one.
    pub(crate) fn of(link: &str) -> Option<Self> {
        let qr = QrCode::encode_text(link, QrCodeEcc::Medium).ok()?;
        Some(Self { side: qr.size(), path: outline(&qr) })
    }
}

/// The dark squares of a QR code as an SVG path, with a stroke for each run in a row.
fn outline(qr: &QrCode) -> String {
    let mut path = String::new();
    for row in 0..qr.size() {
        let starts =
            (0..qr.size()).filter(|&x| qr.get_module(x, row) && !qr.get_module(x - 1, row));
        for start in starts {
            let length = (start..).take_while(|&x| qr.get_module(x, row)).count();
            append(&mut path, format_args!("M{start} {row}.5h{length}"));
        }
    }
    path
}
