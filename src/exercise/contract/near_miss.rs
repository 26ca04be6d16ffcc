//! Puts an error in the teacher's calling code on the student's line that causes it.

use crate::java::{Diagnostic, Rejection, SourceFile, Unit};
use crate::words::nearest;

/// `rejection` is of `caller`, and `misfit` words it for a student.
pub fn located(
    rejection: &Rejection,
    caller: &SourceFile,
    own: &Unit,
    misfit: impl Fn(&Rejection) -> Rejection,
) -> Rejection {
    let Rejection::Error(Diagnostic { span, message }) = rejection else { return misfit(rejection) };
    let called = caller.text.get(span.start as usize..span.end as usize).unwrap_or_default();
    let methods = || own.signatures().iter().filter(|method| !method.is_inherited);
    if message.contains(&format!("has no method called `{called}`")) {
        // A method that the caller names too is no misspelling.
        let uncalled = || methods().filter(|method| !caller.text.contains(&format!(".{}(", method.name)));
        let similar = nearest(called, uncalled().map(|method| method.name.as_str()));
        if let Some(method) = uncalled().find(|method| Some(method.name.as_str()) == similar) {
            let message =
                format!("the exercise calls `{called}`, but this method is named `{}`: rename it", method.name);
            return Rejection::error(method.span, message);
        }
    }
    // Advice on mending the caller would lead a student astray.
    let plain = misfit(&Rejection::error(*span, message.split(": did you mean").next().unwrap_or(message)));
    let is_blamed = |name: &str| message.contains(&format!("`{name}(")) || called.contains(&format!(".{name}("));
    match methods().filter(|method| is_blamed(&method.name)).collect::<Vec<_>>()[..] {
        [method] => Rejection::error(method.span, plain.diagnostic().message.clone()),
        _ => plain,
    }
}
