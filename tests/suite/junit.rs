//! The teacher's JUnit tests.

use serde_json::{Value, json};

use crate::support::{Scratch, entry};

const HALF: &str =
    "class Reference { static int half(int n) { if (n < 0) throw new NumberFormatException(); return n / 2; } }";

fn with_tests(tests: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", "method = 'half'\n[inputs]\nn = { min = -2, max = 9 }");
    scratch.write("x/Reference.java", HALF).write("x/tests/MathsTest.java", tests);
    scratch
}

/// Each test's name, with its message if it does not pass.
fn results(scratch: &Scratch, submission: &str) -> Vec<String> {
    scratch.write("a.java", submission);
    let graded = scratch.json(&["grade", "x", "a.java"]);
    let line = |test: &Value| match test["message"].as_str() {
        Some(message) => format!("{}: {message}", test["name"].as_str().unwrap()),
        None => test["name"].as_str().unwrap().to_owned(),
    };
    entry(&graded, "a")["tests"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn junit_4_tests_run_with_their_set_up() {
    let scratch = with_tests(
        r#"package school; import lab.Maths; import org.junit.*; import static org.junit.Assert.*;
        public class MathsTest {
            static int base; int n;
            @BeforeClass public static void first() { base += 3; }
            @Before public void each() { n = base + 2; }
            @Test public void odd() { assertEquals("rounds down", 2, Maths.half(n)); }
            @Test(timeout = 100) public void even() { assertArrayEquals(new int[] {2}, new int[] {Maths.half(n - 1)}); }
            @Test(expected = IllegalArgumentException.class) public void negative() { Maths.half(-1); }
            @Ignore @Test public void skipped() { fail(); }
        }"#,
    );
    assert_eq!(
        results(&scratch, "package mine; class Mine { static int half(int n) { return (n + 1) / 2; } }"),
        [
            "MathsTest.odd: rounds down: expected 2, got 3",
            "MathsTest.even",
            "MathsTest.negative: expected IllegalArgumentException, but nothing was thrown"
        ]
    );
}

#[test]
fn junit_5_tests_may_be_nested_and_have_parameters() {
    let scratch = with_tests(
        r#"import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
        import static org.junit.jupiter.api.Assertions.*;
        @Timeout(5) class MathsTest {
            Integer expected;
            @BeforeEach void each() { expected = 4; }
            @ParameterizedTest @CsvSource({"0, 0", "7, 3"}) void table(int n, long half) { assertEquals(half, Maths.half(n)); }
            @ParameterizedTest @ValueSource(ints = -1) void refuses(int n) { assertThrows(RuntimeException.class, () -> Maths.half(n)); }
            @Nested class Large {
                @Test @DisplayName("nine") void nine() {
                    assertAll(() -> assertEquals(expected, Maths.half(9), () -> "late"), () -> assertDoesNotThrow(() -> Maths.half(8)));
                }
            }
        }"#,
    );
    assert_eq!(
        results(&scratch, "class A { static int half(int n) { while (n == 7) {} return n < 0 ? 1 / 0 : n % 9 / 2; } }"),
        [
            "MathsTest.table(0, 0L)",
            "MathsTest.table(7, 3L): never ends (the loop on line 1)",
            "MathsTest.refuses(-1)",
            "MathsTest.Large.nine: late: expected 4, got 0"
        ]
    );
}

const WEAK: &str = "import org.junit.Test; import static org.junit.Assert.*; public class MathsTest {
    @Test public void four() { assertEquals(2, Maths.half(4)); }
    @Test public void mistaken() { assertEquals(3, Maths.half(5)); } }";

#[test]
fn grade_names_those_who_pass_the_tests_and_are_wrong() {
    let scratch = with_tests(WEAK);
    scratch
        .write("s/right.java", HALF)
        .write("s/less_two.java", HALF.replace("/ 2", "- 2"))
        .write("s/third.java", HALF.replace("/ 2", "/ 3"));
    let results = scratch.json(&["grade", "x", "s"]);
    assert_eq!(
        ["right", "less_two", "third"].map(|id| entry(&results, id)["wrong_despite_tests"].clone()),
        [false, true, false]
    );
    assert!(scratch.run(&["grade", "x", "s"]).stdout.contains("pass, and are wrong all the same: less_two\n"));
}

#[test]
fn check_lists_the_mutants_that_survive_and_the_tests_that_are_left_out() {
    let scratch = with_tests(WEAK);
    scratch.write(
        "x/tests/MockTest.java",
        "import org.junit.Test; import org.mockito.Mockito; class MockTest { @Test void a() {} }",
    );
    let method = &scratch.json(&["check", "x"])["methods"][0];
    assert_eq!(method["tests"]["count"], 1);
    let survivor = json!({ "line": 1, "from": "n < 0", "to": "n <= 0", "failing": "1", "witness": "n = 0" });
    assert!(method["tests"]["survivors"].as_array().unwrap().contains(&survivor), "{method:#}");
    let warnings = method["warnings"].to_string();
    assert!(
        warnings.contains("MathsTest.mistaken, run on the reference: expected 3, got 2")
            && warnings.contains("mockito"),
        "{warnings}"
    );
}

#[test]
fn the_tests_that_mutate_writes_run_here_with_the_console_redirected() {
    let program = "class Twice { public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt(); System.out.printf(\"%d%n\", 2 * n); } }";
    let scratch = Scratch::new();
    scratch
        .write("x/exercise.toml", "stdin = '{n}'\noutput = 'exact'\n[inputs]\nn = { type = 'int', min = 0, max = 9 }");
    scratch.write("x/Reference.java", program);
    assert_eq!(scratch.run(&["mutate", "x", "--junit", "x/tests/TwiceTest.java"]).status, Some(0));
    let passing = results(&scratch, program);
    assert!(!passing.is_empty() && passing.iter().all(|result| !result.contains(':')), "{passing:?}");
    assert!(results(&scratch, &program.replace("2 * n", "2 + n")).iter().any(|result| result.contains("expected")));
}
