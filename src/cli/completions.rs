//! `howwrong completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{CommandLine, Failure, print};

const EXAMPLES: &str = "\
Examples:
  howwrong completions bash > ~/.local/share/bash-completion/completions/howwrong
  howwrong completions fish > ~/.config/fish/completions/howwrong.fish";

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut CommandLine::command(), "howwrong", &mut script);
    print(&String::from_utf8_lossy(&script))
}
