//! Runs the target that `FUZZ_TARGET` names under libFuzzer. `.ci/fuzz/run` starts it.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| gridhall::fuzz::target(&std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET should be set")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
