//! The site's page never loses work, and never shows an answer as newer than it is.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::server::{Server, check, picture};
use crate::support::{RIGHT, Scratch, WRONG};
use crate::workers::{signal, workers_of};

struct Page {
    browser: Browser,
    server: Server,
    _scratch: Scratch,
}

impl Page {
    fn open() -> Page {
        let scratch = Scratch::with_odd();
        let mut page = Page { browser: Browser::start(), server: Server::start(&scratch, &["odd"]), _scratch: scratch };
        page.reload();
        page
    }

    fn reload(&mut self) {
        self.browser.open(&format!("http://{}/?{}#odd", self.server.address, self.browser.requests.len()));
        self.browser.wait_until("!practice.hidden");
    }

    fn code(&mut self) -> Value {
        self.browser.evaluate("code.value")
    }

    fn earlier_drafts(&mut self) -> Value {
        self.browser.evaluate("[...earlier.querySelectorAll('pre')].map(each => each.textContent)")
    }

    fn token(&mut self) -> String {
        self.browser.evaluate("localStorage['howwrong-token']").as_str().unwrap().into()
    }

    fn go_offline(&mut self, is_offline: bool) {
        let urls: &[&str] = if is_offline { &["*/api/*"] } else { &[] };
        self.browser.call("Network.setBlockedURLs", json!({ "urls": urls }));
    }
}

#[test]
fn code_that_is_replaced_can_be_brought_back_after_a_reload() {
    let mut page = Page::open();
    check(&mut page.browser, WRONG);
    page.browser.fill("#code", "// before starting again");
    page.browser.click("#restart");
    page.go_offline(true);
    page.browser.fill("#code", "// before the chart");
    page.browser.click("#chart button");
    page.browser.wait_until("saved.innerText.includes('this browser only')");
    page.go_offline(false);
    page.reload();
    assert_eq!(page.code(), WRONG);
    assert_eq!(page.earlier_drafts(), json!(["// before the chart", "// before starting again"]));
    page.browser.click("#earlier li:last-child button");
    assert_eq!(page.code(), "// before starting again");

    page.browser.wait_until("saved.innerText == 'Draft saved'");
    page.browser.evaluate("localStorage['howwrong-unsaved-odd'] = '// held by version 0.1'");
    page.reload();
    assert_eq!(page.code(), "// held by version 0.1");
}

#[test]
fn an_older_tab_does_not_overwrite_newer_work() {
    let mut page = Page::open();
    let newer = json!({ "source": "// newer", "origin": { "tab": "another", "revision": 0 } });
    let token = page.token();
    page.server.ok(&token, "PUT /api/exercises/odd/draft", &newer.to_string());
    page.browser.fill("#code", "// older");
    page.browser.wait_until("!conflict.hidden");
    assert_eq!((page.code(), page.earlier_drafts()), (json!("// newer"), json!(["// older"])));
    picture(&mut page.browser, "site-conflict");
    page.browser.fill("#code", "// newer still");
    page.browser.wait_until("saved.innerText == 'Draft saved'");
    assert_eq!(page.server.ok(&token, "GET /api/exercises/odd", "")["draft"], "// newer still");
}

#[test]
fn an_answer_about_other_code_is_marked_as_old_and_its_marks_follow_their_lines() {
    let mut page = Page::open();
    let browser = &mut page.browser;
    let broken = WRONG.replace("1;", "one;");
    check(browser, &broken);
    let wrapped = broken
        .replace("        return", "    // new\n        if (true) {\n            return")
        .replace("one;", "one;\n}");
    browser.fill("#code", &wrapped);
    assert_eq!(browser.texts(".line[data-mark]"), ["            return n % 2 == one;"]);
    browser.click("#details .place");
    assert_eq!(browser.evaluate("code.value.slice(code.selectionStart, code.selectionStart + 6)"), "return");

    check(browser, RIGHT);
    assert!(browser.texts("#age").is_empty() && browser.texts("#onward").len() == 1);
    check(browser, RIGHT);
    assert_eq!(browser.texts("#trend"), ["= the same code as before"]);
    browser.click("#chart button");
    assert!(browser.texts("#age")[0].starts_with("Old result, for attempt 2") && browser.texts("#onward").is_empty());
    picture(browser, "site-old");
    page.reload();
    assert_eq!(page.browser.texts("#age").len(), 1);
    assert_eq!(page.browser.errors, [""; 0]);
}

#[test]
fn a_reload_during_a_slow_check_gets_its_answer() {
    let mut page = Page::open();
    check(&mut page.browser, "not Java");
    let workers = workers_of(&page.server.process);
    workers.iter().for_each(|&worker| signal(worker, Signal::STOP));
    page.browser.fill("#code", RIGHT);
    page.browser.click("#check");
    let token = page.token();
    while page.server.ok(&token, "GET /api/exercises/odd", "")["work"]["checking"].is_null() {}
    page.reload();
    assert_eq!(page.browser.texts("#check"), ["Checking…"]);
    workers.iter().for_each(|&worker| signal(worker, Signal::CONT));
    page.browser.wait_until("message.innerText == 'Correct!'");
}

#[test]
fn a_click_that_fails_says_so_and_works_the_next_time() {
    let mut page = Page::open();
    page.browser.click("nav a");
    page.browser.wait_until("!home.hidden");
    page.go_offline(true);
    page.browser.click("a[href='#odd']");
    page.browser.wait_until("failure.innerText.includes('cannot be reached') && !failure.hidden");
    page.go_offline(false);
    page.browser.click("a[href='#odd']");
    page.browser.wait_until("!practice.hidden && failure.hidden");
}
