use std::fmt::Write;

use super::ast::*;
use super::walk::{self, Node};
use super::*;
use crate::java::diagnostic::SourceFile;

/// The expression with brackets round each operation.
fn grouped(text: &str) -> String {
    fn write(node: Node, text: &str) -> String {
        let Node::Expr(expr) = node else { return String::new() };
        let (mut out, mut end) = (String::new(), expr.span.start as usize);
        for child in node.children() {
            let Node::Expr(inner) = child else { continue };
            out = out + &text[end..inner.span.start as usize] + &write(child, text);
            end = inner.span.end as usize;
        }
        out += &text[end..expr.span.end as usize];
        if node.children().is_empty() || matches!(expr.kind, ExprKind::Parenthesised(_)) {
            out
        } else {
            format!("[{out}]")
        }
    }
    write(Node::Expr(&parse_expression(text, 0).unwrap()), text)
}

#[test]
fn operators_group_as_in_java() {
    for (text, expected) in [
        ("(a) - b * c", "[(a) - [b * c]]"),
        ("(a.b) + c", "[([a.b]) + c]"),
        ("(int) -b * c", "[[(int) [-b]] * c]"),
        ("-a++", "[-[a++]]"),
        ("(long) ~a-- + 1", "[[(long) [~[a--]]] + 1]"),
        ("(a)++ + b", "[[(a)++] + b]"),
        ("(a) += 1", "[(a) += 1]"),
        ("f(a < b, c > d)", "[f([a < b], [c > d])]"),
        ("a < b == c >> d > e", "[[a < b] == [[c >> d] > e]]"),
        ("a = b ? c : d ? e : f", "[a = [b ? c : [d ? e : f]]]"),
        ("!a instanceof B && c", "[[[!a] instanceof B] && c]"),
        ("(F) x -> x + 1", "[(F) [x -> [x + 1]]]"),
        ("a ? x -> 1 : y -> y + 2", "[a ? [x -> 1] : [y -> [y + 2]]]"),
        ("(A) b.c(d)[e]", "[(A) [[b.c(d)][e]]]"),
        ("record + sealed - yield * when", "[[record + sealed] - [yield * when]]"),
    ] {
        assert_eq!(grouped(text), expected);
    }
}

#[test]
fn literals_have_their_values() {
    let text = |text: &str| Literal::String(text.encode_utf16().collect());
    for (source, expected) in [
        ("0xFFFF_FFFF", Literal::Int(-1)),
        ("0__17", Literal::Int(15)),
        ("0b11L", Literal::Long(3)),
        ("09.5", Literal::Double(9.5)),
        ("1e1f", Literal::Float(10.0)),
        ("0x1.8p1", Literal::Double(3.0)),
        ("0x1p-1074", Literal::Double(5e-324)),
        ("0x1.000001p0f", Literal::Float(1.0)),
        ("0x1.0000011p0f", Literal::Float(1.0 + f32::EPSILON)),
        (r"'\uD800'", Literal::Char(0xd800)),
        (r"'\u005c''", Literal::Char(39)),
        (r#""\\u0041\477\s""#, text("\\u0041'7 ")),
        ("\"\"\"\r\n   a \\\r\n    b  \r\n\r\n  \"\"\"", text(" a   b\n\n")),
    ] {
        let ExprKind::Literal(literal) = parse_expression(source, 0).unwrap().kind else { panic!("{source}") };
        assert_eq!(literal, expected, "{source}");
    }
}

const TOUR: &str = r#"package a.b; import java.util.*;; import static java.lang.Math.max;
sealed interface S permits R, N { int K = 1; default <T extends A & B> void f(T... xs) throws E {} }
record R<T>(int a, T... b) implements S { R { check(a); } static int c; }
non-sealed class N extends O<List<int[]>> implements S {
    enum E { A(1) { void f() { g(); } }, B; E(int... i) { h(); } }
    @interface Note { int[] value() default {1}; }
    Runnable r = new Runnable() { public void run() { r = N.super::toString; } };
    N() { <T>this(1); } N(int a) { o.super(); } static { a(); } { b(); }
    @Note(1) int f(int a[])[] { x: for (var b : a) try (this; var c = d()) { continue x; } catch (A | B e) {} finally {}
        switch (a) { case A, B -> c++; default -> {} }; Map<A, List<B>> m = new HashMap<>(); f = int[]::new;
        return switch (a) { case 1: default: yield (int) N.this.a.new B().c[int.class.d]; }; }
}"#;

#[test]
fn an_outline_is_the_same_tree() {
    let spans = |unit: Unit| {
        let mut spans = Vec::new();
        walk::unit(&unit, &mut |node| match node {
            Node::Expr(Expr { span, .. }) | Node::Stmt(Stmt { span, .. }) => spans.push(*span),
            _ => {}
        });
        spans
    };
    let whole = spans(parse(TOUR, 0).unwrap());
    assert!(whole.len() > 50);
    assert_eq!(spans(parse_outline(TOUR, 0).unwrap()), whole);
}

#[test]
fn bare_methods_get_a_class() {
    let unit = parse("import java.util.*;\rint n;\rclass Main {}\rvoid main() {}", 0).unwrap();
    let [class] = &unit.classes[..] else { panic!() };
    assert!(class.is_implicit && &*class.name.name != "Main");
    assert!(matches!(&class.members[2], Member::Method(main) if main.span.line == 4));
}

#[test]
fn a_method_beside_the_programs_class_is_an_error() {
    assert!(matches!(parse("public class A {} static int f() { return 1; }", 0), Err(Rejection::Error(_))));
    assert!(parse("\u{feff}class Node {} static int f() { return 1; }", 0).is_ok());
    assert!(parse("public class A {} void main() {}", 0).is_ok());
}

#[test]
fn long_ambiguous_text_is_refused() {
    for (part, end) in [("a<", "a"), ("(a)", "a"), ("a<b,", "a"), ("a.", "a"), ("a[0]", ""), ("x->", "x"), ("a?b:", "")]
    {
        assert!(parse(&format!("void f() {{ {}{end}; }}", part.repeat(5_000)), 0).is_err());
    }
}

#[test]
fn deep_nesting_is_unsupported() {
    let brackets = "(".repeat(200_000) + "1" + &")".repeat(200_000);
    for text in
        [brackets, "1+".repeat(100_000) + "1", "- ".repeat(50_000) + "1", format!("new int{}{{}}", "[]".repeat(50_000))]
    {
        assert!(matches!(parse_expression(&text, 0), Err(Rejection::Unsupported(_))));
    }
}

#[test]
fn errors_are_explained() {
    let bodies = [
        "int x = 1\n        return x;",
        "if (a > 1 {\n        }",
        "if a > 1 {\n        }",
        "f(a, b;",
        "f(a));",
        "a = a + ;",
        "a = 2 a;",
        "int = 3;",
        "if (a > 1); { a++; } else { a--; }",
        "if (a > 1) a++; a++; else a = 2;",
        "if (a > 1) { } else (a < 1) { }",
        "if (a > 1) {\n            a++;",
        "if (a > 1)\n            a++;\n        }\n        return a;",
        "if (a => 1) a++;",
        "if (a > 1 and a < 5) a++;",
        "if (a > 1 && a = 2) a++;",
        "if (a > 1) int b = 2;",
        "for (int i = 0, i < a, i++) {}",
        "int class = 1;",
        "int[5] b;",
        "b = {1, 2};",
        "a + 1;",
        "static int b = 1;",
        "int g(int b) { return b; }",
        "switch (a) { case 1 -> a++; case 2: a--; }",
        "switch (a) { case 1 a++; }",
        "try { a++; } a--;",
        "long b = 3000000000;",
        "String s = 'ab';",
        "String s = \"\\d\";",
        "String s = “a”;",
        "String s = \"a;",
        "// C:\\users",
        "retrun 4;",
        "Return 1;",
        "Return -1;",
        "while (a > 0) Break;",
        "if (a > 1) {\n        } Else {\n        }",
        "if (a > 1) {\n        } Else If (a < 0) {\n        }",
        "If (a > 1) {\n        }",
        "If (a > 1) return 1;",
        "For (int i = 0; i < a; i++) {}",
        "do { a--; } While (a > 0);",
        "whlie (a > 0) { a--; }",
        "switch (a) { Case 1: a++; }",
        "try { a++; } Catch (Exception e) {}",
        "Object o = New Object();",
        "}\n    Public static void g() {",
        "int cass = 1\n        cass++;",
        "if (a == 1) && (a == 2) {}",
        "while (a % 2) == 0 {}",
        "if (a > 0) {} else if (a + 1) - 2 > 0 {}",
        "if !(a > 1) {}",
        "if (a > 1 && < 5) a++;",
        "if (a <> 1) a++;",
        "if (not a) a++;",
        "for (int b in bs) {}",
        "a = a ** 2;",
        "if (a === 2) a++;",
        "a++;\n        }\n        a--;\n        }",
    ];
    let mut report = String::new();
    for body in bodies {
        let text = format!("class A {{\n    int f(int a) {{\n        {body}\n    }}\n}}\n");
        let rejection = parse(&text, 0).expect_err(body);
        let verdict = if matches!(rejection, Rejection::Error(_)) { "error" } else { "unsupported" };
        let rendered = rejection.diagnostic().render(&[SourceFile { name: "A.java".into(), text }]);
        writeln!(report, "{verdict}: {rendered}").unwrap();
    }
    insta::assert_snapshot!(report);
}
