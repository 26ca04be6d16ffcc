//! The practice site, in a browser and through its API, and the exercises that it comes with.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::{ODD_KEYS, RIGHT, Scratch, WRONG, project};

/// No budget counts its failures, and the whole budget takes seconds to spend.
const ENDLESS: &str = "static int classify(int a, int b, int c) {
    long x = a;
    while (x != -1) { x = x * 6364136223846793005L + b + 31 * c; }
    return 0;
}";

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(scratch: &Scratch, arguments: &[&str]) -> Server {
        Server::on_port(scratch, arguments, "0")
    }

    fn on_port(scratch: &Scratch, arguments: &[&str], port: &str) -> Server {
        let mut command = scratch.howwrong(&[&["serve", "--port", port], arguments].concat());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Server { process, address: line.strip_prefix("Serving at http://").unwrap().replace('/', "") }
    }

    fn restart(self, scratch: &Scratch, arguments: &[&str]) -> Server {
        let port = self.address.rsplit(':').next().unwrap().to_owned();
        drop(self);
        Server::on_port(scratch, arguments, &port)
    }

    fn send(&self, token: &str, route: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = format!("Authorization: Bearer {token}\r\nContent-Length: {}\r\nConnection: close", body.len());
        stream.write_all(format!("{route} HTTP/1.1\r\nHost: test\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn ask(&self, token: &str, route: &str, body: &str) -> (u16, Value) {
        reply(self.send(token, route, body))
    }

    #[track_caller]
    fn ok(&self, token: &str, route: &str, body: &str) -> Value {
        let (status, answer) = self.ask(token, route, body);
        assert_eq!(status, 200, "{route}: {answer}");
        answer
    }

    fn enrol(&self) -> String {
        self.ok("", "POST /api/students", "")["token"].as_str().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn reply(mut stream: TcpStream) -> (u16, Value) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), serde_json::from_str(text.split_once("\r\n\r\n").unwrap().1).unwrap())
}

fn code(source: &str) -> String {
    json!({ "source": source }).to_string()
}

/// The bar and the message, once every hint is in.
fn check(browser: &mut Browser, source: &str) -> (u32, String) {
    browser.fill("#code", source);
    browser.click("#check");
    browser.wait_until("document.querySelector('#answer').ariaBusy == 'false' && more.hidden");
    let bar = browser.evaluate("bar.ariaValueNow").as_str().unwrap().parse().unwrap();
    (bar, browser.texts("#message").remove(0))
}

fn picture(browser: &mut Browser, name: &str) {
    browser.evaluate("document.getAnimations().forEach(each => each.finish())");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true, "{name} is too wide");
    browser.screenshot(name);
}

#[test]
fn a_student_gets_closer_and_solves_an_exercise() {
    let scratch = Scratch::new();
    let sample =
        |name: &str| fs::read_to_string(project(&format!("exercises/07-triangle/samples/{name}.java"))).unwrap();
    let server = Server::start(&scratch, &[]);
    let (mut browser, home) = (Browser::start(), format!("http://{}/", server.address));
    browser.open(&home);
    browser.wait_until("document.querySelectorAll('#exercises a').length >= 30");
    browser.click("a[href='#07-triangle']");
    browser.wait_until("!practice.hidden");
    assert!(browser.texts("#statement td").contains(&"equilateral: all three sides are equal".into()));

    let wrong = check(&mut browser, &sample("wrong_c_is_longest"));
    assert!(browser.texts(".examples tbody tr").len() >= 3);
    check(&mut browser, "class A {\n    int x = <img src=x onerror=alert(1)>;\n}");
    assert_eq!(browser.texts(".line[data-mark=error]"), ["    int x = <img src=x onerror=alert(1)>;"]);
    assert_eq!(browser.evaluate("document.images.length"), 0);
    picture(&mut browser, "site-error");
    let closer = check(&mut browser, &sample("wrong_allows_flat"));
    assert_eq!(browser.texts("#trend"), ["▲ closer"]);
    assert!(!browser.texts(".line[data-mark]").is_empty());
    picture(&mut browser, "site-closer");
    browser.resize(390, 800);
    picture(&mut browser, "site-phone");
    browser.resize(1280, 900);
    let correct = check(&mut browser, &sample("correct_longest_side"));
    assert!(wrong.0 < closer.0 && closer.0 < 100 && wrong.1 != closer.1, "{wrong:?}, then {closer:?}");
    assert_eq!(correct, (100, "Correct!".into()));
    assert!(browser.texts(".remarks")[0].contains("paths"));
    picture(&mut browser, "site-solved");

    browser.fill("#code", "// a draft");
    browser.wait_until("saved.innerText == 'Draft saved' && localStorage.length == 1");
    let _server = server.restart(&scratch, &[]);
    browser.open(&format!("{home}?again#07-triangle"));
    browser.wait_until("!practice.hidden");
    assert_eq!(browser.evaluate("code.value"), "// a draft");
    assert_eq!((browser.texts("#chart button").len(), browser.texts("#message")), (4, vec![correct.1]));
    browser.click("#chart button");
    assert_eq!(browser.evaluate("code.value"), sample("wrong_c_is_longest"));
    browser.click("nav a");
    browser.wait_until("!home.hidden");
    assert_eq!(browser.texts("#exercises a:has(.correct) b"), ["Classify a triangle"]);
    picture(&mut browser, "site-home");
    assert_eq!(browser.errors, [""; 0]);
    assert!(browser.requests.iter().all(|url| url.starts_with(&home) || url.starts_with("data:")));
}

#[test]
fn the_editor_indents_closes_brackets_and_lets_the_keyboard_out() {
    let scratch = Scratch::with_odd();
    let server = Server::start(&scratch, &["odd"]);
    let mut browser = Browser::start();
    browser.open(&format!("http://{}/#odd", server.address));
    browser.wait_until("!practice.hidden");
    assert!(browser.evaluate("code.value").as_str().unwrap().contains("public static boolean isOdd(int n) {"));
    let press = |browser: &mut Browser, keys: &str| {
        for key in keys.split(' ') {
            let number = [("Tab", 9), ("Escape", 27)].iter().find(|named| named.0 == key).map_or(0, |named| named.1);
            let text = if key.len() == 1 { key } else { "" };
            let event = json!({ "type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": number });
            browser.call("Input.dispatchKeyEvent", event);
        }
        browser.evaluate("code.value")
    };
    browser.fill("#code", "if");
    assert_eq!(press(&mut browser, "( a [ Backspace ) { Enter f ( \" x \" ) ;"), "if(a){\n    f(\"x\");\n}");
    assert_eq!([browser.texts(".keyword"), browser.texts(".literal")], [["if"], ["\"x\""]]);
    assert_eq!(press(&mut browser, "Enter Tab"), "if(a){\n    f(\"x\");\n        \n}");
    assert_eq!(browser.evaluate("document.execCommand('undo'); code.value"), "if(a){\n    f(\"x\");\n    \n}");
    press(&mut browser, "Escape Tab");
    assert_eq!(browser.evaluate("document.activeElement.id"), "check");
}

#[test]
fn a_student_sees_neither_another_s_work_nor_the_teacher_s() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/exercise.toml", format!("hide_statement = true\n{ODD_KEYS}"));
    scratch.write("odd/statement.md", "The secret rule");
    let server = Server::start(&scratch, &["."]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let (first, second) = (server.enrol(), server.enrol());
    let mut seen = server.ok(&first, "POST /api/exercises/odd/attempts", &code(WRONG)).to_string();
    for route in ["POST /api/exercises/odd/hints", "GET /api/exercises/odd", "GET /api/exercises"] {
        seen += &server.ok(&first, route, "").to_string();
    }
    assert!(seen.contains("n % 2 == 1") && !seen.contains("n & 1") && !seen.contains("secret"), "{seen}");

    let other = server.ok(&second, "GET /api/exercises/odd", "");
    assert_eq!((&other["draft"], &other["work"]["attempts"]), (&Value::Null, &json!([])));
    assert_eq!(server.ok(&second, "POST /api/exercises/odd/hints", "")["advice"], Value::Null);
    for folder in fs::read_dir(scratch.path(".home/.local/state/howwrong/site/students")).unwrap() {
        assert_eq!(server.ask(folder.unwrap().file_name().to_str().unwrap(), "GET /api/exercises", "").0, 401);
    }
    for path in
        ["/odd/Reference.java", "/../odd/Reference.java", "/api/exercises/odd/Reference.java", "/api/exercises/.."]
    {
        assert_eq!(server.ask(&first, &format!("GET {path}"), "").0, 404, "{path}");
    }
}

#[test]
fn bad_requests_are_refused_and_silent_ones_hold_nobody_up() {
    let scratch = Scratch::with_odd();
    let server = Server::start(&scratch, &["odd", "--data", "work"]);
    let mut silent: Vec<_> = (0..40).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    silent[0].write_all(b"POST /api/students HTTP/1.1\r\nContent-Length: 9\r\n\r\n").unwrap();
    let (token, route) = (server.enrol(), "POST /api/exercises/odd/attempts");
    let refusal = |token: &str, body: &str| {
        let (status, answer) = server.ask(token, route, body);
        format!("{status} {}", answer["error"].as_str().unwrap())
    };
    assert_eq!(refusal(&token, &code(&" ".repeat(1 << 20))), "413 too-large");
    assert_eq!(refusal(&token, "{\"source\": 1}"), "400 malformed");
    assert_eq!(refusal("nobody", &code(RIGHT)), "401 unknown-student");
    assert_eq!(server.ok(&token, route, &code(RIGHT))["solved"], true);

    let student = fs::read_dir(scratch.path("work/students")).unwrap().next().unwrap().unwrap();
    let (record, newer) = (student.path().join("odd.json"), "{\"version\": 2}");
    fs::write(&record, newer).unwrap();
    assert_eq!(refusal(&token, &code(RIGHT)), "500 fault");
    assert_eq!(fs::read_to_string(record).unwrap(), newer);
}

#[test]
fn a_broken_reference_is_not_quoted() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/Reference.java", RIGHT.replace("return", "while (n != 777) {} return"));
    let server = Server::start(&scratch, &["odd"]);
    let (status, answer) = server.ask(&server.enrol(), "POST /api/exercises/odd/attempts", &code(RIGHT));
    assert!(status == 500 && !answer.to_string().contains("Reference"), "{answer}");
}

#[test]
fn endless_loops_fill_only_their_own_queue() {
    let scratch = Scratch::new();
    let server =
        Server::start(&scratch, &[&project("exercises/07-triangle"), "--jobs", "1", "--queue", "1", "--budget", "4"]);
    let route = "POST /api/exercises/07-triangle/attempts";
    let quick = code("static int classify(int a, int b, int c) { return 4; }");
    server.ok(&server.enrol(), route, &quick);

    let (sender, answers) = std::sync::mpsc::channel();
    let send_endless = |token: &str| {
        let (stream, sender) = (server.send(token, route, &code(ENDLESS)), sender.clone());
        thread::spawn(move || stream.peek(&mut [0]).is_ok_and(|read| read > 0) && sender.send(reply(stream)).is_ok());
    };
    let next_status = || answers.recv().unwrap().0;
    let hasty = server.enrol();
    (0..2).for_each(|_| send_endless(&hasty));
    assert_eq!(next_status(), 429);
    // The slow lane holds three, so two of these at least find no room.
    (0..4).for_each(|_| send_endless(&server.enrol()));
    assert_eq!([next_status(), next_status()], [503, 503]);

    let token = server.enrol();
    let answer = std::iter::repeat_with(|| server.ask(&token, route, &quick)).find(|(status, _)| *status != 503);
    assert_eq!(answer.unwrap().1["advice"]["hints"][0]["verdict"], "wrong");
    assert!(answers.try_iter().all(|(status, _)| status == 503), "an endless loop was answered first");
}

#[test]
fn a_shipped_exercise_is_copied_out_and_never_over_anything() {
    let scratch = Scratch::new();
    assert!(scratch.run(&["exercises"]).success().contains("07-triangle"));
    scratch.run(&["exercises", "is-odd", "week/one"]).success();
    let results = scratch.json(&["grade", "week/one", "week/one/samples"]);
    assert_eq!(results["submissions"].as_array().unwrap().len(), 5);
    scratch.write("week/one/Reference.java", "mine");
    assert!(scratch.run(&["exercises", "02", "week/one"]).refusal().contains("is there already"));
    assert_eq!(scratch.read("week/one/Reference.java"), "mine");
    assert!(scratch.run(&["exercises", "nothing"]).refusal().contains("no exercise is called"));
}
