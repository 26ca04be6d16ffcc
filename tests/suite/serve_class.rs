//! A class on the site: signing in, who can reach what, the teacher's grid, and the gradebook.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::server::{Server, check, code, picture, raw_reply};
use crate::support::{ODD_KEYS, RIGHT, Scratch, WRONG, project, returning};
use crate::workers::{eventually, signal, workers_of};

const SERVE: [&str; 5] = ["course", "--roster", "roster.csv", "--data", "work"];
const ROSTER: &str = "name,id,email\nAda Sample,1,ada@example.org\nBo <b>Sample</b>,2,bo@example.org\n\
                      Cy Sample,3,cy@example.org\nDi Sample,4,di@example.org\n";
const ATTEMPT: &str = "POST /api/exercises/week-1.odd/attempts";

fn sheet(due: &str) -> String {
    let exercise = |name| format!("[[exercises]]\nfolder = \"../../{name}\"\npoints = 5\n");
    format!("title = \"Week 1\"\ndue = {due}\n{}{}", exercise("odd"), exercise("mystery"))
}

fn course() -> Scratch {
    let scratch = Scratch::with_odd();
    scratch.write("roster.csv", ROSTER).write("course/week-1/sheet.toml", sheet("2999-01-01T12:00:00Z"));
    scratch.write(
        "mystery/exercise.toml",
        format!("hide_statement = true\n{}", ODD_KEYS.replace("Is it odd?", "Mystery")),
    );
    scratch.write("mystery/Reference.java", returning("(n & 1) == 0")).write("mystery/statement.md", "The secret rule");
    scratch
}

/// The four students', and the teacher's.
fn links(server: &Server) -> [String; 5] {
    let words = server.greeting.iter().flat_map(|line| line.split(' '));
    words.filter(|word| word.contains("#sign-in=")).map(String::from).collect::<Vec<_>>().try_into().unwrap()
}

fn tokens(server: &Server) -> [String; 5] {
    links(server).map(|link| link.split_once('=').unwrap().1.into())
}

/// Every route of a file of the server's source, so that a new one is tested without being listed here.
fn routes_in(file: &str) -> Vec<String> {
    let source = fs::read_to_string(project(&format!("src/serve/{file}"))).unwrap();
    let mut routes = Vec::new();
    for (path, handlers) in source.lines().filter_map(|line| line.trim().strip_prefix(".route(\"")?.split_once('"')) {
        let path =
            path.replace("{exercise}", "week-1.mystery").replace("{sheet}", "week-1").replace("{*page}", "index.html");
        let methods = ["get", "put", "post", "delete"].into_iter().filter(|it| handlers.contains(&format!("{it}(")));
        routes.extend(methods.map(|method| format!("{} {path}?id=1", method.to_uppercase())));
    }
    assert!(routes.len() >= 9 && routes.len() >= source.matches(".route(").count(), "{routes:?}");
    routes
}

#[test]
fn no_route_gives_a_student_what_is_another_s_the_teacher_s_or_the_reference_s() {
    let scratch = course();
    let server = Server::start(&scratch, &SERVE);
    let [ada, bo, .., teacher] = tokens(&server);
    let body = |source: &str| json!({ "source": source, "input": ["2"], "id": "1" }).to_string();
    let ask = |token: &str, route: &str, body: &str| raw_reply(server.send(token, route, body));
    let student_routes = routes_in("routes.rs").into_iter().filter(|route| !route.contains("/api/students"));
    let student_routes: Vec<String> = student_routes.collect();
    for route in &student_routes {
        assert_eq!(ask(&ada, route, &body(&format!("{WRONG} // private"))).0, 200, "{route}");
    }
    let adas = server.ok(&ada, "GET /api/exercises/week-1.mystery", "");
    assert!(adas.to_string().contains("private"));

    let folder = fs::read_dir(scratch.path("work/students")).unwrap().next().unwrap().unwrap().file_name();
    for route in student_routes.iter().chain(&student_routes) {
        let (status, seen) = ask(&bo, route, &body(RIGHT));
        let secrets = ["private", "Ada", "n & 1", "secret", "Reference", &ada, &teacher];
        assert!(status == 200 && !secrets.iter().any(|secret| seen.contains(secret)), "{route}: {seen}");
        for stranger in ["", "1", &teacher, &ada[..31], folder.to_str().unwrap()] {
            assert_eq!(ask(stranger, route, &body(RIGHT)).0, 401, "{route}");
        }
    }
    assert_eq!(server.ok(&ada, "GET /api/exercises/week-1.mystery", ""), adas);
    assert_eq!(server.ask("", "POST /api/students", "").1["error"], "sign-in-needed");

    let granted = ask(&teacher, "POST /teacher/pass", "").1;
    let cookie = granted.split_once("set-cookie: ").unwrap().1.split_once(';').unwrap().0;
    for route in routes_in("classroom/routes.rs") {
        assert!([200, 303].contains(&ask(&teacher, &route, "").0), "{route}");
        let forged = [format!("Cookie: howwrong-reports={bo}"), "Cookie: howwrong-reports=".into()];
        for header in [&ada, &bo, ""].map(|token| format!("Authorization: Bearer {token}")).iter().chain(&forged) {
            assert_eq!(raw_reply(server.send_with(header, &route, "")).0, 403, "{route}");
        }
        let is_let_in = raw_reply(server.send_with(&format!("Cookie: {cookie}"), &route, "")).0 != 403;
        assert_eq!(is_let_in, route.contains("/reports/"), "{route}");
    }
    for path in
        ["/sign-in.json", "/work/links.csv", "/teacher/../roster.csv", "/api/exercises/week-1.odd/Reference.java"]
    {
        assert_eq!(ask(&ada, &format!("GET {path}"), "").0, 404, "{path}");
    }
    assert_eq!(ask(&teacher, "GET /teacher/reports/week-1.odd/../../../sign-in.json", "").0, 404);
}

#[test]
fn links_last_until_they_are_withdrawn() {
    let scratch = course();
    let server = Server::start(&scratch, &SERVE);
    let [ada, bo, cy, _, teacher] = tokens(&server);
    assert!(scratch.read("work/links.csv").contains(&format!("Ada Sample,1,ada@example.org,{}", links(&server)[0])));
    assert_eq!(server.ok(&teacher, "GET /api/teacher/exercises/week-1.odd/mistakes", "")["mistakes"], json!([]));
    assert!(raw_reply(server.send(&teacher, "GET /teacher/reports/week-1.odd/index.html", "")).1.contains("Di Sample"));
    server.ok(&bo, ATTEMPT, &code(RIGHT));
    scratch.write("work/sign-in.json", scratch.read("work/sign-in.json").replace(&bo, ""));
    scratch.write("roster.csv", ROSTER.replace("Cy Sample,3", "Ed Sample,5"));
    let server = server.restart(&scratch, &SERVE);
    let now = tokens(&server);
    assert_eq!((&now[0], &now[4]), (&ada, &teacher));
    assert_eq!([&bo, &cy].map(|token| server.ask(token, "GET /api/exercises", "").0), [401, 401]);
    assert_eq!(server.ok(&now[1], "GET /api/exercises", "")["exercises"][0]["solved"], true);
    let everywhere = [&["serve", "--host", "0.0.0.0", "--port", "0"], &SERVE[..]].concat();
    assert!(scratch.run(&everywhere).refusal().contains("--url"));
}

#[test]
fn an_attempt_that_a_killed_server_left_unchecked_is_checked_by_the_next() {
    let scratch = course();
    let server = Server::start(&scratch, &SERVE);
    let [ada, .., teacher] = tokens(&server);
    server.ok(&ada, ATTEMPT, &code(WRONG));
    let [worker] = workers_of(&server.process)[..] else { panic!("one attempt takes one worker") };
    signal(worker, Signal::STOP);
    let _waiting = server.send(&ada, ATTEMPT, &code(RIGHT));
    let cell = |server: &Server| server.ok(&teacher, "GET /api/teacher/class", "")["students"][0]["cells"][0].take();
    eventually(|| (cell(&server)["checking"] == true).then_some(()));
    let (server, now) = (server.restart(&scratch, &SERVE), jiff::Timestamp::now());
    _ = rustix::process::kill_process(rustix::process::Pid::from_raw(worker).unwrap(), Signal::KILL);
    let cell = eventually(|| Some(cell(&server)).filter(|cell| cell["solved"] == true));
    assert!(cell["attempts"] == 2 && cell["at"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap() < now, "{cell}");
}

/// Makes a student's attempts look as if they had come at these times.
fn backdate(scratch: &Scratch, seat: usize, times: &[&str]) {
    let list = scratch.read("work/links.csv");
    let file =
        format!("work/students/{}/week-1.odd.json", list.lines().nth(seat + 1).unwrap().rsplit(',').next().unwrap());
    let mut stored: Value = serde_json::from_str(&scratch.read(&file)).unwrap();
    times.iter().enumerate().for_each(|(at, time)| stored["record"]["attempts"][at]["at"] = json!(time));
    scratch.write(&file, stored.to_string());
}

#[test]
fn the_gradebook_has_the_best_attempt_before_the_due_date() {
    const EARLY: &str = "2020-01-01T12:00:59Z";
    let scratch = course();
    scratch.write("course/week-1/sheet.toml", sheet("2020-01-01T12:00:00Z"));
    let server = Server::start(&scratch, &SERVE);
    let [ada, bo, cy, _, teacher] = tokens(&server);
    for (token, sources) in [(&ada, [RIGHT, "broken"]), (&bo, [WRONG, RIGHT]), (&cy, [WRONG, RIGHT])] {
        sources.iter().for_each(|source| drop(server.ok(token, ATTEMPT, &code(source))));
    }
    backdate(&scratch, 0, &[EARLY, EARLY]);
    backdate(&scratch, 1, &[EARLY, "2020-01-01T12:01:00Z"]);
    let marks = |server: &Server| {
        let file = raw_reply(server.send(&teacher, "GET /api/teacher/sheets/week-1/gradebook", "")).1;
        file.lines()
            .filter(|line| line.contains('@'))
            .map(|line| line.rsplit(',').next().unwrap().into())
            .collect::<Vec<String>>()
    };
    let wrong =
        scratch.write("wrong.java", WRONG).json(&["grade", "odd", "wrong.java"])["submissions"][0]["score"].as_f64();
    let wrong = format!("{:.2}", 5.0 * wrong.unwrap());
    assert_eq!(marks(&server), ["5.00", &wrong, "", ""]);

    scratch.write("course/week-1/overrides.toml", "[students.3]\nextension = 2999-01-01\n");
    assert_eq!(marks(&server), ["5.00", &wrong, "5.00", ""]);
    let due = |token| server.ok(token, "GET /api/exercises", "")["exercises"][0]["sheet"]["due"].to_string();
    assert!(due(&cy).contains("2999") && due(&bo).contains("2020"));

    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (7)\n    Points Possible,,,,,20.00\n\
                  \"Sample, Cy\",903,3,cy@example.org,A,\n\"Sample, Ada\",901,1,ada@example.org,A,\n";
    let filled = server.ok(&teacher, "POST /api/teacher/sheets/week-1/gradebook", canvas);
    let file = String::from_utf8(serde_json::from_value(filled["file"].clone()).unwrap()).unwrap();
    assert!(
        file.contains("ada@example.org,A,10.00") && filled["remarks"].to_string().contains("No mark for Bo"),
        "{filled}"
    );

    // With the reference changed, the attempt that was worse is the better one.
    scratch.write("odd/Reference.java", WRONG);
    assert_eq!(marks(&server.restart(&scratch, &SERVE))[1..3], ["5.00", "5.00"]);
}

#[test]
fn work_follows_a_student_and_the_teacher_sees_who_is_stuck() {
    let scratch = course();
    let server = Server::start(&scratch, &SERVE);
    let ([link, .., teachers_link], [ada, bo, cy, ..]) = (links(&server), tokens(&server));
    server.ok(&ada, "PUT /api/exercises/week-1.odd/draft", &code("// from another browser"));
    let mut browser = Browser::start();
    browser.open(&format!("http://{}/?", server.address));
    browser.wait_until("failure.innerText.includes('sign-in link')");
    browser.open(&link);
    browser.wait_until("!home.hidden");
    assert_eq!((browser.texts("#name"), browser.evaluate("location.hash")), (vec!["Ada Sample".into()], json!("")));
    assert!(browser.texts("#exercises h2")[0].starts_with("Week 1, due "));
    picture(&mut browser, "site-sheet");
    browser.click("a[href='#week-1.odd']");
    browser.wait_until("!practice.hidden && code.value == '// from another browser'");
    check(&mut browser, RIGHT);

    browser.errors.clear();
    browser.open(&teachers_link);
    browser.wait_until("document.querySelector('.cell.solved')");
    for number in 0..4 {
        server.ok(&bo, ATTEMPT, &code(&format!("{WRONG} // try {number}")));
    }
    server.ok(&cy, ATTEMPT, &code(&returning("n > 0 && n % 2 != 0")));
    browser.wait_until("document.querySelector('.cell.stuck') && document.querySelector('.mistake')");
    assert!(browser.texts("#stuck li")[0].starts_with("Bo <b>Sample</b>, for 3 attempts\nn = -1: expected true"));
    assert_eq!(browser.texts(".mistake button"), ["Bo <b>Sample</b>", "Cy Sample"]);
    browser.click(".cell.stuck");
    browser.wait_until("document.querySelectorAll('#work details').length == 4");
    let downloads = json!({ "behavior": "allow", "downloadPath": scratch.path("downloads") });
    browser.call("Page.setDownloadBehavior", downloads);
    browser.click("#export");
    eventually(|| {
        fs::read_to_string(scratch.path("downloads/week-1-gradebook.csv")).ok().filter(|it| it.contains("5.00"))
    });
    picture(&mut browser, "site-teacher");
    browser.resize(390, 800);
    picture(&mut browser, "site-teacher-phone");
    browser.click("#work a");
    browser.wait_until("location.pathname.includes('/students/') && document.body.innerText.includes('try 3')");
    browser.open(&format!("http://{}/teacher/reports/week-1.odd/index.html", server.address));
    assert!(browser.texts("body")[0].contains("Cy Sample"));
    assert_eq!(browser.errors, [""; 0]);
}
