//! The `gridhall` command.

use std::process::ExitCode;

/// A move makes a few dozen small allocations, and this makes them quicker and packs them closer
/// than the system's allocator does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    gridhall::run_command_line()
}
