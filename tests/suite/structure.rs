//! Rules about what a solution declares.

use crate::support::{ODD_KEYS, Scratch, entry};

const ZOO: &str = "public class Odd {
    static boolean isOdd(int n) { return new Dog(n, \"rex\").weight() % 2 != 0; }
}
interface Packable { int weight(); }
abstract class Animal implements Packable {
    static final int LEGS = 4;
    private final int size;
    Animal(int size) { this.size = size; }
    public int weight() { return size; }
}
class Dog extends Animal {
    private java.util.List<String> names;
    Dog(int size, String... names) { super(size); }
    public String toString() { return \"dog\"; }
    public boolean equals(Object other) { return false; }
}
class Unused { public static int count; }";

fn grade(rules: &str, source: &str) -> serde_json::Value {
    let scratch = Scratch::with_odd();
    scratch.write("odd/exercise.toml", format!("{rules}\n{ODD_KEYS}")).write("class/zoo.java", source);
    entry(&scratch.json(&["grade", "odd", "class"]), "zoo").clone()
}

#[test]
fn a_solution_that_has_the_structure_keeps_its_mark() {
    let rules = r#"require = [
        "private fields", "Dog extends Animal", "Dog implements Packable", "abstract class Animal", "interface Packable",
        "override Dog.toString", "override Dog.equals(Object other)", "override Animal.weight()",
        "constructor Dog(int, String...)", "static method boolean isOdd(int)", "method Reference.isOdd",
        "private field List<String> Dog.names"]
    forbid = [
        "static-fields", "Animal extends Dog", "* extends ArrayList", "override Odd.*", "constructor Dog(int)",
        "public constructor Dog", "final class Dog", "enum *", "method Dog.weight", "method long weight"]"#;
    let result = grade(rules, ZOO);
    assert_eq!(result["score"], 1.0, "{result:#}");
}

#[test]
fn a_broken_rule_is_named_with_its_line() {
    let rules = r#"require = ["private-fields", "override Dog.equals", "Dog implements Comparable<Dog>", "public constructor Dog(int)"]
    forbid = ["static-fields", "* extends Animal"]"#;
    let source = ZOO.replace("private java", "static java").replace("Object other", "Dog other");
    let result = grade(rules, &source);
    assert_eq!(result["score"], 0.0);
    for words in [
        "a field that is not `private`, which your code uses on line 12",
        "asks for an overriding method `equals` in `Dog`",
        "asks for `Dog implements Comparable`",
        "asks for a public constructor `(int)` in `Dog`",
        "a `static` field that is not `final`",
        "a class that extends `Animal`, which your code uses on line 11",
    ] {
        assert!(result.to_string().contains(words), "{words}: {result:#}");
    }
}

#[test]
fn a_rule_that_cannot_be_read_is_refused() {
    for rule in ["Dog extends", "method", "field Dog.name()", "method Box.add(int", "Dog extends A, B"] {
        let scratch = Scratch::with_odd();
        scratch.write("odd/exercise.toml", format!("require = [{rule:?}]\n{ODD_KEYS}"));
        assert!(scratch.run(&["check", "odd"]).refusal().contains("unknown rule"), "{rule}");
    }
}
