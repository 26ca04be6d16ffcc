//! Dialogues, files, randomness and the clock. The library's tests hold each member to a JVM.

use serde_json::{Value, json};

use crate::support::{Scratch, entry};

const IMPORTS: &str = "import java.io.*; import java.nio.file.*; import java.time.*; import java.util.*;";

/// Each method is the one member of its class.
fn exercise(keys: &str, reference: &str, solutions: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("it/exercise.toml", keys);
    scratch.write("it/Reference.java", format!("{IMPORTS} class Reference {{ {reference} }}"));
    for (id, method) in solutions {
        scratch.write(&format!("class/{id}.java"), format!("{IMPORTS} class Solution {{ {method} }}"));
    }
    scratch
}

fn grade(scratch: &Scratch) -> Value {
    scratch.json(&["grade", "it", "class"])
}

#[track_caller]
fn exact_count<'a>(results: &'a Value, id: &str) -> &'a str {
    let failing = &entry(results, id)["failing"];
    assert_eq!(failing["exact"], true, "{:#}", entry(results, id));
    failing["lower"].as_str().unwrap()
}

#[test]
fn a_witness_has_the_input_between_the_prompts() {
    let main = |body: &str| format!("public static void main(String[] a) throws Exception {{ {body} }}");
    let reference = main(
        r#"Scanner in = new Scanner(System.in); System.out.print("How many? "); int sum = 0;
           for (int n = in.nextInt(); n > 0; n--) { System.out.print("Next: "); sum += in.nextInt(); }
           System.out.println(sum);"#,
    );
    let early = main(
        r#"BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); in.readLine();
           System.out.println("Go"); in.readLine(); in.readLine(); in.readLine().length();"#,
    );
    let keys =
        "stdin = \"{xs.length}\\n{xs:lines}\"\n[inputs]\nxs = { type = 'int[]', length = 2, each = { values = [7] } }";
    let results = grade(&exercise(keys, &reference, &[("early", &early)]));
    let dialogue = &entry(&results, "early")["witness"]["dialogue"];
    let (printed, typed) = (|text: &str| json!({ "printed": text }), |text: &str| json!({ "typed": text }));
    let expected = [
        printed("How many? "),
        typed("2"),
        printed("Next: "),
        typed("7"),
        printed("Next: "),
        typed("7"),
        printed("14\n"),
    ];
    assert_eq!(dialogue["expected"], json!(expected));
    let remark = json!({ "remark": "throws NullPointerException" });
    assert_eq!(dialogue["actual"], json!([typed("2"), printed("Go\n"), typed("7"), typed("7"), remark]));
}

#[test]
fn files_are_given_and_compared() {
    let keys = "method = 'copy'\ncompare = ['files']\n[files]\n'data/in.txt' = '{xs:lines}'\n[inputs]\n\
                xs = { type = 'int[]', length = { min = 0, max = 2 }, each = { min = 8, max = 10 } }";
    let copy = |open: &str, close: &str| {
        format!(
            "static void copy() throws IOException {{ Scanner in = new Scanner(new File(\"data/in.txt\")); \
             var out = {open}; while (in.hasNextInt()) out.println(\"n \" + in.nextInt()); {close} }}"
        )
    };
    let writer = "new PrintWriter(\"out.txt\")";
    let solutions = [
        ("unbuffered", copy("new PrintStream(\"./out.txt\")", "")),
        ("blank_line", copy(writer, "out.println(); out.close();")),
        ("unflushed", copy(writer, "")),
        ("misnamed", copy("new PrintWriter(\"Out.txt\")", "out.close();")),
        ("deletes", copy(writer, "out.close(); Files.delete(Path.of(\"data\", \"in.txt\"));")),
        ("escapes", copy("new PrintWriter(\"../out.txt\")", "out.close();")),
    ];
    let scratch = exercise(keys, &copy(writer, "out.close();"), &solutions.each_ref().map(|(id, it)| (*id, &**it)));
    let results = grade(&scratch);
    let counts = ["unbuffered", "blank_line", "unflushed", "misnamed", "deletes"].map(|id| exact_count(&results, id));
    assert_eq!(counts, ["0", "0", "12", "13", "13"]);
    let witness = &entry(&results, "unflushed")["witness"];
    assert_eq!(witness["expected"], r#"ends normally, and leaves "n 8\n" in out.txt"#);
    assert_eq!(witness["actual"], "ends normally, and leaves out.txt empty");
    assert_eq!(entry(&results, "escapes")["verdict"], "unsupported");
    let hint = scratch.json(&["hint", "it", "class/unflushed.java"]);
    assert_eq!(hint["examples"][0]["input"], r#"xs = [8]; data/in.txt holds "8\n""#);
    assert!(!scratch.path("out.txt").exists() && !scratch.path("it/out.txt").exists());
}

#[test]
fn the_distance_is_the_chance_that_a_harness_fails() {
    let die = |value: &str| format!("static int die() {{ Random r = new Random(); return {value}; }}");
    let solutions = [
        ("scaled", die("(int) (Math.random() * 6) + 1")),
        ("seven_sides", die("r.nextInt(7) + 1")),
        ("rounded", die("(int) Math.round(Math.random() * 6)")),
        ("two_draws", die("r.nextInt(4) + r.nextInt(4)")),
        ("uneven", die("r.nextInt(11) + 1")),
        ("draws_until", "static int die() { int n = 0; while (n == 0) n = new Random().nextInt(7); return n; }".into()),
    ];
    let keys = "[random]\ndraws = 2\nsides = [4, 6, 7]";
    let scratch = exercise(keys, &die("r.nextInt(1, 7)"), &solutions.each_ref().map(|(id, it)| (*id, &**it)));
    let harness = "class Harness { static void check() { int n = Submission.die(); assert n >= 1 && n <= 6; } }";
    let results = grade(scratch.write("it/Harness.java", harness));
    assert_eq!(entry(&results, "scaled")["verdict"], "correct");
    for (id, one_in) in [("seven_sides", 7), ("rounded", 12), ("two_draws", 16)] {
        assert_eq!(exact_count(&results, id), (84 * 84 / one_in).to_string());
        assert_eq!(entry(&results, id)["distance"], 1.0 / f64::from(one_in));
    }
    assert_eq!(entry(&results, "two_draws")["witness"]["actual"], "fails a check (after drawing 0, 0)");
    let bound = |key: &str| entry(&results, "uneven")["failing"][key].as_str().unwrap().parse::<u32>().unwrap();
    assert!((bound("lower")..bound("upper")).contains(&(84 * 84 * 5 / 11)));
    assert_eq!(entry(&results, "draws_until")["verdict"], "undecided");
}

#[test]
fn every_way_to_draw_agrees_and_a_shuffle_is_even() {
    let roll = |value: &str| format!("static long roll() {{ Random r = new Random(); return {value}; }}");
    let solutions = [
        ("local", roll("java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 7)")),
        ("secure", roll("new java.security.SecureRandom().nextLong(6) + 1")),
        ("stream", roll("r.ints(1, 1, 7).sum()")),
        ("floats", roll("(int) (r.nextFloat() * 6 + 1)")),
        ("coin", roll("r.nextBoolean() ? 6 : 1")),
    ];
    let keys = "method = 'roll'\n[random]\ndraws = 1\nsides = 6";
    let results = grade(&exercise(keys, &roll("r.nextInt(6) + 1"), &solutions.each_ref().map(|(id, it)| (*id, &**it))));
    assert_eq!(solutions.each_ref().map(|(id, _)| exact_count(&results, id)), ["0", "0", "0", "0", "4"]);

    let shuffled = "static String order() { var all = new ArrayList<>(List.of(1, 2, 3)); Collections.shuffle(all); \
                    return all.toString(); }";
    let keys = "method = 'order'\n[random]\ndraws = 2\nsides = 6";
    let results = grade(&exercise(keys, shuffled, &[("fixed", r#"static String order() { return "[2, 3, 1]"; }"#)]));
    assert_eq!(exact_count(&results, "fixed"), "30");
}

#[test]
fn the_clock_stands_where_the_exercise_sets_it() {
    let now = r#"static String now() { return LocalDateTime.now() + " " + LocalDate.now().getDayOfWeek() + " "
                 + LocalTime.now() + " " + Year.now() + " " + YearMonth.now() + " " + Instant.now() + " "
                 + System.currentTimeMillis() + " " + (System.nanoTime() - System.nanoTime()); }"#;
    let spelt = r#"static String now() {
        return "2000-02-29T09:30 TUESDAY 09:30 2000 2000-02 2000-02-29T09:30:00Z 951816600000 0"; }"#;
    for clock in ["2000-02-29T09:30:00", "'2000-02-29 09:30'"] {
        let results = grade(&exercise(&format!("method = 'now'\nclock = {clock}"), spelt, &[("now", now)]));
        assert_eq!(entry(&results, "now")["verdict"], "correct", "{results:#}");
    }
    let results = grade(&exercise("method = 'now'", spelt, &[("now", now)]));
    assert_eq!(entry(&results, "now")["verdict"], "unsupported");
    assert!(exercise("method = 'now'", now, &[]).run(&["check", "it"]).refusal().contains("Fix the time with `clock"));
}

#[test]
fn a_slip_in_these_keys_names_its_mend() {
    let slips = [
        ("[files]\nmarks.txt = ''", "in quotes"),
        ("[files]\n'../marks.txt' = ''", "within the run's folder"),
        ("[files]\n'a' = ''\n'a/b' = ''", "as its folder"),
        ("[files]\n'a' = '{marks:lines}'", "names no input"),
        ("[random]\nsides = 6", "`draws` is missing"),
        ("[random]\ndraws = 1\nsides = [65537, 65539]", "least common multiple"),
        ("clock = 2027-06-15T09:30:00+02:00", "no zone"),
        ("clock = '15/6/2027'", "2026-03-15"),
    ];
    for (keys, mend) in slips {
        let scratch = exercise(&format!("method = 'one'\n{keys}"), "static int one() { return 1; }", &[]);
        let message = scratch.run(&["check", "it"]).refusal();
        assert!(message.contains(mend), "{keys}: {message}");
    }
}
