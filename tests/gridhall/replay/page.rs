//! The HTML export, in a real browser.

use std::fs;

use serde_json::json;

use super::EXPORT;
use crate::harness::{Browser, Folder, assert_has, words};

const LEFT: &str = "\u{e012}";
const RIGHT: &str = "\u{e014}";
const HOME: &str = "\u{e011}";
const END: &str = "\u{e010}";

fn open(folder: &Folder, export: &str) -> Browser {
    fs::write(folder.path("s.html"), folder.pipe(&words("export - --format html"), export))
        .unwrap();
    Browser::open(&folder.path("s.html"))
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_plays_by_keys_buttons_list_and_scrubber_with_no_network() {
    let folder = Folder::new();
    let page = open(&folder, EXPORT);
    assert_eq!(page.count(".peg"), 16);

    page.press(&RIGHT.repeat(3));
    assert_eq!(page.text("#caption"), "Move 2: 1 3 3 3");
    let jump = "(byId('back').click(), byId('next').click(), document.getAnimations().length)";
    assert_eq!(page.eval(jump), 2, "one peg travels and one fades");
    page.press(LEFT);
    assert_eq!((page.count(".hole"), page.count(".peg")), (json!(33), json!(32)));

    page.press("m");
    assert_eq!(page.text("#caption"), "Move 5: 2 3 4 3 (mistake)");
    assert_has(page.text("[aria-current]").as_str().unwrap(), "2 3 4 3mistake");
    page.click("#mistake");
    assert_has(page.text("#words").as_str().unwrap(), "The 2 at r1c1 is wrong");
    assert_eq!((page.count(".given"), page.count(".digit")), (json!(30), json!(2)));

    page.press(END);
    assert_eq!(page.text("#caption"), "The player quit.");
    page.click("#scrubber");
    assert_eq!(
        page.eval("[...rows].findIndex((row) => row.ariaCurrent) == byId('scrubber').value"),
        true
    );
    assert_ne!(page.text("#caption"), "The player quit.");
    page.click("[data-verdict=mistake]");
    assert_eq!(page.text("#caption"), "Move 5: 2 3 4 3 (mistake)");

    page.press(&format!("{HOME} "));
    let moves_on = "new Promise((done) => new MutationObserver(() => done(byId('title').textContent))\
                    .observe(byId('title'), { childList: true }))";
    assert_has(page.eval(moves_on).as_str().unwrap(), "Pegboard english");

    assert_eq!(page.eval("performance.getEntriesByType('resource').length"), 0);
    assert_eq!(page.post("/se/log", json!({"type": "browser"})), json!([]));
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn text_in_an_edited_export_stays_text_on_the_page() {
    let folder = Folder::new();
    let markup = "</script><img src=x onerror=alert(1)><!--";
    let page = open(&folder, &EXPORT.replace("Not allowed", markup).replace("0222", markup));
    page.press(&RIGHT.repeat(5));
    assert_has(page.text("#words").as_str().unwrap(), markup);
    assert_has(page.text("[aria-current]").as_str().unwrap(), markup);
    assert_eq!(page.count("img"), 0);
}
