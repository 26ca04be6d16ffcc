use std::fmt::Write;

use crate::ir::Origin;
use crate::java::{Options, SourceFile, compile};

#[test]
fn errors_are_explained() {
    let mut report = String::new();
    for members in [
        "int f(int a) { if (a > 0) return 1; else if (a <= 0) return 2; }",
        "int f(int a) { return a; a++; }",
        "void f(int a) { while (true) a++; a--; }",
        "void f(int a) { while (false) a++; }",
        "int f(int a) { return switch (a) { case 1 -> { a++; } default -> 2; }; }",
        "int f(int a) { int b; if (a > 0) b = 1; return b; }",
        "void f(final int a) { a++; }",
        "void f(int a) { final int b; if (a > 0) b = 1; b = 2; }",
        "void f(int a) { final int b; while (a > 0) b = 1; }",
        "final int n;",
        "final int n; A(int a) { if (a > 0) return; n = a; }",
        "final int n = 1; void f() { n = 2; }",
        "Runnable f(int a) { a++; return () -> f(a); }",
        "Runnable f(int a) { return () -> a++; }",
        "void f() { throw new Exception(); }",
        "Runnable f() throws Exception { return () -> f(); }",
        "void f() { try { f(); } catch (java.io.IOException e) {} }",
        "void f() { try { f(); } catch (Exception e) {} catch (ArithmeticException e) {} }",
    ] {
        let files = [SourceFile { name: "A.java".into(), text: format!("class A {{\n{members}\n}}") }];
        let rejection = compile(&files, &Options::new(Origin::Submission)).err().expect(members);
        writeln!(report, "{}", rejection.diagnostic().render(&files)).unwrap();
    }
    insta::assert_snapshot!(report);
}
