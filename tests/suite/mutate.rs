//! `howwrong mutate`, and the JUnit test that it writes.

use serde_json::Value;

use crate::support::{Output, Scratch, project};

#[test]
fn each_mutant_of_a_comparison_is_counted() {
    let exercise = project("tests/cases/slides/at_least");
    let mutation = Scratch::new().json(&["mutate", &exercise]);
    let changed = |to: &str| {
        mutation["mutants"].as_array().unwrap().iter().find(|each| each["to"] == to).unwrap()["failing"]["lower"]
            .clone()
    };
    assert_eq!(["<", "==", "true", ">"].map(changed), ["10000", "4950", "4950", "100"]);
    insta::assert_snapshot!(Scratch::new().run(&["mutate", &exercise]).success());
}

#[test]
fn equivalent_mutants_are_listed() {
    let mutation = Scratch::with_odd().json(&["mutate", "odd"]);
    let equivalent = mutation["mutants"].as_array().unwrap().iter().filter(|each| each["equivalent"] == true);
    assert_eq!(equivalent.map(|each| &each["after"]).collect::<Vec<_>>(), ["(n & 1) >= 1"]);
}

#[test]
fn a_file_that_is_not_ours_is_not_overwritten() {
    let scratch = Scratch::with_odd();
    let write = |name: &str| scratch.run(&["mutate", "odd", "--junit", name]);
    assert_eq!(write("OddTest.java").success(), write("OddTest.java").success());
    assert!(write("odd/Reference.java").refusal().contains("did not write it"));
    scratch.write("OddTest.java", scratch.read("OddTest.java").replacen("class", "public class", 1));
    assert!(write("OddTest.java").refusal().contains("edited"));
}

/// Stand-ins for the little of JUnit that the test uses, so that it compiles and runs with only a JDK.
const JUNIT: [(&str, &str); 5] = [
    ("Test", "@Retention(RetentionPolicy.RUNTIME) public @interface Test {}"),
    ("BeforeEach", "@Retention(RetentionPolicy.RUNTIME) public @interface BeforeEach {}"),
    ("AfterEach", "@Retention(RetentionPolicy.RUNTIME) public @interface AfterEach {}"),
    ("Timeout", "public @interface Timeout { long value(); ThreadMode threadMode(); enum ThreadMode { SEPARATE_THREAD } }"),
    (
        "Assertions",
        "public class Assertions {
            public static void assertEquals(Object a, Object b) { if (!a.equals(b)) throw new AssertionError(); }
            public static void assertArrayEquals(int[] a, int[] b) { assertEquals(true, java.util.Arrays.equals(a, b)); }
        }",
    ),
];

/// Prints whether each of the test classes in its arguments passes.
const RUNNER: &str = "import java.lang.reflect.*;
import org.junit.jupiter.api.*;
class Runner {
    static <T extends AccessibleObject> T opened(T member) { member.setAccessible(true); return member; }
    static void call(Object test, Class<? extends java.lang.annotation.Annotation> kind) throws Exception {
        for (var each : test.getClass().getDeclaredMethods()) if (each.isAnnotationPresent(kind)) opened(each).invoke(test);
    }
    public static void main(String[] classes) throws Exception {
        for (String name : classes) {
            boolean passes = true;
            for (var method : Class.forName(name).getDeclaredMethods()) {
                if (!method.isAnnotationPresent(Test.class)) continue;
                Object test = opened(Class.forName(name).getDeclaredConstructor()).newInstance();
                call(test, BeforeEach.class);
                try { opened(method).invoke(test); } catch (InvocationTargetException failed) { passes = false; }
                call(test, AfterEach.class);
            }
            System.out.println(passes);
        }
    }
}";

const CLAMP: &str = "public class Reference {
    static void clamp(int[] a, int most) {
        for (int i = 0; i < a.length; i++) {
            if (a[i] > most) { System.out.println(\"cut \" + i); a[i] = most; }
        }
    }
}";

#[test]
fn the_junit_test_passes_the_reference_and_kills_every_mutant_on_a_jvm() {
    let scratch = Scratch::new();
    let inputs = "a = { length = { min = 0, max = 3 }, each = { min = 0, max = 3 } }\nmost = { min = 0, max = 3 }";
    scratch
        .write("clamp/exercise.toml", format!("method = \"clamp\"\n[inputs]\n{inputs}"))
        .write("clamp/Reference.java", CLAMP);
    let mutation = scratch.json(&["mutate", "clamp", "--junit", "ClampTest.java"]);
    assert!(mutation["killers"].as_array().unwrap().len() <= 3, "{mutation:#}");

    let mutated = |mutant: &Value| {
        let [line, column] = ["line", "column"].map(|key| mutant[key].as_u64().unwrap() as usize - 1);
        let start = CLAMP.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column;
        format!(
            "{}{}{}",
            &CLAMP[..start],
            mutant["to"].as_str().unwrap(),
            &CLAMP[start + mutant["from"].as_str().unwrap().len()..]
        )
    };
    let mutants = mutation["mutants"].as_array().unwrap();
    let programs =
        mutants.iter().map(|mutant| (mutated(mutant), mutant["equivalent"] == true)).chain([(CLAMP.to_owned(), true)]);
    let (mut files, mut classes, mut expected) = (vec!["Runner.java".to_owned()], Vec::new(), String::new());
    let mut add = |package: &str, name: &str, source: &str| {
        files.push(format!("{package}/{name}.java"));
        scratch.write(&files[files.len() - 1], format!("package {package}; import java.lang.annotation.*; {source}"));
    };
    JUNIT.iter().for_each(|(name, source)| add("org.junit.jupiter.api", name, source));
    for (position, (source, passes)) in programs.enumerate() {
        add(&format!("m{position}"), "Reference", &source);
        add(&format!("m{position}"), "ClampTest", &scratch.read("ClampTest.java"));
        classes.push(format!("m{position}.ClampTest"));
        expected += &format!("{passes}\n");
    }
    Output::of(scratch.write("Runner.java", RUNNER).command("javac").args(["-d", "classes"]).args(files)).success();
    assert_eq!(
        Output::of(scratch.command("java").args(["-cp", "classes", "Runner"]).args(classes)).success(),
        expected
    );
}
