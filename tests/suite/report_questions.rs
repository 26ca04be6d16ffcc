//! The report answers a teacher's questions, on a screen, a phone and paper, in Chromium and in Firefox.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::firefox::Firefox;
use crate::support::{Output, Scratch, entry, zipped};
use crate::workers::eventually;

const PHONE: u32 = 360;
const KEYS: &str = "title = 'Two methods'\n[inputs]\nn = { min = -5, max = 5 }\n\
                    [[methods]]\nmethod = 'isOdd'\n[[methods]]\nmethod = 'twice'\n";

/// What these tests need of either browser.
trait Tab {
    fn go(&mut self, url: &str);
    /// `None` if it throws, as it may while a page loads.
    fn attempt(&mut self, expression: &str) -> Option<Value>;
    fn go_on_a_phone(&mut self, scratch: &Scratch, page: &str);
    /// A4, in Base64.
    fn pdf(&mut self) -> Value;

    #[track_caller]
    fn value(&mut self, expression: &str) -> Value {
        self.attempt(expression).unwrap_or_else(|| panic!("{expression} throws"))
    }

    /// Firefox answers `null` if a page is swapped meanwhile, so an expression with no effect is asked until it has a value.
    #[track_caller]
    fn read(&mut self, expression: &str) -> Value {
        eventually(|| self.attempt(expression).filter(|value| !value.is_null()))
    }

    #[track_caller]
    fn seen(&mut self, selector: &str) -> Vec<String> {
        let visible = format!("[...document.querySelectorAll({selector:?})].filter(each => each.checkVisibility())");
        serde_json::from_value(self.read(&format!("{visible}.map(each => each.innerText.trim())"))).unwrap()
    }

    #[track_caller]
    fn press(&mut self, selector: &str) {
        self.value(&format!("document.querySelector({selector:?}).click()"));
    }

    /// Runs what leads to another page, and waits for that page.
    fn leave_by(&mut self, action: &str) {
        self.value(&format!("(addEventListener('pageshow', shown => shown.persisted && (document.body.dataset.left = '')), document.body.dataset.left = 1, setTimeout(() => {action}))"));
        self.read("!document.body.dataset.left && document.readyState == 'complete' || null");
    }

    fn follow(&mut self, selector: &str) {
        self.leave_by(&format!("document.querySelector({selector:?}).click()"));
    }

    fn search(&mut self, words: &str) -> Vec<String> {
        self.value(&format!(
            "Object.assign(document.querySelector('#search'), {{ value: {words:?} }}).dispatchEvent(new Event('input'))"
        ));
        self.seen("#ranking .id")
    }
}

impl Tab for Browser {
    fn go(&mut self, url: &str) {
        self.resize(1280, 900);
        self.open(url);
    }

    fn attempt(&mut self, expression: &str) -> Option<Value> {
        let mut reply = self.reply_to("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }));
        let is_sound = reply["error"].is_null() && reply["result"]["exceptionDetails"].is_null();
        is_sound.then(|| reply["result"]["result"]["value"].take())
    }

    fn go_on_a_phone(&mut self, scratch: &Scratch, page: &str) {
        self.resize(PHONE, 800);
        self.open(&url(scratch, page));
    }

    fn pdf(&mut self) -> Value {
        self.call("Page.printToPDF", json!({ "paperWidth": 8.27, "paperHeight": 11.69 }))["data"].take()
    }
}

impl Tab for Firefox {
    fn go(&mut self, url: &str) {
        self.call("WebDriver:Navigate", json!({ "url": url }));
    }

    fn attempt(&mut self, expression: &str) -> Option<Value> {
        Firefox::attempt(
            self,
            "WebDriver:ExecuteScript",
            json!({ "script": format!("return {expression}"), "args": [] }),
        )
        .ok()
    }

    /// Its window cannot be made so narrow, but a frame can.
    fn go_on_a_phone(&mut self, scratch: &Scratch, page: &str) {
        scratch.write("phone.html", format!("<iframe src='{page}' width={PHONE} height=800 frameborder=0></iframe>"));
        self.go(&url(scratch, "phone.html"));
        self.call("WebDriver:SwitchToFrame", json!({ "id": 0 }));
    }

    fn pdf(&mut self) -> Value {
        self.call("WebDriver:Print", json!({ "page": { "width": 21.0, "height": 29.7 }, "shrinkToFit": false }))
    }
}

fn url(scratch: &Scratch, page: &str) -> String {
    format!("file://{}", scratch.path(page).display())
}

/// Four have one bug in `isOdd`, and each something else in `twice`. Two have one name.
fn graded_class() -> Scratch {
    let source = |is_odd: &str, twice: &str| {
        format!(
            "class Two {{ // By Sample\n    static boolean isOdd(int n) {{ return {is_odd}; }}\n    static int twice(int n) {{ return {twice}; }}\n}}\n"
        )
    };
    let (right, remainder, padding) = ("n % 2 != 0", "n % 2 == 1", " + 0".repeat(36));
    let class = [
        ("Sample Ash_101", source(right, "n + n")),
        ("Sample Ash_102", source(remainder, "2 * n")),
        ("Sample Birch_103", source(remainder, "n * n")),
        ("Sample Cedar_104", source(remainder, "n + 2")),
        ("Sample Dogwood_105", source(remainder, "Thread.activeCount()")),
        ("Sample Elm_106", source(right, "n * n")),
        ("Sample Fir_107", source(right, &format!("n{padding} + aVariableThatNobodyHasDeclared + 987654321"))),
    ];
    let names = class.each_ref().map(|(who, _)| format!("{who}_assignsubmission_file/Two.java"));
    let files: Vec<_> = names.iter().zip(&class).map(|(name, (_, text))| (name.as_str(), text.as_bytes())).collect();
    let scratch = Scratch::new();
    scratch.write("two/exercise.toml", KEYS).write("two/Reference.java", source(right, "2 * n"));
    scratch.write("class.zip", zipped(&files)).run(&["grade", "two", "class.zip", "--out", "out"]).success();
    scratch
}

fn page_of(scratch: &Scratch, id: &str) -> String {
    let pages = std::fs::read_dir(scratch.path("out/students")).unwrap().map(|page| page.unwrap().file_name());
    format!("out/students/{}", pages.map(|name| name.into_string().unwrap()).find(|name| name.contains(id)).unwrap())
}

/// The platform's number of each student in the ranking.
fn numbers(ids: Vec<String>) -> Vec<u32> {
    ids.iter().map(|id| id.matches(char::is_numeric).collect::<String>().parse().unwrap()).collect()
}

fn the_table_is_narrowed_and_stays_so(tab: &mut impl Tab, scratch: &Scratch) {
    tab.go(&url(scratch, "out/index.html"));
    assert_eq!(tab.seen("#attention h3")[0], "1 submission to mark by hand");
    assert_eq!(tab.seen("#mistakes h3 > span"), ["4 students in isOdd", "2 students in twice"]);
    assert!(tab.seen("#correct a")[0].contains("101"), "a namesake has an id");
    for (words, found) in
        [("104", &[104][..]), ("compile-error", &[107]), ("group twice", &[103, 106]), ("student 1", &[])]
    {
        let mut ids = numbers(tab.search(words));
        ids.sort_unstable();
        assert_eq!(ids, found, "{words}");
    }
    for (total, found) in [("#attention [data-filter]", 107), (".spread li:last-child a", 101)] {
        tab.press(total);
        assert_eq!(numbers(tab.seen("#ranking .id")), [found]);
    }
    tab.press(".verdicts [data-filter=wrong]");
    tab.press("#ranking th:nth-child(2) button");
    tab.press("#ranking th:nth-child(2) button");
    for way_back in ["history.back()", "document.querySelector('.back a').click()", "location.reload()"] {
        if way_back != "location.reload()" {
            tab.follow("#ranking tbody tr:not([hidden]) a");
            assert!(tab.seen("h1")[0].starts_with("Sample Elm"));
        }
        tab.leave_by(way_back);
        assert_eq!(numbers(tab.seen("#ranking .id")), [106, 104, 103, 102], "after {way_back}");
    }
    tab.press("#filter");
    assert_eq!(tab.seen("#ranking .id").len(), 7);
}

fn names_stay_hidden(tab: &mut impl Tab, scratch: &Scratch) {
    tab.go(&url(scratch, "out/index.html"));
    tab.press("#hide-names");
    let first = "document.querySelector('#ranking tbody a').click()";
    for step in ["location.reload()", first, "location.reload()", "document.querySelector('.back a').click()"] {
        tab.leave_by(step);
        let words = tab.read("document.title + document.body.innerText").to_string();
        assert!(words.contains("Student 1") && !words.contains("Sample") && !words.contains("Two.java"), "{words}");
    }
    tab.go(&url(scratch, &page_of(scratch, "101")));
    assert!(tab.seen("h1")[0].starts_with("Sample Ash") && tab.seen(".back").is_empty(), "the student's own copy");
    tab.go(&url(scratch, "out/index.html?names=hidden"));
    tab.press("#hide-names");
}

fn nothing_is_lost_on_a_phone_or_on_paper(tab: &mut impl Tab, scratch: &Scratch) {
    let overflowing = "[...document.querySelectorAll('html, body *')].filter(each => each.checkVisibility() && \
        (each.getBoundingClientRect().right > innerWidth + 1 || each.matches('pre') && each.scrollWidth > each.clientWidth + 1))\
        .map(each => each.outerHTML.slice(0, 80))";
    let pages = [
        ("out/index.html".into(), "#ranking", "aVariableThatNobodyHasDeclared", 2),
        (page_of(scratch, "107"), ".source", "987654321", 2),
    ];
    for (page, part, last_word, times) in pages {
        tab.go_on_a_phone(scratch, &page);
        assert_eq!((tab.read("innerWidth"), tab.read(overflowing)), (json!(PHONE), json!([])), "{page}");
        assert!(tab.seen(part)[0].contains(last_word), "{page}");

        tab.go(&url(scratch, &page));
        scratch.write("page.base64", tab.pdf().as_str().unwrap());
        let text = Output::of(scratch.command("sh").args(["-c", "base64 -d page.base64 | pdftotext - -"])).success();
        assert!(text.matches(last_word).count() >= times, "{page}: {text}");
    }
}

fn answers_every_question(tab: &mut impl Tab) {
    let scratch = graded_class();
    the_table_is_narrowed_and_stays_so(tab, &scratch);
    names_stay_hidden(tab, &scratch);
    nothing_is_lost_on_a_phone_or_on_paper(tab, &scratch);
}

#[test]
fn in_chromium() {
    let mut browser = Browser::start();
    answers_every_question(&mut browser);
    assert_eq!(browser.errors, [""; 0]);
}

#[test]
fn in_firefox() {
    answers_every_question(&mut Firefox::start());
}

#[test]
fn each_part_has_its_own_groups() {
    let results: Value = serde_json::from_str(&graded_class().read("out/results.json")).unwrap();
    let ids = results["submissions"].as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap());
    let of = |number: &str| entry(&results, ids.clone().find(|id| id.contains(number)).unwrap());
    let group = |number: &str, part: usize| of(number)["methods"][part]["group"].as_u64();
    assert_eq!(
        ["101", "102", "103", "104", "105"].map(|number| group(number, 0)),
        [None, Some(1), Some(1), Some(1), Some(1)]
    );
    assert!(group("103", 1) == group("106", 1) && group("103", 1) != group("104", 1));
    assert_ne!(of("103")["group"], of("106")["group"]);
}
