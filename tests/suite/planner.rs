//! The planner and its engines: each agrees with running every input, and says what it did.

use serde_json::Value;

use crate::support::{Scratch, entry};

/// An exercise in `e` whose reference has the first of these members, and a submission in `s` for each of the others.
fn class(keys: &str, members: &[String]) -> Scratch {
    let source = |members| format!("import java.io.*;\nimport java.util.*;\nclass C {{\n{members}\n}}\n");
    let scratch = Scratch::new();
    scratch.write("e/exercise.toml", keys).write("e/Reference.java", source(&members[0]));
    for (id, members) in members.iter().enumerate().skip(1) {
        scratch.write(&format!("s/{id:02}.java"), source(members));
    }
    scratch
}

fn methods(signature: &str, bodies: &[&str]) -> Vec<String> {
    bodies.iter().map(|body| format!("static {signature} {{\n{body}\n}}")).collect()
}

fn programs(bodies: &[&str]) -> Vec<String> {
    let start = "public static void main(String[] args) throws Exception {\nScanner in = new Scanner(System.in);";
    bodies.iter().map(|body| format!("{start}\n{body}\n}}")).collect()
}

/// Holds the engine `classes`, alone, to running every input. Gives the counts.
fn counts_by_classes(keys: &str, members: &[String]) -> Vec<u64> {
    let scratch = class(keys, members);
    let [by_runs, by_classes] =
        ["terms,classes", "terms,run,lanes"].map(|without| scratch.json(&["grade", "e", "s", "--without", without]));
    let count = |id: usize| {
        let [run, split] = [&by_runs, &by_classes].map(|results| &entry(results, &format!("{id:02}"))["failing"]);
        assert_eq!([&run["exact"], &split["exact"]], [true; 2], "{}\n{split:#}", members[id]);
        assert_eq!(run["lower"], split["lower"], "{}", members[id]);
        run["lower"].as_str().unwrap().parse().unwrap()
    };
    (1..members.len()).map(count).collect()
}

fn are_right(counts: &[u64]) -> Vec<bool> {
    counts.iter().map(|&count| count == 0).collect()
}

#[test]
fn classes_follow_edited_strings_and_patterns() {
    let keys = "method = \"f\"\n[inputs]\ns = { length = { min = 0, max = 5 }, chars = \"a-c1 \" }";
    let bodies = [
        "return s.replace(\"ab\", \"\").trim();",
        "return s.replaceAll(\"a[b]\", \"\").strip();",
        "StringBuilder b = new StringBuilder(s);\nwhile (b.indexOf(\"ab\") >= 0) b.delete(b.indexOf(\"ab\"), b.indexOf(\"ab\") + 2);\nreturn b.toString().trim();",
        "return String.join(\" \", s.replace(\"ab\", \"\").trim().split(\" +\"));",
        "return new StringBuilder(s.trim()).reverse().toString();",
        "switch (s.charAt(0)) { case 'a': case 'c': return s.substring(1); default: return s.toUpperCase(); }",
    ];
    let counts = counts_by_classes(keys, &methods("String f(String s)", &bodies));
    assert_eq!(are_right(&counts), [true, false, false, false, false]);
}

#[test]
fn classes_ask_for_whole_words_in_either_case() {
    let keys = "method = \"f\"\n[inputs]\ns = { length = { min = 0, max = 5 }, chars = \"aAb.\" }\n\
                t = { length = { min = 1, max = 2 }, chars = \"aAb.\" }";
    let bodies = [
        "for (int i = 0; i < s.length(); i++) if (s.regionMatches(true, i, t, 0, t.length())) return i;\nreturn -1;",
        "return s.toLowerCase().indexOf(t.toLowerCase());",
        "return s.toUpperCase().replace('.', 'x').indexOf(t.replace('.', 'X').toUpperCase());",
        "String u = s.replaceFirst(\"(?i)\" + t, \"#\");\nreturn u.indexOf('#');",
        "return s.replaceFirst(\"aab?|b\\\\.\", \"#\").indexOf(\"#\");",
        "return s.toLowerCase() == s ? s.indexOf(t) : -1;",
        "return s.startsWith(\"ab\") ? 0 : s.length() > 1 && s.charAt(0) == 'a' && s.charAt(1) == 'b' ? 7 : s.indexOf(\"bA\");",
    ];
    let counts = counts_by_classes(keys, &methods("int f(String s, String t)", &bodies));
    assert_eq!(are_right(&counts), [true, false, false, false, false, false]);
}

#[test]
fn classes_hide_hashes_only_while_the_order_cannot_matter() {
    let keys = "method = \"f\"\n[inputs]\nwords = { length = { min = 0, max = 3 }, each = { length = { min = 1, max = 2 }, chars = \"abq\" } }";
    let tally =
        "Map<String, Integer> m = new HashMap<>();\nfor (String w : words) m.merge(w, 1, Integer::sum);\nint r = 0;";
    let loops = [
        "for (int n : m.values()) if (n == 1) r++;",
        "for (String w : m.keySet()) r += m.get(w) == 1 ? 1 : 0;",
        "for (int n : m.values()) r = Math.max(r, n);",
        "for (int n : m.values()) r = n;",
        "for (int n : m.values()) { if (n > 1) break; r++; }",
        "for (int n : m.values()) if (n > r) r++;",
        "for (String w : m.keySet()) r = 2 * r + w.length() - 1;",
        "try { for (int n : m.values()) r += 1 / (2 - n); } catch (ArithmeticException e) {}",
    ];
    let bodies = loops.map(|turns| format!("{tally}\n{turns}\nreturn r;"));
    let counts = counts_by_classes(keys, &methods("int f(String[] words)", &bodies.each_ref().map(String::as_str)));
    assert_eq!(are_right(&counts), [true, false, false, false, false, false, false]);
}

#[test]
fn classes_try_every_order_of_a_table_whose_keys_are_too_wide_to_hash() {
    let keys = |each| format!("method = \"f\"\n[inputs]\nxs = {{ length = {{ min = 0, max = 4 }}, each = {each} }}");
    let uses = [
        "for (int x : xs) r.put(x, r.containsKey(x));",
        "for (var e : m.entrySet()) r.put(e.getKey(), e.getValue() > 1);",
        "m.forEach((x, n) -> r.put(x, n > 2));",
        "for (int x : new ArrayList<>(new HashSet<>(m.keySet()))) r.put(x, m.get(x) > 1);",
        "m.values().removeIf(n -> n < 2);\nfor (int x : xs) r.put(x, false);\nm.keySet().stream().forEach(x -> r.put(x, true));",
    ];
    let tally = "Map<Integer, Integer> m = new HashMap<>();\nfor (int x : xs) m.merge(x, 1, Integer::sum);\n\
                 Map<Integer, Boolean> r = new HashMap<>();";
    let bodies = uses.map(|uses| format!("{tally}\n{uses}\nreturn r;"));
    let members = methods("Map<Integer, Boolean> f(int[] xs)", &bodies.each_ref().map(String::as_str));
    let counts = counts_by_classes(&keys("{ values = [-1, 0, 5, 16, 21] }"), &members);
    assert_eq!(are_right(&counts), [true, false, true, true]);

    let wide = class(&keys("\"any\""), &members).json(&["grade", "e", "s", "--without", "terms"]);
    let failing = ["01", "02", "03", "04"].map(|id| &entry(&wide, id)["failing"]);
    assert_eq!(failing.map(|it| &it["exact"]), [true; 4]);
    // Some value comes just twice: among two items, among three, or among four as one pair or as two.
    let n = 1_u128 << 32;
    let twice = n + 3 * n * (n - 1) + 6 * n * (n - 1) * (n - 2) + 3 * n * (n - 1);
    assert_eq!(failing.map(|it| it["lower"].as_str().unwrap()), ["0", &twice.to_string(), "0", "0"]);
}

#[test]
fn classes_see_the_order_through_an_iterator_or_a_comparator() {
    let keys = "method = \"f\"\n[inputs]\na = { min = 0, max = 20 }\nb = { min = 0, max = 20 }";
    let bodies = [
        "return a;",
        "Iterator<Integer> it = s.iterator();\nwhile (it.hasNext()) r += it.next();\nit.remove();\nreturn s.contains(a) ? a : b;",
        "int[] last = {0};\nSet<Integer> t = new TreeSet<>((x, y) -> { last[0] = x; return x - y; });\nt.add(0);\n\
         for (int k : s) if (t.contains(k)) r++;\nreturn last[0];",
    ];
    let bodies =
        bodies.map(|body| format!("Set<Integer> s = new HashSet<>();\ns.add(a);\ns.add(b);\nint r = 0;\n{body}"));
    let counts = counts_by_classes(keys, &methods("int f(int a, int b)", &bodies.each_ref().map(String::as_str)));
    assert_eq!(are_right(&counts), [false, false]);
}

#[test]
fn classes_see_a_zero_printed_before_a_negative_number() {
    let keys = "stdin = \"{n}\\n\"\noutput = \"numbers\"\n[inputs]\nn = { type = \"int\", min = -1, max = 5000 }";
    let bodies = ["System.out.println(in.nextInt());", "System.out.println(\"0\" + in.nextInt());"];
    assert_eq!(counts_by_classes(keys, &programs(&bodies)), [1]);
}

#[test]
fn classes_tell_equal_boxes_from_identical_ones() {
    let keys = "method = \"f\"\n[inputs]\nxs = { length = 3, each = { min = 125, max = 130 } }";
    let bodies = [
        "return new HashSet<>(xs);",
        "return new TreeSet<>(xs);",
        "Set<Integer> all = new HashSet<>(xs);\nif (xs.get(0) == xs.get(1)) all.clear();\nreturn all;",
    ];
    assert_eq!(counts_by_classes(keys, &methods("Set<Integer> f(List<Integer> xs)", &bodies)), [0, 3 * 6]);
}

#[test]
fn classes_read_and_print_numbers_under_each_rule() {
    let read = "int a = in.nextInt(), b = in.nextInt();";
    let bodies = [
        format!("{read} System.out.println(\"Sum \" + (a + b));"),
        "String[] p = in.nextLine().trim().split(\" \");\nSystem.out.printf(\"Sum %d %n\", Integer.parseInt(p[0]) + Long.parseLong(p[1]));".into(),
        "System.out.printf(\"SUM %.0f\", in.nextDouble() + Double.valueOf(in.next()));".into(),
        format!("{read} System.out.println(\"Sum \" + a + b);"),
        format!("{read} System.out.println(\"Sum -\" + -(a + b));"),
        format!("{read} System.out.println(a == 1 ? \"Sum 7\" : \"Sum \" + (a + b) * 1.0);"),
        format!("{read} System.out.println(\"Sum \" + (\"\" + a * b).length());"),
        "in.findInLine(\"\\\\d\");\nSystem.out.println(\"Sum \" + in.nextInt());".into(),
        "String line = new BufferedReader(new InputStreamReader(System.in)).readLine();\nSystem.out.println(\"Sum \" + line.charAt(1));".into(),
    ];
    let members = programs(&bodies.each_ref().map(String::as_str));
    let inputs = "[inputs]\na = { type = \"int\", min = -12, max = 12 }\nb = { type = \"int\", min = -12, max = 12 }";
    for (rule, right) in
        [("", [true, false]), ("output = \"numbers\"", [true, true]), ("ignore_case = true", [true, true])]
    {
        let counts = counts_by_classes(&format!("stdin = \"{{a}} {{b}}\\n\"\n{rule}\n{inputs}"), &members);
        assert_eq!(are_right(&counts)[..3], [right[0], right[1], false], "{rule}");
    }
}

#[test]
fn a_long_is_never_taken_for_a_tag() {
    let keys = "method = \"f\"\n[inputs]\nn = { min = 0, max = 40 }";
    let bodies =
        ["return 0x7ff5a3c000000002L + n;", "long k = 0x7ff5a3c0L;\nk = (k << 32) + 2;\nreturn n > 9 ? k + n : k;"];
    assert_eq!(counts_by_classes(keys, &methods("long f(int n)", &bodies)), [9]);
}

#[test]
fn the_digits_of_any_int_are_counted() {
    let bodies = [
        "do { System.out.println(Math.abs(n % 10)); n /= 10; } while (n != 0);",
        "for (int i = n == 0 ? 0 : (int) Math.log10(Math.abs((long) n)); i >= 0; i--, n /= 10) System.out.println(Math.abs(n % 10));",
        "do { System.out.println(n % 1000 == 123 ? 0 : Math.abs(n % 10)); n /= 10; } while (n != 0);",
    ];
    let members = programs(&bodies.map(|body| format!("int n = in.nextInt();\n{body}")).each_ref().map(String::as_str));
    let results =
        class("stdin = \"{n}\\n\"\n[inputs]\nn = { type = \"int\", min = -2147483648, max = 999999999 }", &members)
            .json(&["grade", "e", "s"]);
    assert_eq!(entry(&results, "01")["verdict"], "correct");
    // The rows of nine digits that have 123 in them, by inclusion and exclusion.
    let with_123 = 7 * 1_000_000 - 10 * 1000 + 1;
    let failing = &entry(&results, "02")["failing"];
    assert_eq!([&failing["lower"], &failing["upper"]], [&Value::from(with_123.to_string()); 2]);
}

#[test]
fn lookalikes_get_the_same_count_and_their_own_lines() {
    let keys = "method = \"f\"\n[inputs]\nn = { min = 0, max = 9 }";
    let spinning = |helper: &str, gap: &str| {
        format!(
            "{gap}static int {helper}(int x) {{ while (x == 3) {{}} return x; }}\nstatic int f(int n) {{ return {helper}(n); }}"
        )
    };
    let members = [
        "static int f(int n) { return n; }".to_owned(),
        spinning("g", ""),
        spinning("other", "static int unused() { return 7; }\n\n"),
        spinning("g", "").replace("== 3", ">= 3"),
    ];
    let results = class(keys, &members).json(&["grade", "e", "s", "--jobs", "1"]);
    let found = |id| [&entry(&results, id)["failing"]["lower"], &entry(&results, id)["witness"]["actual"]];
    assert_eq!(found("01"), ["1", "never ends (the loop on line 4)"]);
    assert_eq!(found("02"), ["1", "never ends (the loop on line 6)"]);
    assert_eq!(found("03")[0], "7");
}

#[test]
fn spare_cores_change_no_result() {
    let keys = "method = \"f\"\n[inputs]\nn = { min = 1, max = 400000 }";
    let steps = "int steps = 0;\nfor (long x = n; x != 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) steps++;";
    let bodies = [format!("{steps}\nreturn steps;"), format!("{steps}\nreturn steps % 200;")];
    let scratch = class(keys, &methods("int f(int n)", &bodies.each_ref().map(String::as_str)));
    let [alone, shared] = ["1", "4"]
        .map(|jobs| scratch.run(&["grade", "e", "s", "--no-cache", "--explain", "--format", "json", "--jobs", jobs]));
    assert_eq!((&alone.stdout, &alone.stderr), (&shared.stdout, &shared.stderr));
    let length = |n| {
        std::iter::successors(Some(n), |&x: &u64| (x != 1).then(|| if x % 2 == 0 { x / 2 } else { 3 * x + 1 })).count()
    };
    let long = (1..=400_000).filter(|&n| length(n) > 200).count().to_string();
    assert_eq!(entry(&serde_json::from_str(&alone.stdout).unwrap(), "01")["failing"]["lower"], long);
}

#[test]
fn explain_says_what_was_tried_and_why_it_stopped() {
    let keys = "method = \"f\"\n[inputs]\na = \"any\"\nb = \"any\"";
    let scratch =
        class(keys, &methods("int f(int a, int b)", &["return Math.max(a, b);", "return a - b > 0 ? a : b;"]));
    let explained = scratch.run(&["grade", "e", "s", "--explain", "--without", "classes"]).stderr;
    insta::assert_snapshot!(explained);
}

#[test]
fn what_was_printed_before_an_exception_must_agree() {
    let inputs = "[inputs]\nn = { type = \"int\", min = -1000000, max = 1000000 }";
    let members = programs(&[
        "int n = in.nextInt(); System.out.println(\"Dividing\"); System.out.println(10 / n);",
        "int n = in.nextInt(); System.out.println(\"Dividing\\n\" + 10 / n);",
    ]);
    for (key, failing) in [("", "1"), ("output_before_exception = false", "0")] {
        for without in ["terms", "classes"] {
            let scratch = class(&format!("stdin = \"{{n}}\\n\"\n{key}\n{inputs}"), &members);
            let results = scratch.json(&["grade", "e", "s", "--without", without]);
            assert_eq!(entry(&results, "01")["failing"]["upper"], failing, "{key} without {without}");
        }
    }
}
