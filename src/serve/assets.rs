//! The site's own pages, styles and scripts. They are the same for everyone, and hold nothing of any exercise.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

pub const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! script {
    ($name:literal) => {
        (concat!("/", $name), SCRIPT, include_str!(concat!("../../templates/site/", $name)))
    };
}

const ASSETS: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../../templates/site/index.html")),
    ("/teacher/", HTML, include_str!("../../templates/site/teacher.html")),
    ("/teacher.css", CSS, include_str!("../../templates/site/teacher.css")),
    ("/common.css", CSS, include_str!("../../templates/report/common.css")),
    ("/site.css", CSS, include_str!("../../templates/site/site.css")),
    script!("advice.js"),
    script!("api.js"),
    script!("dom.js"),
    script!("drafts.js"),
    script!("editor.js"),
    script!("grid.js"),
    script!("java.js"),
    script!("lines.js"),
    script!("main.js"),
    script!("practice.js"),
    script!("tables.js"),
    script!("teacher.js"),
    script!("trials.js"),
];

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let add = |router: Router<S>, &(path, kind, text): &(&str, &'static str, &'static str)| {
        router.route(path, get(async move || ([(CONTENT_TYPE, kind)], text)))
    };
    ASSETS.iter().fold(Router::new(), add)
}
