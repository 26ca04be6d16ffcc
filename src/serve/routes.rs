//! What each address does.

use hyper::Request;
use hyper::body::Incoming;
use hyper::header::AUTHORIZATION;
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::{Reply, body};
use super::refusal::Refusal;
use super::store::Student;
use super::{Site, views};

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const ASSETS: [(&str, &str, &str); 10] = [
    ("/", HTML, include_str!("../../templates/site/index.html")),
    ("/common.css", CSS, include_str!("../../templates/report/common.css")),
    ("/site.css", CSS, include_str!("../../templates/site/site.css")),
    ("/advice.js", SCRIPT, include_str!("../../templates/site/advice.js")),
    ("/api.js", SCRIPT, include_str!("../../templates/site/api.js")),
    ("/dom.js", SCRIPT, include_str!("../../templates/site/dom.js")),
    ("/editor.js", SCRIPT, include_str!("../../templates/site/editor.js")),
    ("/java.js", SCRIPT, include_str!("../../templates/site/java.js")),
    ("/main.js", SCRIPT, include_str!("../../templates/site/main.js")),
    ("/practice.js", SCRIPT, include_str!("../../templates/site/practice.js")),
];

impl Site {
    pub(super) async fn route(&'static self, request: Request<Incoming>) -> Result<Reply, Refusal> {
        let (head, incoming) = request.into_parts();
        let (method, body) = (head.method.as_str(), body(incoming).await?);
        let Some(path) = head.uri.path().strip_prefix("/api/") else {
            let asset = ASSETS.iter().find(|(path, ..)| *path == head.uri.path() && matches!(method, "GET" | "HEAD"));
            return asset.map(|&(_, kind, text)| Reply::asset(kind, text)).ok_or(Refusal::NotFound);
        };
        if (method, path) == ("POST", "students") {
            return Ok(Reply::json(&json!({ "token": self.store.enrol().await? })));
        }
        let token = head.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
        let student = self.store.student(token.ok_or(Refusal::UnknownStudent)?).await?;
        let segments: Vec<&str> = path.split('/').collect();
        let answer = match segments[..] {
            ["exercises"] if method == "GET" => self.list(student).await?,
            ["exercises", id, ref rest @ ..] => self.within_exercise(student, id, (method, rest), &body).await?,
            _ => return Err(Refusal::NotFound),
        };
        Ok(Reply::json(&answer))
    }

    async fn list(&'static self, student: Student) -> Result<Value, Refusal> {
        let mut entries = Vec::new();
        for offer in &self.catalogue.0 {
            // A record that cannot be read is reported when its exercise is opened.
            entries.push(views::entry(offer, &self.store.record(student, &offer.id).await.unwrap_or_default()));
        }
        Ok(json!({ "exercises": entries }))
    }

    async fn within_exercise(
        &'static self,
        student: Student,
        id: &str,
        action: (&str, &[&str]),
        body: &[u8],
    ) -> Result<Value, Refusal> {
        let offer = self.catalogue.find(id)?;
        Ok(match action {
            ("GET", []) => {
                // The reference is run while the student reads.
                tokio::spawn(offer.tutor(&self.lanes.preparing));
                views::exercise(offer, &self.store.record(student, id).await?)
            }
            ("PUT", ["draft"]) => self.save_draft(student, offer, source(body)?).await.map(|_| json!({}))?,
            ("POST", ["attempts"]) => views::work(offer, &self.attempt(student, offer, source(body)?).await?),
            ("POST", ["hints"]) => views::work(offer, &self.hints(student, offer).await?),
            _ => return Err(Refusal::NotFound),
        })
    }
}

fn source(body: &[u8]) -> Result<String, Refusal> {
    #[derive(Deserialize)]
    struct Code {
        source: String,
    }
    serde_json::from_slice(body).map(|code: Code| code.source).map_err(|_| Refusal::Malformed)
}
