//! A board in play: its squares, their states and their clusters.

mod board;
mod cluster;
mod refusal;
mod square;
mod state;

pub use board::Board;
pub use cluster::{Cluster, ClusterId, ClusterType};
pub use refusal::Refusal;
pub use square::Square;
pub use state::State;
