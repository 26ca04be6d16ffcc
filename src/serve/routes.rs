//! What each address does. A handler's arguments say who may call it.

use axum::extract::State;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::Offer;
use super::drafts::Origin;
use super::extract::{Body, Named};
use super::refusal::Refusal;
use super::store::Student;
use super::tutoring::Typed;
use super::{Site, assets, classroom, views};

type Shared = State<&'static Site>;
type Answer = Result<Json<Value>, Refusal>;

pub fn router() -> Router<&'static Site> {
    let not_found = async || Refusal::NotFound;
    assets::router()
        .route("/api/students", post(enrol))
        .route("/api/exercises", get(list))
        .route("/api/exercises/{exercise}", get(exercise))
        .route("/api/exercises/{exercise}/draft", put(save_draft))
        .route("/api/exercises/{exercise}/earlier-drafts", post(set_aside))
        .route("/api/exercises/{exercise}/attempts", post(attempt))
        .route("/api/exercises/{exercise}/hints", post(hints))
        .route("/api/exercises/{exercise}/runs", post(run))
        .route("/api/exercises/{exercise}/questions", post(question))
        .merge(classroom::router())
        .fallback(not_found)
        .method_not_allowed_fallback(not_found)
}

#[derive(Deserialize)]
struct Code {
    source: String,
    origin: Option<Origin>,
    /// From a client that saves its drafts apart from its attempts.
    #[serde(default)]
    leave_draft: bool,
}

#[derive(Deserialize)]
struct Trial {
    source: String,
    #[serde(flatten)]
    typed: Typed,
}

async fn enrol(State(site): Shared) -> Answer {
    if site.classroom.is_some() {
        return Err(Refusal::SignInNeeded);
    }
    Ok(Json(json!({ "token": site.store.enrol().await? })))
}

async fn list(State(site): Shared, student: Student) -> Answer {
    let mut entries = Vec::new();
    for offer in &site.catalogue.offers {
        // A record that cannot be read is reported when its exercise is opened.
        let record = site.store.record(student, offer).await.unwrap_or_default();
        entries.push(views::entry(offer, sheet(site, student, offer), &record));
    }
    let person = site.classroom.as_ref().and_then(|class| class.person(student));
    Ok(Json(json!({ "exercises": entries, "student": person.map(|person| json!({ "name": person.label() })) })))
}

async fn exercise(State(site): Shared, student: Student, Named(offer): Named) -> Answer {
    site.prepare(offer);
    Ok(Json(views::exercise(offer, sheet(site, student, offer), &site.store.record(student, offer).await?)))
}

async fn save_draft(State(site): Shared, student: Student, Named(offer): Named, Body(code): Body<Code>) -> Answer {
    let has_origin = code.origin.is_some();
    let record = site.store.change(student, offer, |record| record.drafts.save(code.source, code.origin)).await?;
    Ok(Json(if has_origin { views::drafts(&record) } else { json!({}) }))
}

async fn set_aside(State(site): Shared, student: Student, Named(offer): Named, Body(code): Body<Code>) -> Answer {
    Ok(Json(views::drafts(&site.store.change(student, offer, |record| record.drafts.set_aside(code.source)).await?)))
}

async fn attempt(State(site): Shared, student: Student, Named(offer): Named, Body(code): Body<Code>) -> Answer {
    if !code.leave_draft {
        let draft = code.source.clone();
        site.store.change(student, offer, |record| record.drafts.save(draft, None)).await?;
    }
    Ok(Json(views::work(offer, &site.attempt(student, offer, code.source).await?)))
}

async fn hints(State(site): Shared, student: Student, Named(offer): Named) -> Answer {
    Ok(Json(views::work(offer, &site.hints(student, offer).await?)))
}

async fn run(State(site): Shared, student: Student, Named(offer): Named, Body(trial): Body<Trial>) -> Answer {
    Ok(Json(json!(site.run(student, offer, trial.source, trial.typed).await?)))
}

async fn question(State(site): Shared, student: Student, Named(offer): Named, Body(typed): Body<Typed>) -> Answer {
    let (answer, record) = site.question(student, offer, typed).await?;
    Ok(Json(json!({ "input": answer.input, "expected": answer.expected, "known": record.known(&offer.fingerprint) })))
}

/// The offer's sheet, with this student's own due date.
fn sheet(site: &Site, student: Student, offer: &Offer) -> Option<Value> {
    let unit = site.catalogue.unit_of(offer)?;
    Some(views::sheet(unit, site.classroom.as_ref().and_then(|class| class.extension(student, unit))))
}
