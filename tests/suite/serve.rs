//! The practice site, in a browser and through its API, and the exercises that it comes with.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::server::{Server, check, code, picture, reply};
use crate::support::{ODD_KEYS, RIGHT, Scratch, WRONG, project, returning};
use crate::workers::{eventually, signal, state_of, within_a_gigabyte, workers_of};

/// No budget counts its failures, and the whole budget takes seconds to spend.
const ENDLESS: &str = "static int classify(int a, int b, int c) {
    long x = a;
    while (x != -1) { x = x * 6364136223846793005L + b + 31 * c; }
    return 0;
}";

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
    assert!(!browser.texts(".line[data-mark]").is_empty() && browser.texts(".walkthrough tbody tr").len() > 2);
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
fn output_is_shown_side_by_side_with_what_to_word_differently() {
    let program = |total: &str| {
        let ask = "System.out.print(\"Number? \");\n        int n = new java.util.Scanner(System.in).nextInt();";
        let rows = "for (int i = 1; i < 16; i++) {\n            System.out.println(i * n);\n        }";
        let last = format!("System.out.println(\"{total}\" + 21 * n);");
        format!(
            "class Rows {{\n    public static void main(String[] args) {{\n        {ask}\n        {rows}\n        {last}\n    }}\n}}\n"
        )
    };
    let scratch = Scratch::new();
    scratch.write(
        "rows/exercise.toml",
        "title = \"Rows\"\nstdin = \"{n}\\n\"\n\n[inputs]\nn = { type = \"int\", min = 1, max = 9 }\n",
    );
    scratch.write("rows/Reference.java", program("The total is "));
    let (server, mut browser) = (Server::start(&scratch, &["rows"]), Browser::start());
    browser.open(&format!("http://{}/#rows", server.address));
    browser.wait_until("!practice.hidden");
    check(&mut browser, &program("The <i>sum is "));
    assert!(browser.texts(".side-by-side .differs td")[1].contains("<i>sum"));
    assert!(browser.texts(".side-by-side td.soft")[0].ends_with("agree"));
    assert!(browser.texts(".wording")[0].starts_with("What to word differently"));
    assert!(browser.texts(".line[data-mark]")[0].contains("<i>sum"));
    picture(&mut browser, "site-output");
    browser.resize(390, 800);
    picture(&mut browser, "site-output-phone");
    assert_eq!(browser.errors, [""; 0]);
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

    browser.fill("#code", "do");
    assert_eq!(press(&mut browser, "{ Enter { Enter x ; Enter } Enter }"), "do{\n    {\n        x;\n    }\n}");
    browser.fill("#code", "{\n    {\n        \n}");
    browser.evaluate("code.setSelectionRange(16, 16)");
    assert_eq!(press(&mut browser, "}"), "{\n    {\n    }\n}");

    browser.resize(390, 800);
    browser.fill("#code", &"long ".repeat(30));
    assert!(browser.evaluate("editor.scrollLeft").as_f64().unwrap() > 500.0);
    press(&mut browser, "Enter");
    assert_eq!(browser.evaluate("editor.scrollLeft"), 0);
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
    let (record, newer) = (student.path().join("odd.json"), "{\"version\": 3}");
    fs::write(&record, newer).unwrap();
    assert_eq!(refusal(&token, &code(RIGHT)), "500 fault");
    assert_eq!(fs::read_to_string(record).unwrap(), newer);
}

#[test]
fn the_accepted_attempt_outlasts_the_cap_and_the_same_code_is_not_closer_twice() {
    let scratch = Scratch::with_odd();
    let server = Server::start(&scratch, &["odd"]);
    let token = server.enrol();
    let attempt = |source: &str| server.ok(&token, "POST /api/exercises/odd/attempts", &code(source));
    attempt(&returning("n > 2"));
    assert_eq!(attempt(WRONG)["advice"]["trend"], "closer");
    assert_eq!(attempt(WRONG)["advice"]["trend"], Value::Null);
    attempt(RIGHT);
    let work = (0..55).fold(Value::Null, |_, number| attempt(&format!("broken {number}")));
    let attempts = work["attempts"].as_array().unwrap();
    assert_eq!((attempts.len(), &attempts[2]["source"], &attempts[49]["number"]), (50, &json!(RIGHT), &json!(58)));
}

#[test]
fn work_that_version_1_stored_opens_whole_and_goes_on() {
    let (scratch, stored) = (Scratch::with_odd(), |name: &str| project(&format!("tests/stored/site-1/{name}")));
    scratch.command("cp").args(["-r", &stored(""), "work"]).status().unwrap();
    let (server, token) = (Server::start(&scratch, &["odd", "--data", "work"]), scratch.read("work/token"));
    let then: Value = serde_json::from_str(&scratch.read("work/answer.json")).unwrap();
    let assert_kept = |now: Value| {
        assert_eq!((&now["draft"], &now["work"]["solved"]), (&then["draft"], &json!(true)));
        for (at, attempt) in then["work"]["attempts"].as_array().unwrap().iter().enumerate() {
            attempt
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(now["work"]["attempts"][at][key], *value));
        }
    };
    let now = server.ok(&token, "GET /api/exercises/odd", "");
    assert_eq!(now["work"]["advice"]["hints"][0]["message"], then["work"]["advice"]["hints"][0]["message"]);
    assert_kept(now);
    let attempt = json!({ "source": returning("n % 2 == 1 || n == -1"), "leave_draft": true }).to_string();
    assert_eq!(server.ok(&token, "POST /api/exercises/odd/attempts", &attempt)["advice"]["trend"], "closer");
    assert_kept(server.ok(&token, "GET /api/exercises/odd", ""));
}

#[test]
fn a_student_runs_an_input_of_their_own_and_questions_a_mystery() {
    let scratch = Scratch::with_odd();
    scratch.write("mystery/exercise.toml", format!("hide_statement = true\n{ODD_KEYS}"));
    scratch.write("mystery/Reference.java", RIGHT);
    let server = Server::start(&scratch, &["."]);
    let token = server.enrol();
    let ask = |route: &str, source: &str, input: &str| {
        server.ask(
            &token,
            &format!("POST /api/exercises/{route}"),
            &json!({ "source": source, "input": [input] }).to_string(),
        )
    };
    let printing = WRONG.replace("return", "System.out.println(n / (n - 1)); return");
    let ran = ask("odd/runs", &printing, "-99").1;
    assert_eq!([&ran["input"], &ran["actual"], &ran["output"]], ["n = -99", "false", "0\n"]);
    assert_eq!(ask("odd/runs", &printing, "-3").1["walkthrough"]["ending"], "Yours: `false`.", "the answer is told");
    assert_eq!(ask("odd/runs", &printing, "1").1["actual"], "throws ArithmeticException");
    assert!(ask("odd/runs", "class {", "1").1["problem"].is_string());
    assert!(ask("odd/runs", RIGHT, "one").1["message"].to_string().contains("`one` is not a value of type `int`"));
    assert_eq!([ask("odd/questions", "", "1").0, ask("mystery/questions", "", "6").0], [404, 422]);

    let mut browser = Browser::start();
    browser.open(&format!("http://{}/#mystery", server.address));
    browser.wait_until("!practice.hidden");
    browser.fill(".trial input", "4");
    browser.click(".trial button:last-of-type");
    browser.wait_until("!known.hidden");
    check(&mut browser, WRONG);
    check(&mut browser, &printing.replace("n % 2 == 1", "n % 2 != 0"));
    browser.click(".trial button");
    browser.wait_until("document.querySelector('.result pre')");
    picture(&mut browser, "site-mystery");
    browser.open(&format!("http://{}/?again#mystery", server.address));
    browser.wait_until("!known.hidden");
    let rows = browser.texts("#known tbody tr");
    assert!(
        ["n = 4\tfalse", "n = -1\ttrue", "n = 1\ttrue"].iter().all(|row| rows.contains(&row.to_string())),
        "{rows:?}"
    );
    assert_eq!(browser.errors, [""; 0]);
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
fn endless_loops_fill_only_their_own_queue_and_stop_when_nobody_waits() {
    let scratch = Scratch::new();
    let triangle = project("exercises/07-triangle");
    let arguments = ["serve", &triangle, "--port", "0", "--jobs", "1", "--queue", "1", "--budget", "4"];
    let server = Server::of(within_a_gigabyte(&scratch, &arguments));
    let route = "POST /api/exercises/07-triangle/attempts";
    let quick = code("static int classify(int a, int b, int c) { return 4; }");
    server.ok(&server.enrol(), route, &quick);

    let (sender, answers) = std::sync::mpsc::channel();
    let mut connections = Vec::new();
    let mut send_endless = |token: &str| {
        let source = format!("{ENDLESS} // {}", connections.len());
        let (stream, sender) = (server.send(token, route, &code(&source)), sender.clone());
        connections.push(stream.try_clone().unwrap());
        thread::spawn(move || stream.peek(&mut [0]).is_ok_and(|read| read > 0) && sender.send(reply(stream)).is_ok());
    };
    let next_status = || answers.recv().unwrap().0;
    let hasty = server.enrol();
    (0..2).for_each(|_| send_endless(&hasty));
    assert_eq!(next_status(), 429);
    // The slow queue holds three, so two of these at least find no room.
    (0..4).for_each(|_| send_endless(&server.enrol()));
    assert_eq!([next_status(), next_status()], [503, 503]);

    let token = server.enrol();
    let answer = std::iter::repeat_with(|| server.ask(&token, route, &quick)).find(|(status, _)| *status != 503);
    assert_eq!(answer.unwrap().1["advice"]["hints"][0]["verdict"], "wrong");
    assert!(answers.try_iter().all(|(status, _)| status == 503), "an endless loop was answered first");

    connections.iter().for_each(|connection| _ = connection.shutdown(Shutdown::Both));
    let is_idle = || workers_of(&server.process).into_iter().all(|worker| state_of(worker) != Some('R'));
    eventually(|| (0..20).all(|_| (thread::sleep(Duration::from_millis(10)), is_idle()).1).then_some(()));
    let work = &server.ok(&hasty, "GET /api/exercises/07-triangle", "")["work"];
    assert!(work["attempts"] == json!([]) && work["checking"].is_string(), "{work}");
}

#[test]
fn a_worker_that_hangs_or_dies_holds_nobody_up() {
    let scratch = Scratch::with_odd();
    let server = Server::start(&scratch, &["odd", "--jobs", "1"]);
    let (route, first) = ("POST /api/exercises/odd/attempts", server.enrol());
    let expected = server.ok(&server.enrol(), route, &code(WRONG))["advice"].take();
    let [worker] = workers_of(&server.process)[..] else { panic!("one attempt takes one worker") };
    signal(worker, Signal::STOP);
    let held_up = server.send(&first, route, &code(WRONG));
    eventually(|| server.ok(&first, "GET /api/exercises/odd", "")["work"]["checking"].as_str().map(drop));
    assert_eq!(server.ok(&server.enrol(), route, &code(RIGHT))["solved"], true);
    signal(worker, Signal::KILL);
    assert_eq!(reply(held_up).1["advice"], expected);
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
