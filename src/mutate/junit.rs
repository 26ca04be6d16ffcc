//! Runs of the reference, written as a JUnit 5 test.

use crate::exercise::{Input, OutputMode, OutputRule, Step, Task, TaskKind, Value};
use crate::grade::{Ending, Outcome, Replay, outcomes_of_steps};
use crate::inspect::literal;
use crate::ir::{Primitive, Type, simple_name};
use crate::java::DeclaredType;

/// Starts a test's last line, which shows whether the rest is still as we wrote it.
const SEAL: &str = "// howwrong checksum: ";

const IMPORTS: &str = "\
import static org.junit.jupiter.api.Assertions.*;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.junit.jupiter.api.*;
";

const CAPTURE: &str = r#"    private final PrintStream console = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @BeforeEach
    void captureOutput() {
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    }

    @AfterEach
    void restoreOutput() {
        System.setOut(console);
    }
"#;

const NUMBERS: &str = r#"    private static double[] numbers(String text) {
        return java.util.regex.Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?").matcher(text).results()
            .mapToDouble(match -> Double.parseDouble(match.group())).toArray();
    }
"#;

/// The source of a test class named `class`, with the runs of each task.
pub fn test_class(class: &str, parts: &[(&Task, &[Replay])]) -> String {
    let mut members = Vec::new();
    if parts.iter().any(|(task, _)| task.compare.output.is_some()) {
        members.push(CAPTURE.to_owned());
    }
    for (part, (task, runs)) in parts.iter().enumerate() {
        let writer = Writer { task, suffix: if part == 0 { String::new() } else { (part + 1).to_string() } };
        members.extend(runs.iter().enumerate().map(|(position, run)| writer.test(position + 1, run)));
        members.extend(task.compare.output.map(|rule| writer.output_assertion(rule)));
    }
    if members.iter().any(|member| member.contains("= numbers(")) {
        members.push(NUMBERS.to_owned());
    }
    let needs = match parts.first().map(|(task, _)| &task.kind) {
        Some(TaskKind::Harness) => {
            "\n * It needs Harness.java, Reference.java, the solution as a class `Submission`, and `java -ea`."
        }
        Some(TaskKind::Scenario) => "\n * It needs Scenario.java.",
        _ => "",
    };
    sealed(&format!(
        "{IMPORTS}\n/**\n * Written by `howwrong mutate`: these few inputs tell the reference from its mutants.{needs}\n */\n\
         @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)\nclass {class} {{\n{}}}\n",
        members.join("\n")
    ))
}

/// Whether `text` is a test of ours that nobody has edited, and so is fit to overwrite.
pub fn is_untouched(text: &str) -> bool {
    text.rsplit_once(SEAL).is_some_and(|(test, _)| sealed(test) == text)
}

fn sealed(test: &str) -> String {
    format!("{test}{SEAL}{}\n", &blake3::hash(test.as_bytes()).to_hex()[..16])
}

fn assert_throws(class: &str, call: &str) -> String {
    let thrown = format!("assertThrows(Throwable.class, () -> {call}).getClass().getSimpleName()");
    format!("assertEquals(\"{}\", {thrown});", simple_name(class))
}

struct Writer<'a> {
    task: &'a Task,
    /// Keeps apart the helpers of an exercise's several methods.
    suffix: String,
}

impl Writer<'_> {
    fn test(&self, number: usize, run: &Replay) -> String {
        if let Some(calls) = self.task.calls() {
            return self.test_of_calls(number, &calls.steps(&run.input), &run.expected);
        }
        let entry = &self.task.reference.entry;
        let class = entry.class.rsplit(':').next().unwrap_or_default().replace('$', ".");
        let receiver = if entry.is_static { class } else { format!("new {class}()") };
        let (mut lines, arguments) = self.arguments(&run.input);
        lines.extend(self.assertions(&format!("{receiver}.{}({arguments})", entry.name), &run.expected));
        let body: String = lines.iter().map(|line| format!("        {line}\n")).collect();
        format!("    @Test\n    void {}{number}() throws Exception {{\n{body}    }}\n", entry.name)
    }

    fn test_of_calls(&self, number: usize, steps: &[Step], run: &Outcome) -> String {
        let check = |(step, outcome): (&Step, Outcome)| match (&outcome.ending, &step.returns) {
            (Ending::Threw { class, .. }, _) => assert_throws(class, &step.expression),
            // An object of the solution's own class is compared by what its observers say.
            (Ending::Returned(Some(value)), Some(ty)) if !ty.erased.to_string().contains("reference:") => {
                self.equality(value, ty, &step.expression)
            }
            _ => step.statement(),
        };
        let mut lines: Vec<String> = steps.iter().zip(outcomes_of_steps(run, steps)).map(check).collect();
        if self.task.compare.output.is_some() {
            lines.push(format!("assertPrinted{}({});", self.suffix, Value::Text(run.output.clone())));
        }
        let body: String = lines.iter().map(|line| format!("        {line}\n")).collect();
        format!("    @Test\n    void calls{}_{number}() throws Exception {{\n{body}    }}\n", self.suffix)
    }

    /// Statements that set the call up, and its arguments.
    fn arguments(&self, input: &[Value]) -> (Vec<String>, String) {
        let parameters = &self.task.reference.entry.parameters;
        if let TaskKind::Program { stdin } = &self.task.kind {
            let text = Value::Text(stdin.filled(input));
            let redirect = format!("System.setIn(new ByteArrayInputStream({text}.getBytes(StandardCharsets.UTF_8)));");
            return (vec![redirect], if parameters.is_empty() { "" } else { "new String[0]" }.into());
        }
        let (mut lines, mut arguments) = (Vec::new(), Vec::new());
        for ((parameter, value), Input { ty, .. }) in parameters.iter().zip(input).zip(&self.task.inputs) {
            let source = if ty.is_encoded() { ty.literal(value) } else { literal(value, &parameter.ty) };
            arguments.push(match value {
                Value::Items(_) if self.task.compare.arguments => {
                    lines.push(format!("{} {} = {source};", parameter.ty, parameter.name));
                    parameter.name.clone()
                }
                // A literal would be interned, which an input never is.
                Value::Text(_) => format!("new String({source})"),
                _ => source,
            });
        }
        (lines, arguments.join(", "))
    }

    fn assertions(&self, call: &str, expected: &Outcome) -> Vec<String> {
        let entry = &self.task.reference.entry;
        let mut lines = vec![match (&expected.ending, &entry.returns) {
            (Ending::Threw { class, .. }, _) => return vec![assert_throws(class, call)],
            (Ending::Returned(Some(value)), Some(ty)) if self.task.compare.result => self.equality(value, ty, call),
            _ => format!("{call};"),
        }];
        for (parameter, value) in entry.parameters.iter().zip(&expected.arguments) {
            if self.task.compare.arguments && matches!(value, Value::Items(_)) {
                lines.push(self.equality(value, &parameter.ty, &parameter.name));
            }
        }
        if self.task.compare.output.is_some() {
            lines.push(format!("assertPrinted{}({});", self.suffix, Value::Text(expected.output.clone())));
        }
        lines
    }

    fn equality(&self, value: &Value, ty: &DeclaredType, actual: &str) -> String {
        let expected = literal(value, ty);
        let is_floating = |ty: &Type| matches!(ty, Type::Primitive(primitive) if primitive.sort().is_floating());
        let magnitude = |value: &Value| match value {
            Value::Primitive(ty, word) => {
                Some(ty.sort().decode(*word).abs()).filter(|size| size.is_finite()).unwrap_or(1.0)
            }
            _ => 1.0,
        };
        let slack = |values: &[Value], ty: &Type| {
            let slack = self.task.compare.tolerance * values.iter().map(magnitude).fold(1.0, f64::max);
            format!("{slack:.2e}{}", if *ty == Type::Primitive(Primitive::Float) { "f" } else { "" })
        };
        match (value, &ty.erased) {
            (Value::Null, _) => format!("assertNull({actual});"),
            (Value::Primitive(Primitive::Boolean, word), _) => {
                format!("assert{}({actual});", if *word == 0 { "False" } else { "True" })
            }
            (_, erased) if is_floating(erased) => {
                format!("assertEquals({expected}, {actual}, {});", slack(std::slice::from_ref(value), erased))
            }
            (Value::Items(items), Type::Array(item)) if is_floating(item) => {
                format!("assertArrayEquals({expected}, {actual}, {});", slack(items, item))
            }
            (_, Type::Array(_)) => format!("assertArrayEquals({expected}, {actual});"),
            _ => format!("assertEquals({expected}, {actual});"),
        }
    }

    fn output_assertion(&self, rule: OutputRule) -> String {
        const ACTUAL: &str = "printed.toString(StandardCharsets.UTF_8)";
        let case = if rule.ignore_case { ".toLowerCase(Locale.ROOT)" } else { "" };
        let by_text = |tidy: &str| {
            format!(
                "java.util.function.UnaryOperator<String> tidy = text -> text{case}{tidy};\n        assertEquals(tidy.apply(expected), tidy.apply({ACTUAL}));"
            )
        };
        let by_numbers = |count: &str| {
            format!(
                "double[] wanted = numbers(expected), got = numbers({ACTUAL});\n        \
                 int count = {count};\n        \
                 assertTrue(count <= wanted.length && count <= got.length, \"too many or too few numbers\");\n        \
                 for (int back = 1; back <= count; back++) {{\n            \
                 double number = wanted[wanted.length - back];\n            \
                 assertEquals(number, got[got.length - back], {:e} * Math.max(1, Math.abs(number)));\n        }}",
                self.task.compare.tolerance
            )
        };
        let body = match rule.mode {
            OutputMode::Exact => by_text(""),
            OutputMode::Lines => by_text(r#".replaceAll("[ \\t]*\\R", "\n").stripTrailing()"#),
            OutputMode::Words(_) => by_text(
                r#".replaceAll("(?<!\\d)-?\\d+(\\.\\d+)*", "<$0>").replaceAll("(<[-.\\d]+>)|[\\s\\p{Punct}]", "$1")"#,
            ),
            OutputMode::LastLine => by_text(r#".stripTrailing().replaceAll("(?s).*\\R", "")"#),
            OutputMode::Numbers => by_numbers("Math.max(wanted.length, got.length)"),
            OutputMode::LastNumbers(None) => by_numbers("wanted.length"),
            OutputMode::LastNumbers(Some(count)) => by_numbers(&format!("Math.min({count}, wanted.length)")),
        };
        format!("    private void assertPrinted{}(String expected) {{\n        {body}\n    }}\n", self.suffix)
    }
}
