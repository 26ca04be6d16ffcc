//! `howwrong serve`.

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;

use clap::Args;

use super::{Engine, Failure, print, remark};
use crate::serve::{Catalogue, Lanes, Site, Store};
use crate::storage::state_folder;

const EXAMPLES: &str = "\
Examples:
  howwrong serve                                    the exercises that come with howwrong
  howwrong serve course/ --port 8080                your own
  howwrong serve course/ --host 0.0.0.0 --data work to a whole class";

/// Run the practice site
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An exercise, or a folder of them [default: those that come with howwrong]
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
    /// How many attempts may wait to be graded before more are refused
    #[arg(long, value_name = "N", default_value = "256")]
    queue: u16,
    #[command(flatten)]
    engine: Engine,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let settings = arguments.engine.settings();
    let catalogue = match &arguments.exercises {
        Some(folder) => Catalogue::read(folder, settings)?,
        None => Catalogue::shipped(settings)?,
    };
    let address = SocketAddr::new(arguments.host, arguments.port);
    let listener = TcpListener::bind(address)
        .map_err(|error| Failure::Other(format!("cannot listen on {address} ({error}): try another --port")))?;
    let data = arguments.data.or_else(|| Some(state_folder()?.join("site")));
    let data = data.ok_or_else(|| Failure::Usage("say where to keep students' work, with --data".into()))?;
    let store = Store::open(&data)
        .map_err(|error| Failure::Other(format!("cannot keep students' work in {}: {error}", data.display())))?;
    let lanes = Lanes::start(arguments.engine.jobs(), arguments.queue.into())
        .map_err(|error| Failure::Other(format!("cannot start threads ({error}): try a smaller --jobs")))?;

    let (address, data) = (listener.local_addr()?, data.display());
    print(&format!("Serving at http://{address}/\nStudents' work is kept in {data}. Ctrl-C stops.\n"))?;
    Ok(Site::new(catalogue, store, lanes, |fault| remark(&format!("howwrong: {fault}"))).serve(listener)?)
}
