use std::fmt::Write;

use crate::ir::Origin;
use crate::java::{Options, SourceFile, compile};

/// The IR of some members of a class, without its default constructor.
fn lowered(members: &str) -> String {
    let files = [SourceFile { name: "A.java".into(), text: format!("class A {{ {members} }}") }];
    let unit = compile(&files, &Options::new(Origin::Submission)).unwrap();
    let mut bodies: Vec<_> = unit.bodies().filter(|(_, method, _)| &*method.selector != "<init>()").collect();
    bodies.sort_by_key(|(class, method, _)| (&class.name, &method.selector));
    let mut text = String::new();
    for (class, method, body) in bodies {
        write!(text, "{}.{}\n{body}", class.name, method.selector).unwrap();
    }
    text.replace(Origin::Submission.prefix(), "")
}

#[test]
fn a_loop_has_no_needless_move_or_jump() {
    insta::assert_snapshot!(lowered(
        "static int f(int[] xs, int limit) {
            int sum = 0;
            for (int i = 0; i < xs.length; i++) {
                if (xs[i] > limit) break;
                if (xs[i] % 2 == 0) continue;
                sum += xs[i];
            }
            return sum;
        }"
    ));
}

#[test]
fn each_operand_of_a_short_circuit_is_one_decision() {
    insta::assert_snapshot!(lowered(
        "static boolean f(boolean a, boolean b, boolean c) { return !(a && !b) || (c & a); }"
    ));
}

#[test]
fn a_variable_is_copied_only_if_a_later_operand_assigns() {
    insta::assert_snapshot!(lowered(
        "static void f(int a, int b, byte[] c) { b = a + b; b = a + (a = b); c[a++] += b; }"
    ));
}

#[test]
fn finally_is_repeated_for_each_way_out() {
    insta::assert_snapshot!(lowered(
        "static int f(int a) { try { if (a > 0) return 1 / a; } finally { a++; } return a; }"
    ));
}

#[test]
fn a_lambda_is_an_object_that_holds_what_it_uses() {
    insta::assert_snapshot!(lowered(
        "int n; java.util.function.Function<String, String> f(int a) { return s -> s + a + n; }"
    ));
}
