//! Connections, and the limits that keep one client from holding up the rest.

use std::convert::Infallible;
use std::time::Duration;
use std::{io, net};

use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::Site;
use super::refusal::{MOST_REQUEST_BYTES, Refusal};

/// Below the usual limit of 1,024 open files. Further connections wait to be accepted.
const MOST_CONNECTIONS: usize = 900;
/// For a request's head to arrive, and again for its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// Ends even a connection whose client never reads.
const LONGEST_CONNECTION: Duration = Duration::from_secs(3600);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);
const DISK_THREADS: usize = 4;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Reply {
    status: StatusCode,
    kind: &'static str,
    body: Bytes,
}

impl Reply {
    pub fn asset(kind: &'static str, text: &'static str) -> Reply {
        Reply { status: StatusCode::OK, kind, body: text.into() }
    }

    pub fn json(value: &Value) -> Reply {
        Reply { status: StatusCode::OK, kind: "application/json", body: value.to_string().into() }
    }

    fn into_response(self) -> Response<Full<Bytes>> {
        let mut response = Response::new(Full::new(self.body));
        *response.status_mut() = self.status;
        for (name, value) in HEADERS.into_iter().chain([(header::CONTENT_TYPE, self.kind)]) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

impl Site {
    /// Returns only if it cannot start.
    pub fn serve(self, listener: net::TcpListener) -> io::Result<()> {
        static CONNECTIONS: Semaphore = Semaphore::const_new(MOST_CONNECTIONS);
        let site: &'static Site = Box::leak(Box::new(self));
        listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(DISK_THREADS).build()?.block_on(async {
            let listener = TcpListener::from_std(listener)?;
            loop {
                let place = CONNECTIONS.acquire().await;
                let Ok((stream, _)) = listener.accept().await else {
                    sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                };
                tokio::spawn(async move {
                    site.converse(stream).await;
                    drop(place);
                });
            }
        })
    }

    async fn converse(&'static self, stream: TcpStream) {
        _ = stream.set_nodelay(true);
        let service =
            service_fn(move |request| async move { Ok::<_, Infallible>(self.answer(request).await.into_response()) });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_REQUEST_BYTES);
        // A connection that fails is its client's concern.
        _ = timeout(LONGEST_CONNECTION, builder.serve_connection(TokioIo::new(stream), service)).await;
    }

    async fn answer(&'static self, request: Request<Incoming>) -> Reply {
        // In a task of its own, an attempt is graded and kept even if its student reloads the page meanwhile.
        let routed = tokio::spawn(self.route(request)).await.unwrap_or_else(|_| Err(Refusal::panicked()));
        routed.unwrap_or_else(|refusal| {
            if let Refusal::Fault { detail } = &refusal {
                (self.log)(detail);
            }
            let (status, name) = refusal.code();
            Reply { status, ..Reply::json(&json!({ "error": name, "message": refusal.to_string() })) }
        })
    }
}

/// A body that is too large is read to its end and dropped, since a client that is cut off never sees the refusal.
pub async fn body(mut incoming: Incoming) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let read = async {
        while let Some(frame) = incoming.frame().await {
            let data = frame.map_err(|_| Refusal::Malformed)?.into_data().unwrap_or_default();
            if bytes.len() <= MOST_REQUEST_BYTES {
                bytes.extend_from_slice(&data);
            }
        }
        Ok(())
    };
    let outcome = timeout(PATIENCE, read).await.unwrap_or(Err(Refusal::TooSlow));
    if bytes.len() > MOST_REQUEST_BYTES { Err(Refusal::TooLarge) } else { outcome.map(|()| bytes) }
}
