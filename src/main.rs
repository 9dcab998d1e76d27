//! The `gridhall` command.

#![warn(clippy::unwrap_used, clippy::expect_used)]

mod cli;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// A move makes a few dozen small allocations, and this makes them quicker and packs them closer
/// than the system's allocator does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match cli::Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is gone too, the exit code still tells.
            let _ = writeln!(io::stderr(), "gridhall: {}", format!("{error:#}").trim_end());
            ExitCode::FAILURE
        }
    }
}

/// Whether the reader of our output stopped early, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
