//! Units that see each other, the limits of the checker, and the words of its errors.

use super::*;
use crate::ir::{ClassSource, Origin};

fn files(texts: &[&str]) -> Vec<SourceFile> {
    texts.iter().map(|text| SourceFile { name: "A.java".into(), text: text.to_string() }).collect()
}

fn unit(text: &str, options: &Options) -> Unit {
    compile(&files(&[text]), options).unwrap_or_else(|rejection| panic!("{rejection:?}"))
}

fn rejection(texts: &[&str]) -> Option<Rejection> {
    compile(&files(texts), &Options::new(Origin::Submission)).err()
}

fn is_error(texts: &[&str]) -> bool {
    matches!(rejection(texts), Some(Rejection::Error(_)))
}

fn is_unsupported(text: &str) -> bool {
    matches!(rejection(&[text]), Some(Rejection::Unsupported(_)))
}

#[test]
fn signatures_include_what_is_inherited() {
    let text = "import java.util.*; class B<T> { B() {} T[] f(List<? extends T> xs) { return null; } void g() {} private void h() {} }
        public class A extends B<String> { A(int x) {} public void g() {} static class C { static int k(int y) { return y; } } }";
    let unit = unit(text, &Options::new(Origin::Reference));
    assert_eq!(unit.top_level_classes(), ["reference:A".into(), "reference:B".into()]);
    let show = |it: &Signature| {
        let parameters = types::list(it.parameters.iter().map(|it| format!("{} {}", it.ty, it.name)), ", ");
        let returns = it.returns.as_ref().map_or("void".into(), DeclaredType::to_string);
        format!("{} {returns} {}({parameters}) {} {}", it.class, it.name, it.is_inherited, it.can_instantiate)
    };
    let shown: Vec<String> = unit.signatures().iter().filter(|it| &*it.class != "reference:B").map(show).collect();
    let expected = [
        "reference:A void g() false false",
        "reference:A String[] f(List<String> xs) true false",
        "reference:A$C int k(int y) false true",
    ];
    assert_eq!(shown, expected);
}

#[test]
fn support_classes_are_seen_from_any_package_unless_redeclared() {
    let support = unit("class Node { static final int N = 2; int value; }", &Options::new(Origin::Support));
    let options = Options { visible: vec![&support], ..Options::new(Origin::Submission) };
    let user = unit("package p; class A { int f(Node n) { switch (n.value) { case Node.N: } return 0; } }", &options);
    assert_eq!(&*user.signatures()[0].selector, "f(support:Node)");
    let own = unit("class A { void f(Node n) {} } class Node {}", &options);
    assert_eq!(&*own.signatures()[0].selector, "f(submission:Node)");
    assert!(own.class("submission:Node").is_some() && own.class("support:Node").is_none());
}

#[test]
fn an_alias_opens_a_class_of_another_unit() {
    let submission =
        unit("package p; class Mine { private static int f() { return 1; } }", &Options::new(Origin::Submission));
    let aliases = vec![("Submission", &submission, "submission:p.Mine".into())];
    let options = Options { aliases, ..Options::new(Origin::Harness) };
    let harness = unit("class H { int x = Submission.f(); Submission s = new Submission(); }", &options);
    assert!(harness.bodies().any(|(_, _, body)| format!("{:?}", body.code).contains("submission:p.Mine")));
    assert!(compile(&files(&["class H { Mine m; }"]), &options).is_err());
}

#[test]
fn packages_keep_their_rules_within_a_unit() {
    let other = "package q; public class B { int hidden; protected int kept; public static int open; }";
    assert_eq!(
        rejection(&["import q.*; import static q.B.open; class A extends B { int x = kept + open; }", other]),
        None
    );
    assert!(is_error(&["class A { B b; }", other]));
    assert!(is_error(&["class A { int x = new q.B().hidden; }", other]));
    assert!(is_error(&["class A extends q.B { int x = new q.B().kept; }", other]));
}

#[test]
fn imports_are_judged_by_the_whole_jdk() {
    assert_eq!(
        rejection(&["import javax.swing.*; import java.awt.Point; import static java.awt.Color.RED; class A {}"]),
        None
    );
    assert!(is_unsupported("import javax.swing.*; class A { JFrame frame; }"));
    assert_eq!(rejection(&["class A { final int n; A() { n = new java.awt.Point().x; } }"]), None);
    for import in ["java.utils.*", "java.util.Scaner", "java.util", "howwrong.Host", "static java.lang.Math.foo"] {
        assert!(is_error(&[&format!("import {import}; class A {{}}")]), "{import}");
    }
}

#[test]
fn a_compact_file_sees_java_base() {
    assert_eq!(rejection(&["void main() { List<BigInteger> xs = new ArrayList<>(); IO.println(xs); }"]), None);
}

#[test]
fn types_that_grow_without_end_are_unsupported() {
    let doublings: String = (0..60).map(|i| format!("var v{} = java.util.Map.of(v{i}, v{i});", i + 1)).collect();
    let chain: String = (0..300).map(|i| format!("class C{} extends C{i} {{}}", i + 1)).collect();
    let expansive =
        "interface N<Z> {} class C<X> implements N<N<? super C<C<X>>>> { N<? super C<Byte>> n = new C<Byte>(); }";
    let texts =
        [format!("class A {{ void f(int v0) {{ {doublings} }} }}"), format!("class C0 {{}} {chain}"), expansive.into()];
    let check = move || texts.iter().for_each(|text| assert!(is_unsupported(text), "{text}"));
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn nested_lambdas_are_checked_once_each() {
    let nest = (0..40).fold("1".to_string(), |body, i| format!("Optional.of(1).map(x{i} -> {body}).get()"));
    let check = move || assert_eq!(rejection(&[&format!("int f() {{ return {nest}; }}")]), None);
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}

const SLIPS: &str = r#"return totl;
retrun total;
Return (total);
This.g(1);
return s.length;
return xs.length();
return list.length;
return s.lenght();
return s[0];
return list[0];
return total.length();
Scanner in;
string t;
bool b;
system.out.println(1);
System.out.printLn(1);
println(1);
return abs(total);
return math.abs(1);
return Arrays.stream(xs).sum();
return g(1);
return Math.pow(total, 2);
return Math.max(1);
return s.charAt("a");
return s.substring(1, 2, 3).length();
return s;
return xs;
return total > 0;
char c = "a";
String t = total;
float x = 1.5;
if (total = 1) return 1;
if (0 < total < 9) return 1;
if (total == 1 || 2) return 1;
if (s.charAt(0) == "a") return 1;
if (s < "b") return 1;
if (total == null) return 1;
for (char c : s) total++;
for (String t : xs) total++;
int total = 2;
for (int i = 0; i < 9; i++) { } return i;
java.util.Collections.sort(java.util.List.of(new A()));
java.util.Collections.max(xs);
java.util.List<int> ns;
list = new java.util.List<>();
list.add(1);
list = java.util.List.of(1);
list.stream().map(x -> x.length()).forEach(x -> x.length());
list.sort((a, b) -> a.length() > b.length());
list.forEach((a, b) -> { });
return System.out.println();
return;
s.charAt(0) = 'a';
switch (1.5) { }
break;
new A(1);
class B implements Runnable { }
class B implements Runnable { void run() { } }
class B { @Override public boolean equals(B other) { return true; } }
class B { B(int x) { } } class C extends B { }"#;

#[test]
fn errors_are_in_a_beginners_words() {
    let explain = |slip: &str| {
        let header = "class A { int g(int x) { return x; } static int f(int total, int[] xs, String s, java.util.List<String> list)";
        let files = files(&[&format!("{header} {{\n{slip}\n}} }}")]);
        match compile(&files, &Options::new(Origin::Submission)) {
            Err(Rejection::Error(error)) => error.render(&files),
            _ => panic!("no error in {slip}"),
        }
    };
    insta::assert_snapshot!(types::list(SLIPS.lines().map(explain), "\n"));
}
