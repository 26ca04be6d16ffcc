//! `howwrong serve`.

use std::fs;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Engine, Failure, print, remark};
use crate::class;
use crate::roster::Plain;
use crate::serve::{Catalogue, Classroom, Links, Queues, Site, Store};
use crate::storage::state_folder;
use crate::words::printable;

const EXAMPLES: &str = "\
Examples:
  howwrong serve                                    the exercises that come with howwrong
  howwrong serve course/ --port 8080                your own
  howwrong serve course/ --host 0.0.0.0 --data work to anyone on the network
  howwrong serve course/ --roster roster.csv        to your class, who sign in";

/// Run the practice site
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An exercise or a sheet, or a folder of them [default: those that come with howwrong]
    exercises: Option<PathBuf>,
    /// The port to listen on. 0 takes any that is free
    #[arg(long, value_name = "N", default_value = "8000")]
    port: u16,
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Keep drafts and attempts in this folder [default: ~/.local/state/howwrong/site]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Let in only these students: a list with the columns name, id and email. Prints a sign-in link for each
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The address at which students reach the site, for their links [default: that of --host and --port]
    #[arg(long, value_name = "URL", requires = "roster", value_parser = web_address)]
    url: Option<String>,
    /// How many attempts may wait to be graded before more are refused, besides two for each student of a roster
    #[arg(long, value_name = "N", default_value = "256")]
    queue: u16,
    #[command(flatten)]
    engine: Engine,
}

fn web_address(text: &str) -> Result<String, &'static str> {
    let is_whole = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    is_whole.then(|| text.into()).ok_or("start it with http:// or https://")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    if arguments.roster.is_some() && arguments.host.is_unspecified() && arguments.url.is_none() {
        let example = format!("--url http://lab.example.edu:{}", arguments.port);
        return Err(Failure::Usage(format!("say where students reach the site, for their links, as in {example}")));
    }
    let catalogue = match &arguments.exercises {
        Some(folder) => Catalogue::read(folder)?,
        None => Catalogue::shipped()?,
    };
    let address = SocketAddr::new(arguments.host, arguments.port);
    let listener = TcpListener::bind(address)
        .map_err(|error| Failure::Other(format!("cannot listen on {address} ({error}): try another --port")))?;
    let data = arguments.data.clone().or_else(|| Some(state_folder()?.join("site")));
    let data = data.ok_or_else(|| Failure::Usage("say where to keep students' work, with --data".into()))?;
    let store = Store::open(&data).map_err(|error| unusable(&data, error))?;

    let address = listener.local_addr()?;
    let mut greeting =
        format!("Serving at http://{address}/\nStudents' work is kept in {}. Ctrl-C stops.\n", data.display());
    let (mut classroom, mut waiting) = (None, usize::from(arguments.queue));
    if let Some(roster) = &arguments.roster {
        let (opened, links) = open_class(&arguments, roster, &catalogue, &data, address)?;
        // A student may have an attempt and a run waiting.
        waiting += 2 * opened.size();
        (classroom, greeting) = (Some(opened), greeting + &links);
    }
    let queues = Queues::new(&catalogue, &arguments.engine.settings(), arguments.engine.jobs(), waiting)?;
    print(&greeting)?;
    Ok(Site::new(catalogue, store, queues, classroom, |fault| remark(&format!("howwrong: {fault}"))).serve(listener)?)
}

fn unusable(data: &Path, error: std::io::Error) -> Failure {
    Failure::Other(format!("cannot keep students' work in {}: {error}", data.display()))
}

/// With the text that gives everyone's link.
fn open_class(
    arguments: &Arguments,
    path: &Path,
    catalogue: &Catalogue,
    data: &Path,
    address: SocketAddr,
) -> Result<(Classroom, String), Failure> {
    let refusal = |reason: String| Failure::Usage(format!("{}: {reason}", path.display()));
    let file = fs::read(path).map_err(|error| refusal(error.to_string()))?;
    let roster = Plain::read(&file).map_err(refusal)?.roster;
    let site =
        arguments.url.as_ref().map_or(format!("http://{address}/"), |url| format!("{}/", url.trim_end_matches('/')));
    let links = Links::open(data, &roster).map_err(|error| unusable(data, error))?;
    links.write_list(data, &roster, &site).map_err(|error| unusable(data, error))?;

    let mut text = format!("\nGive each student their own link. {} has them all.\n", data.join(Links::LIST).display());
    for (person, link) in roster.people.iter().zip(links.of_students(&site)) {
        text += &format!("  {link}  {}\n", printable(&format!("{} ({})", person.label(), person.id)));
    }
    text += &format!("\nThe teacher's link, which opens everyone's work:\n  {}\n", links.of_teacher(&site));
    let options = class::Options {
        settings: arguments.engine.settings(),
        cache: Some(data.join("cache")),
        // Half of the cores are left to the students.
        workers: Some(arguments.engine.jobs().div_ceil(2)),
        ..class::Options::default()
    };
    Ok((Classroom::new(roster, file, links, catalogue, options)?, text))
}
