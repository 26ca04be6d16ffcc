//! Finds the inputs on which an exercise's way of comparing would accept any solution.

use crate::exercise::{OutputMode, TaskKind};
use crate::grade::{Grader, InputSet, Verdict};
use crate::inspect::{Code, zero_literal};
use crate::ir::Span;
use crate::java::syntax::ast::{MethodDecl, MethodKind};

/// Inputs that nonsense passes.
pub struct Unchecked {
    pub inputs: InputSet,
    /// Reads on with "on 3 inputs".
    pub cause: &'static str,
    pub mend: &'static str,
}

/// `code` is the reference's.
pub fn find(grader: &Grader, code: &Code) -> Option<Unchecked> {
    let task = grader.task();
    let body = |method: &MethodDecl| Some(method.body.as_ref().filter(|_| method.kind == MethodKind::Method)?.span);
    let (bodies, nonsense, cause, mend) = if matches!(task.kind, TaskKind::Harness) {
        let mut bodies: Vec<Span> = code.methods().into_iter().filter_map(body).collect();
        bodies.dedup_by(|inner, outer| crate::inspect::encloses(*outer, *inner));
        let mend = "Any solution passes there: check those too, or leave them out with `requires`.";
        (bodies, "{ throw new Error(); }".into(), "The harness calls none of the solution's methods", mend)
    } else if !task.compare.result
        && matches!(task.compare.output?.mode, OutputMode::Numbers | OutputMode::LastNumbers(_))
    {
        let result = task.reference.entry.returns.as_ref().map_or("", |ty| zero_literal(&ty.to_string()));
        let nonsense = format!("{{ System.out.println(\"nonsense\"); return {result}; }}");
        let mend =
            "Any words pass there: compare them with another `output`, or leave those inputs out with `requires`.";
        (vec![body(code.entry()?)?], nonsense, "Only numbers are compared, but the reference prints none", mend)
    } else {
        return None;
    };
    let replacements: Vec<(Span, &str)> = bodies.into_iter().map(|span| (span, nonsense.as_str())).collect();
    let grade = grader.grade(&task.solution(&code.with_replaced(&replacements)).ok()?).ok()?;
    let is_graded = !replacements.is_empty() && !matches!(grade.verdict, Verdict::Unsupported { .. });
    is_graded.then(|| Unchecked { inputs: grader.without(grader.domain(), &grade.failing), cause, mend })
}
