//! Flags that several commands share.

use std::num::NonZeroU16;

use clap::{Args, ValueEnum};

use super::Failure;
use crate::budget::STACK_BYTES;
use crate::grade::{Order, Search, Settings};
use crate::solve::Incremental;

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
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Count a condition whole, to measure what slicing gains
    #[arg(long, hide = true)]
    no_slicing: bool,
    /// Share no counts between paths and submissions, to measure what that gains
    #[arg(long, hide = true)]
    no_count_cache: bool,
}

pub(super) fn positive(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| *number > 0.0 && *number <= MAX_NUMBER);
    number.ok_or_else(|| format!("give a number above 0 and at most {MAX_NUMBER}"))
}

impl Engine {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings { budget: self.budget, ..Settings::default() };
        settings.count.slicing = !self.no_slicing;
        settings.count.cache.take_if(|_| self.no_count_cache);
        settings
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), |jobs| jobs.get().into())
    }

    /// Sets up rayon's threads. A command that works in parallel calls this first.
    pub fn start_threads(&self) -> Result<(), Failure> {
        const ALL_CORES: usize = 0;
        self.start_threads_or(ALL_CORES)
    }

    pub fn start_threads_or(&self, usual: usize) -> Result<(), Failure> {
        let threads = self.jobs.map_or(usual, |jobs| jobs.get().into());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            .use_current_thread()
            .build_global();
        pool.map_err(|error| Failure::Other(format!("cannot start threads ({error}): try a smaller --jobs")))
    }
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
