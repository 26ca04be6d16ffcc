//! Flags that several commands share.

use std::num::NonZeroU16;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};

use super::Failure;
use crate::budget::STACK_BYTES;
use crate::encoding::Encoding;
use crate::grade::{Order, Search, Settings};
use crate::policy;
use crate::solve::Incremental;
use crate::worker;

const MAX_NUMBER: f64 = 1e6;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[value(alias = "text")]
    Table,
    Json,
}

#[derive(Args)]
pub struct Engine {
    /// Scale the work allowed for each submission: 10 is ten times as much
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = positive)]
    budget: f64,
    /// How many cores to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Count a condition whole, to measure what slicing gains
    #[arg(long, hide = true)]
    no_slicing: bool,
    /// Share no counts between paths and submissions, to measure what that gains
    #[arg(long, hide = true)]
    no_count_cache: bool,
    /// Leave these engines out, to test or measure the others
    #[arg(long, hide = true, value_delimiter = ',', value_parser = PossibleValuesParser::new(policy::engine_names()))]
    without: Vec<String>,
}

pub(super) fn positive(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| *number > 0.0 && *number <= MAX_NUMBER);
    number.ok_or_else(|| format!("give a number above 0 and at most {MAX_NUMBER}"))
}

impl Engine {
    pub fn settings(&self) -> Settings {
        let (slicing, shares_counts, without) = (!self.no_slicing, !self.no_count_cache, self.without.clone());
        worker::adapted(Settings { budget: self.budget, slicing, shares_counts, without, watcher: None })
    }

    pub fn jobs(&self) -> usize {
        self.jobs_or(std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn jobs_or(&self, usual: usize) -> usize {
        self.jobs.map_or(usual, |jobs| jobs.get().into())
    }

    /// Sets up rayon's threads. A command that works in parallel calls this first.
    pub fn start_threads(&self) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(worker::threads_that_fit(self.jobs()))
            .stack_size(STACK_BYTES)
            .use_current_thread()
            .build_global();
        pool.map_err(|error| Failure::Other(format!("cannot start threads ({error}): try a smaller --jobs")))
    }
}

#[derive(Args)]
pub struct SourceFlags {
    /// The encoding of submitted files that are not UTF-8, such as windows-1250 or GBK [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give a name such as windows-1252, ISO-8859-2, Shift_JIS, GBK, Big5, EUC-KR or UTF-16LE")
}

#[derive(Args)]
pub struct SearchFlags {
    /// The order in which paths are explored. With this flag, Z3 checks every branch
    #[arg(long, value_name = "ORDER")]
    search: Option<OrderName>,
    /// How Z3 is reused between paths. With this flag, Z3 checks every branch
    #[arg(long, value_name = "MODE")]
    incremental: Option<IncrementalName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    Dfs,
    Bfs,
    Random,
}

#[derive(Clone, Copy, ValueEnum)]
enum IncrementalName {
    /// One solver, with an activation literal for each branch
    Full,
    /// A fresh solver after each backtrack
    Partial,
}

impl SearchFlags {
    pub fn search(&self) -> Option<Search> {
        let order = match self.search {
            None | Some(OrderName::Dfs) => Order::Dfs,
            Some(OrderName::Bfs) => Order::Bfs,
            Some(OrderName::Random) => Order::Random,
        };
        let incremental = match self.incremental {
            None | Some(IncrementalName::Full) => Incremental::Full,
            Some(IncrementalName::Partial) => Incremental::Partial,
        };
        (self.search.is_some() || self.incremental.is_some()).then_some(Search { order, incremental })
    }
}
