//! What a handler can ask of a request: who sent it, which exercise it names, and its body.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Site;
use super::catalogue::Offer;
use super::refusal::Refusal;
use super::store::Student;

/// The exercise in the address.
pub struct Named(pub &'static Offer);

/// JSON, whatever type the client says that it is.
pub struct Body<T>(pub T);

pub fn bearer(parts: &Parts) -> Option<&str> {
    parts.headers.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}

impl FromRequestParts<&'static Site> for Student {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &&'static Site) -> Result<Student, Refusal> {
        let Some(class) = &site.classroom else {
            return site.store.student(bearer(parts).ok_or(Refusal::UnknownStudent)?).await;
        };
        let seat = bearer(parts).and_then(|token| class.links.seat_of(token));
        seat.map(|seat| class.student(seat)).ok_or(Refusal::SignInNeeded)
    }
}

impl FromRequestParts<&'static Site> for Named {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &&'static Site) -> Result<Named, Refusal> {
        #[derive(Deserialize)]
        struct Address {
            exercise: String,
        }
        let Path(Address { exercise }) = Path::from_request_parts(parts, site).await.map_err(|_| Refusal::NotFound)?;
        site.catalogue.find(&exercise).map(Named)
    }
}

impl<T: DeserializeOwned> FromRequest<&'static Site> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, site: &&'static Site) -> Result<Body<T>, Refusal> {
        let bytes = Bytes::from_request(request, site).await.map_err(|_| Refusal::Malformed)?;
        serde_json::from_slice(&bytes).map(Body).map_err(|_| Refusal::Malformed)
    }
}
