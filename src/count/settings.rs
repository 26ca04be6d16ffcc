//! What all the counters of one grader share.

use super::cache::Cache;
use super::engines::Counters;
use crate::plan::Controls;

/// No setting changes an exact count.
#[derive(Clone)]
pub struct Settings {
    pub counters: Counters,
    pub controls: Controls,
    /// Whether parts that share no input are counted apart.
    pub slicing: bool,
    /// Clones share one cache. It saves time, and changes neither an answer nor the work charged for it.
    pub cache: Option<Cache>,
    /// The counter that won on a formula like the next ones, and so gets a larger share.
    pub favourite: Option<&'static str>,
}

impl Settings {
    pub fn new(counters: Counters) -> Settings {
        Settings {
            counters,
            controls: Controls::default(),
            slicing: true,
            cache: Some(Cache::default()),
            favourite: None,
        }
    }
}
