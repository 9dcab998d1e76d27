//! The manual's links lead to files that exist.

use std::fs;
use std::path::Path;

#[test]
fn each_link_in_the_manual_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut checked = 0;
    for page in pages.chain([root.join("README.md")]) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let file = link.split([')', '#']).next().unwrap();
            if !file.is_empty() && !file.contains("://") {
                assert!(page.with_file_name(file).exists(), "{} links to {file}", page.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 0, "no link was found");
}
