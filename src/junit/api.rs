//! Our model of JUnit's annotations and assertions, written out from tables since most are overloads of a few.

use std::sync::{Arc, LazyLock};

use crate::ir::{Origin, Primitive};
use crate::java::{self, Options, Rejection, SourceFile, Unit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Four,
    Five,
}

/// The simple name of what ends a test whose assumption does not hold.
pub const SKIPPED: &str = "Skipped";
pub const CHECKS: &str = "org.junit.model.Checks";

const RUN: &str = "Throwable thrown = null; try { code.RUN(); } catch (Throwable caught) { thrown = caught; }";

const DECLARATIONS_OF_FOUR: [(&str, &str); 7] = [
    (
        "org.junit",
        "@interface Test { Class<? extends Throwable> expected() default Throwable.class; long timeout() default 0; }",
    ),
    ("org.junit", "@interface Before {}"),
    ("org.junit", "@interface After {}"),
    ("org.junit", "@interface BeforeClass {}"),
    ("org.junit", "@interface AfterClass {}"),
    ("org.junit", r#"@interface Ignore { String value() default ""; }"#),
    ("org.junit.function", "interface ThrowingRunnable { void run() throws Throwable; }"),
];

const API: &str = "org.junit.jupiter.api";

const DECLARATIONS_OF_FIVE: [(&str, &str); 19] = [
    (API, "@interface Test {}"),
    (API, "@interface BeforeEach {}"),
    (API, "@interface AfterEach {}"),
    (API, "@interface BeforeAll {}"),
    (API, "@interface AfterAll {}"),
    (API, "@interface Nested {}"),
    (API, r#"@interface Disabled { String value() default ""; }"#),
    (API, "@interface DisplayName { String value(); }"),
    (API, "@interface Tag { String value(); }"),
    (API, r#"@interface RepeatedTest { int value(); String name() default ""; }"#),
    (
        API,
        "@interface Timeout { enum ThreadMode { INFERRED, SAME_THREAD, SEPARATE_THREAD } long value();
            java.util.concurrent.TimeUnit unit() default java.util.concurrent.TimeUnit.SECONDS;
            ThreadMode threadMode() default ThreadMode.INFERRED; }",
    ),
    ("org.junit.jupiter.api.function", "interface Executable { void execute() throws Throwable; }"),
    ("org.junit.jupiter.api.function", "interface ThrowingSupplier<T> { T get() throws Throwable; }"),
    ("org.junit.jupiter.params", r#"@interface ParameterizedTest { String name() default ""; }"#),
    ("org.junit.jupiter.params.provider", "@interface CsvSource { String[] value(); }"),
    (
        "org.junit.jupiter.params.provider",
        "@interface ValueSource { int[] ints() default {}; long[] longs() default {}; double[] doubles() default {};
            char[] chars() default {}; boolean[] booleans() default {}; String[] strings() default {}; }",
    ),
    (API, "@interface Order { int value(); }"),
    (
        API,
        "interface MethodOrderer { class OrderAnnotation implements MethodOrderer {} class MethodName implements MethodOrderer {} }",
    ),
    (API, "@interface TestMethodOrder { Class<? extends MethodOrderer> value(); }"),
];

/// The compiled model of a version.
pub fn model(version: Version) -> Result<Arc<Unit>, Rejection> {
    type Model = LazyLock<Result<Arc<Unit>, Rejection>>;
    static FOUR: Model = LazyLock::new(|| compile(Version::Four));
    static FIVE: Model = LazyLock::new(|| compile(Version::Five));
    Result::clone(if version == Version::Four { &FOUR } else { &FIVE })
}

fn compile(version: Version) -> Result<Arc<Unit>, Rejection> {
    let (declarations, package, [asserting, assuming]) = match version {
        Version::Four => (&DECLARATIONS_OF_FOUR[..], "org.junit", ["Assert", "Assume"]),
        Version::Five => (&DECLARATIONS_OF_FIVE[..], API, ["Assertions", "Assumptions"]),
    };
    let class = |name: &str, methods: Vec<Method>| {
        format!("class {name} {{\n{}}}", methods.iter().map(|method| method.overloads(version)).collect::<String>())
    };
    let classes = [class(asserting, assertions(version)), class(assuming, assumptions())];
    let all = declarations.iter().copied().chain(classes.iter().map(|class| (package, class.as_str())));
    let texts =
        all.map(|(package, text)| format!("package {package}; import {CHECKS}; import java.util.*; public {text}"));
    let files =
        texts.chain([include_str!("Checks.java").to_owned()]).map(|text| SourceFile { name: "JUnit".into(), text });
    java::compile(&files.collect::<Vec<_>>(), &Options::new(Origin::Support)).map(Arc::new)
}

/// A static method, whose body may use `message`.
struct Method {
    /// Such as `void assertTrue`.
    head: String,
    parameters: String,
    body: String,
}

fn method(head: &str, parameters: &str, body: &str) -> Method {
    Method { head: head.into(), parameters: parameters.into(), body: body.into() }
}

impl Method {
    /// With no message, and with each kind that the version takes: first in JUnit 4, and last in JUnit 5.
    fn overloads(&self, version: Version) -> String {
        let Method { head, parameters, body } = self;
        let kinds =
            if version == Version::Four { &["String"][..] } else { &["String", "java.util.function.Supplier<String>"] };
        let with_message = |kind: &&str| match (version, parameters.is_empty()) {
            (_, true) => format!("{kind} message"),
            (Version::Four, _) => format!("{kind} message, {parameters}"),
            (Version::Five, _) => format!("{parameters}, {kind} message"),
        };
        let takes_message = body.contains("message");
        let with_messages = kinds
            .iter()
            .filter(|_| takes_message)
            .map(|kind| format!("public static {head}({}) {{ {body} }}\n", with_message(kind)));
        with_messages
            .chain([format!("public static {head}({parameters}) {{ Object message = null; {body} }}\n")])
            .collect()
    }
}

fn assumptions() -> Vec<Method> {
    let body = |test: &str| format!("if ({test}) throw new Checks.{SKIPPED}(); Object unused = message;");
    vec![
        method("void assumeTrue", "boolean holds", &body("!holds")),
        method("void assumeFalse", "boolean holds", &body("holds")),
    ]
}

fn assertions(version: Version) -> Vec<Method> {
    let mut methods = vec![
        method("void assertTrue", "boolean actual", "Checks.agree(actual, true, actual, message);"),
        method("void assertFalse", "boolean actual", "Checks.agree(!actual, false, actual, message);"),
        method("void assertNull", "Object actual", "Checks.agree(actual == null, null, actual, message);"),
        method("void assertNotNull", "Object actual", "Checks.differ(actual == null, null, message);"),
        method(
            "void assertSame",
            "Object expected, Object actual",
            r#"Checks.that(expected == actual, message, "expected the very same object");"#,
        ),
        method(
            "void assertNotSame",
            "Object expected, Object actual",
            r#"Checks.that(expected != actual, message, "expected another object");"#,
        ),
    ];
    let mut equality = |parameters: String, agree: &str| {
        methods.push(method(
            "void assertEquals",
            &parameters,
            &format!("Checks.agree({agree}, expected, actual, message);"),
        ));
        methods.push(method("void assertNotEquals", &parameters, &format!("Checks.differ({agree}, actual, message);")));
    };
    let boxed = |primitive: Primitive| primitive.box_class().to_owned();
    let pairs: Vec<[String; 2]> = match version {
        Version::Four => vec![["long".into(), "long".into()]],
        Version::Five => {
            let numbers = Primitive::ALL.into_iter().filter(|&primitive| primitive != Primitive::Boolean);
            let forms = numbers.map(|primitive| [primitive.keyword().to_owned(), boxed(primitive)]);
            forms
                .flat_map(|forms| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(a, b)| [forms[a].clone(), forms[b].clone()]))
                .collect()
        }
    };
    for [expected, actual] in pairs.into_iter().chain([["Object".into(), "Object".into()]]) {
        equality(format!("{expected} expected, {actual} actual"), "Objects.equals(expected, actual)");
    }
    for ty in ["float", "double"] {
        equality(format!("{ty} expected, {ty} actual, {ty} delta"), "Checks.near(expected, actual, delta)");
    }
    let arrays = |parameters: String, agree: &str| {
        method("void assertArrayEquals", &parameters, &format!("Checks.agree({agree}, expected, actual, message);"))
    };
    let items = Primitive::ALL.into_iter().map(Primitive::keyword).chain(["Object"]);
    methods.extend(
        items.map(|ty| arrays(format!("{ty}[] expected, {ty}[] actual"), "Objects.deepEquals(expected, actual)")),
    );
    methods.extend(["float", "double"].map(|ty| {
        arrays(format!("{ty}[] expected, {ty}[] actual, {ty} delta"), "Checks.near(expected, actual, delta)")
    }));
    methods.extend(if version == Version::Four { only_of_four() } else { only_of_five() });
    methods
}

fn only_of_four() -> Vec<Method> {
    let throws = RUN.replace("RUN", "run") + "return Checks.thrown(expected, thrown, message);";
    vec![
        method("void fail", "", r#"throw Checks.failure(message, message == null ? "fail() was called" : "");"#),
        method(
            "void assertEquals",
            "double expected, double actual",
            r#"throw Checks.failure(message, "JUnit 4 needs a delta to compare doubles");"#,
        ),
        method(
            "<T extends Throwable> T assertThrows",
            "Class<T> expected, org.junit.function.ThrowingRunnable code",
            &throws,
        ),
    ]
}

fn only_of_five() -> Vec<Method> {
    const CODE: &str = "org.junit.jupiter.api.function.Executable";
    const SUPPLIER: &str = "org.junit.jupiter.api.function.ThrowingSupplier<T>";
    let run = RUN.replace("RUN", "execute");
    let throws =
        |also: &str| format!("{run} T exception = Checks.thrown(expected, thrown, message); {also} return exception;");
    let exactly = r#"Checks.that(exception.getClass() == expected, message, "expected no subclass of " + expected.getSimpleName());"#;
    let unexpected = r#"catch (Throwable thrown) { throw Checks.failure(message, "did not expect " + thrown.getClass().getSimpleName()); }"#;
    let all = format!(
        "for ({CODE} code : codes) try {{ code.execute(); }} catch (Error error) {{ throw error; }} catch (Throwable thrown) {{ throw new AssertionError(thrown.getClass().getSimpleName()); }}"
    );
    vec![
        method("<V> V fail", "", r#"throw Checks.failure(message, message == null ? "fail() was called" : "");"#),
        method("<T extends Throwable> T assertThrows", &format!("Class<T> expected, {CODE} code"), &throws("")),
        method(
            "<T extends Throwable> T assertThrowsExactly",
            &format!("Class<T> expected, {CODE} code"),
            &throws(exactly),
        ),
        method("void assertDoesNotThrow", &format!("{CODE} code"), &format!("try {{ code.execute(); }} {unexpected}")),
        method(
            "<T> T assertDoesNotThrow",
            &format!("{SUPPLIER} code"),
            &format!("try {{ return code.get(); }} {unexpected}"),
        ),
        method("void assertAll", &format!("{CODE}... codes"), &all),
        method("void assertAll", &format!("String heading, {CODE}... codes"), &all),
        method(
            "<T> T assertInstanceOf",
            "Class<T> expected, Object actual",
            r#"Checks.that(expected.isInstance(actual), message, "expected a " + expected.getSimpleName()); return (T) actual;"#,
        ),
        method(
            "void assertIterableEquals",
            "Iterable<?> expected, Iterable<?> actual",
            "Checks.agree(Objects.equals(Checks.listed(expected), Checks.listed(actual)), expected, actual, message);",
        ),
    ]
}
