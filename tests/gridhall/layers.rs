//! The source keeps to the layers that `lib.rs` lists.

use std::fs;
use std::path::Path;

/// The source in a folder and below it, without its comments and its tests.
fn source(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| source(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("mod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn no_layer_uses_a_later_one() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let layers: Vec<_> = modules.filter(|name| src.join(name).is_dir()).collect();
    assert_eq!((layers.first(), layers.last()), (Some(&"text"), Some(&"cli")));
    for (index, layer) in layers.iter().enumerate() {
        let code = source(&src.join(layer));
        for later in &layers[index + 1..] {
            assert!(!code.contains(&format!("crate::{later}")), "{layer} uses {later}");
        }
    }
}
