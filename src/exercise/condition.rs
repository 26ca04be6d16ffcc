//! Compiles a Java condition on the inputs, such as `requires`, as a static method of them.

use std::sync::Arc;

use super::contract::adapter;
use super::keys::{Checked, Entry};
use super::{Condition, InputType, Solution, Task};
use crate::ir::Origin;
use crate::java::{self, Rejection, SourceFile};

const FUNCTION: &str = "evaluate";

impl Task {
    /// `text` may read `result` where the task's method returns one. The error says what is wrong with the text.
    pub fn condition(&self, key: &str, text: &str) -> Result<Condition, String> {
        let explain = |rejection: Rejection| format!("{}\n    {}", rejection.diagnostic().message, text.trim());
        java::syntax::parse_expression(text, 0).map_err(explain)?;
        let (code, reads_result) = match (self.compile_condition(text, None), &self.result_type) {
            (Err(_), Some(result)) if text.contains("result") => (self.compile_condition(text, Some(result)), true),
            (code, _) => (code, false),
        };
        Ok(Condition { key: key.into(), text: text.trim().into(), reads_result, code: code.map_err(explain)? })
    }

    pub(super) fn condition_at(&self, entry: &Entry) -> Checked<Condition> {
        self.condition(entry.key(), entry.text()?).map_err(|message| entry.error(message))
    }

    /// A condition that says which inputs count, or how much, before anything runs.
    pub(super) fn input_condition_at(&self, entry: &Entry) -> Checked<Condition> {
        let condition = self.condition_at(entry)?;
        if condition.reads_result {
            Err(entry.error("this may read only the inputs, not `result`"))
        } else {
            Ok(condition)
        }
    }

    /// Compiles `body` as that of a static method of the inputs.
    pub fn function(&self, returns: &str, body: &str) -> Result<Solution, Rejection> {
        self.compile_function(returns, body, None)
    }

    fn compile_condition(&self, text: &str, result: Option<&InputType>) -> Result<Solution, Rejection> {
        self.compile_function("boolean", &format!("return (\n{text}\n);"), result)
    }

    fn compile_function(&self, returns: &str, body: &str, result: Option<&InputType>) -> Result<Solution, Rejection> {
        let inputs = self.inputs.iter().map(|input| format!("{} {}", input.ty, input.name));
        let parameters = inputs.chain(result.map(|ty| format!("{ty} result"))).collect::<Vec<_>>().join(", ");
        let method = format!("static {returns} {FUNCTION}({parameters}) {{ {body} }}");
        let file = SourceFile {
            name: "exercise.toml".into(),
            text: format!("import java.util.*; import java.math.*; class ExerciseCondition {{ {method} }}"),
        };
        let contract = &self.contract;
        let mut options = contract.options(Origin::Harness);
        let mut others: Vec<_> = contract.support.iter().cloned().collect();
        if body.contains("Reference") {
            options.aliases.push(("Reference", &contract.reference, contract.reference_class.clone()));
            others.push(contract.reference.clone());
        }
        let types = || self.inputs.iter().map(|input| &input.ty).chain(result);
        let of_reference: Vec<_> = self.reference.units().cloned().collect();
        let classes = adapter::aliases(&self.reference.own, &of_reference, types().flat_map(InputType::classes))?;
        if !classes.is_empty() {
            others.extend(of_reference.iter().cloned());
        }
        options.aliases.extend(classes);
        let own = Arc::new(java::compile(&[file], &options)?);
        let entry =
            own.signatures().iter().find(|method| method.name == FUNCTION).expect("it was just written").clone();
        adapter::added(Solution::new(own, others, entry), types())
    }
}
