//! The teacher's addresses. Every handler takes a [`Teacher`] or a [`Reader`].

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequestParts, Path, Query};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Classroom;
use super::marks::Exported;
use crate::serve::assets::HTML;
use crate::serve::catalogue::Offer;
use crate::serve::extract::{Named, bearer};
use crate::serve::refusal::Refusal;
use crate::serve::{Site, lock, views};

const CSV: &str = "text/csv";
const COOKIE_NAME: &str = "howwrong-reports=";
/// A report's page states the rest of its policy itself.
const REPORT_POLICY: &str = "connect-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Has sent the teacher's token.
struct Teacher(&'static Site, &'static Classroom);

/// Has the cookie that the teacher's page asks for, since a browser that follows a link sends no token.
struct Reader(&'static Site, &'static Classroom);

pub fn router() -> Router<&'static Site> {
    Router::new()
        .route("/api/teacher/class", get(class))
        .route("/api/teacher/exercises/{exercise}/mistakes", get(mistakes))
        .route("/api/teacher/exercises/{exercise}/attempts", get(attempts))
        .route("/api/teacher/sheets/{sheet}/gradebook", get(gradebook).post(fill_gradebook))
        .route("/teacher/pass", post(pass).delete(drop_pass))
        .route("/teacher/reports/{exercise}/student", get(find_page))
        .route("/teacher/reports/{exercise}/{*page}", get(page))
        // `http` has already held the body to its limit.
        .layer(DefaultBodyLimit::disable())
}

impl Classroom {
    pub(in crate::serve) fn is_from_teacher(&self, request: &Parts) -> bool {
        bearer(request).is_some_and(|token| self.links.is_teacher(token))
    }
}

impl FromRequestParts<&'static Site> for Teacher {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &&'static Site) -> Result<Teacher, Refusal> {
        let class = site.classroom.as_ref().ok_or(Refusal::NotFound)?;
        class.is_from_teacher(parts).then_some(Teacher(site, class)).ok_or(Refusal::TeacherOnly)
    }
}

impl FromRequestParts<&'static Site> for Reader {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &&'static Site) -> Result<Reader, Refusal> {
        let class = site.classroom.as_ref().ok_or(Refusal::NotFound)?;
        let cookies = parts.headers.get_all(COOKIE).iter().filter_map(|header| header.to_str().ok());
        let mut passes = cookies.flat_map(|all| all.split(';')).filter_map(|it| it.trim().strip_prefix(COOKIE_NAME));
        let is_let_in = passes.any(|pass| class.links.is_pass(pass)) || class.is_from_teacher(parts);
        is_let_in.then_some(Reader(site, class)).ok_or(Refusal::TeacherOnly)
    }
}

#[derive(Deserialize)]
struct Seen {
    revision: Option<String>,
}

#[derive(Deserialize)]
struct Whose {
    id: String,
}

/// With no `Path`, the cookie is sent only below `/teacher`, wherever a proxy has put that.
async fn pass(Teacher(_, class): Teacher) -> impl IntoResponse {
    ([(SET_COOKIE, format!("{COOKIE_NAME}{}; HttpOnly; SameSite=Strict", class.links.pass))], Json(json!({})))
}

async fn drop_pass(_: Teacher) -> impl IntoResponse {
    ([(SET_COOKIE, format!("{COOKIE_NAME}; Max-Age=0"))], Json(json!({})))
}

async fn class(Teacher(site, class): Teacher, Query(seen): Query<Seen>) -> Json<Value> {
    let grid = lock(&class.grid);
    let revision = format!("{}-{}", grid.made.as_millisecond(), grid.revisions.iter().sum::<u64>());
    if seen.revision.as_ref() == Some(&revision) {
        return Json(json!({ "revision": revision }));
    }
    let exercise = |offer: &Offer| {
        let sheet = site.catalogue.unit_of(offer).map(|unit| views::sheet(unit, None));
        json!({ "id": offer.id, "title": offer.exercise.title, "sheet": sheet, "revision": grid.revisions[offer.position] })
    };
    let rows = class.roster.people.iter().zip(&grid.cells);
    Json(json!({
        "revision": revision,
        "exercises": site.catalogue.offers.iter().map(exercise).collect::<Value>(),
        "students": rows.map(|(it, cells)| json!({ "id": it.id, "name": it.label(), "cells": cells })).collect::<Value>(),
    }))
}

async fn mistakes(Teacher(site, class): Teacher, Named(offer): Named) -> Result<Json<Value>, Refusal> {
    class.at_the_desk(move || class.mistakes(&site.store, offer)).await.map(Json)
}

async fn attempts(
    Teacher(site, class): Teacher,
    Named(offer): Named,
    Query(whose): Query<Whose>,
) -> Result<Json<Value>, Refusal> {
    let seat = class.roster.people.iter().position(|person| person.id == whose.id).ok_or(Refusal::NotFound)?;
    Ok(Json(views::work(offer, &site.store.record(class.student(seat), offer).await?)))
}

async fn export(Teacher(site, class): Teacher, sheet: &str, platform: Option<Bytes>) -> Result<Exported, Refusal> {
    let unit = site.catalogue.units.iter().find(|unit| unit.id == sheet).ok_or(Refusal::NotFound)?;
    class.at_the_desk(move || class.gradebook(site, unit, platform.as_deref())).await
}

async fn gradebook(teacher: Teacher, Path(sheet): Path<String>) -> Result<impl IntoResponse, Refusal> {
    Ok(([(CONTENT_TYPE, CSV)], export(teacher, &sheet, None).await?.file))
}

/// The file comes back as bytes, since it keeps the encoding that it came in.
async fn fill_gradebook(teacher: Teacher, Path(sheet): Path<String>, file: Bytes) -> Result<Json<Value>, Refusal> {
    let Exported { file, remarks } = export(teacher, &sheet, Some(file).filter(|file| !file.is_empty())).await?;
    Ok(Json(json!({ "file": file, "remarks": remarks })))
}

async fn page(
    Reader(site, class): Reader,
    Named(offer): Named,
    Path((_, page)): Path<(String, String)>,
) -> Result<Response, Refusal> {
    let pages = class.at_the_desk(move || class.pages(&site.store, offer)).await?;
    let kind = if page.ends_with(".csv") { CSV } else { HTML };
    let page = pages.contents.get(&page).ok_or(Refusal::NotFound)?.clone();
    Ok(([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, REPORT_POLICY)], page).into_response())
}

async fn find_page(
    Reader(site, class): Reader,
    Named(offer): Named,
    Query(whose): Query<Whose>,
) -> Result<Redirect, Refusal> {
    let pages = class.at_the_desk(move || class.pages(&site.store, offer)).await?;
    let escape = |byte: u8| if byte.is_ascii() { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    let page = pages.page_of.get(&whose.id).ok_or(Refusal::NotFound)?;
    Ok(Redirect::to(&page.bytes().map(escape).collect::<String>()))
}
