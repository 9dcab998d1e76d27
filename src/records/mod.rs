//! Where events are kept, and what is made of them afterwards.

pub(crate) mod journal;
pub(crate) mod replay;
