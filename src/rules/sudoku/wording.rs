//! Lists in sentences.

use std::fmt::{self, Display};

/// `a`, `a and b` or `a, b and c`, with `conjunction` for "and".
pub(super) fn listed(
    items: impl Iterator<Item: Display> + Clone,
    conjunction: &'static str,
) -> impl Display {
    fmt::from_fn(move |out| {
        let last = items.clone().count().saturating_sub(1);
        items.clone().enumerate().try_for_each(|(index, item)| match index {
            0 => write!(out, "{item}"),
            _ if index == last => write!(out, " {conjunction} {item}"),
            _ => write!(out, ", {item}"),
        })
    })
}
