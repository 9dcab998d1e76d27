//! The fuzzer's seeds and findings, each a file in its target's folder under `tests/fixtures/fuzz`.

mod targets;

use std::fs;

#[test]
fn every_kept_input_passes_its_target() {
    let mut inputs = 0;
    for folder in
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fuzz")).unwrap().flatten()
    {
        let target = targets::target(folder.file_name().to_str().unwrap());
        for input in fs::read_dir(folder.path()).unwrap().flatten() {
            println!("{}", input.path().display());
            target(&fs::read(input.path()).unwrap());
            inputs += 1;
        }
    }
    assert!(inputs >= 7);
}
