//! Grades the sample class through the library: `cargo run --release --example grade_class`.

use howwrong::{Error, Exercise};

fn main() -> Result<(), Error> {
    let exercise = Exercise::load("examples/triangle/exercise")?;
    println!("{}", exercise.title());
    for grade in exercise.grade_class(["examples/triangle/submissions"])?.grades() {
        let detail = match (grade.failing, grade.witness) {
            (Some(failing), Some(witness)) => format!("on {} inputs, such as {}", failing.estimate, witness.input),
            _ => String::new(),
        };
        println!("{}: {} {detail}", grade.id, grade.verdict);
    }
    Ok(())
}
