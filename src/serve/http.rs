//! Connections, and the limits that keep one client from holding up the rest.
//!
//! axum's own `serve` has none of these, so hyper is driven here.

use std::future::poll_fn;
use std::os::fd::OwnedFd;
use std::pin::Pin;
use std::time::Duration;
use std::{io, net};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::refusal::Refusal;
use super::{Site, routes};

const MOST_REQUEST_BYTES: usize = 64 << 10;
const MOST_GRADEBOOK_BYTES: usize = 8 << 20;
/// Below the usual limit of 1,024 open files. Further connections wait to be accepted.
const MOST_CONNECTIONS: usize = 900;
const MOST_WAITING: u32 = 2048;
/// For a request's head to arrive, and again for its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// Ends even a connection whose client never reads.
const LONGEST_CONNECTION: Duration = Duration::from_secs(3600);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);
const DISK_THREADS: usize = 4;

/// For every response that does not set its own.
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

impl Site {
    /// Returns only if it cannot start.
    pub fn serve(self, listener: net::TcpListener) -> io::Result<()> {
        static CONNECTIONS: Semaphore = Semaphore::const_new(MOST_CONNECTIONS);
        let site: &'static Site = Box::leak(Box::new(self));
        let router = routes::router().layer(middleware::from_fn_with_state(site, around)).with_state(site);
        listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(DISK_THREADS).build()?.block_on(async {
            // The standard library lets only 128 connections wait, and one that finds no room tries again a second later.
            let listener = TcpSocket::from_std_stream(OwnedFd::from(listener).into()).listen(MOST_WAITING)?;
            site.resume_class();
            loop {
                let place = CONNECTIONS.acquire().await;
                let Ok((stream, _)) = listener.accept().await else {
                    sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                };
                let router = router.clone();
                tokio::spawn(async move {
                    converse(stream, router).await;
                    drop(place);
                });
            }
        })
    }
}

async fn converse(stream: TcpStream, router: Router) {
    _ = stream.set_nodelay(true);
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_REQUEST_BYTES);
    let connection = builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    // A connection that fails is its client's concern.
    _ = timeout(LONGEST_CONNECTION, connection).await;
}

/// What is done before and after every route.
async fn around(State(site): State<&'static Site>, request: Request, route: Next) -> Response {
    let (head, body) = request.into_parts();
    let is_from_teacher = site.classroom.as_ref().is_some_and(|class| class.is_from_teacher(&head));
    let mut response = match whole(body, if is_from_teacher { MOST_GRADEBOOK_BYTES } else { MOST_REQUEST_BYTES }).await
    {
        Ok(bytes) => route.run(Request::from_parts(head, bytes.into())).await,
        Err(refusal) => refusal.into_response(),
    };
    if let Some(Refusal::Fault { detail }) = response.extensions().get() {
        (site.log)(detail);
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A body that is too large is read to its end and dropped, since a client that is cut off never sees the refusal.
async fn whole(mut body: Body, limit: usize) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let read = async {
        while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
            let data = frame.map_err(|_| Refusal::Malformed)?.into_data().unwrap_or_default();
            if bytes.len() <= limit {
                bytes.extend_from_slice(&data);
            }
        }
        Ok(())
    };
    let outcome = timeout(PATIENCE, read).await.unwrap_or(Err(Refusal::TooSlow));
    if bytes.len() > limit { Err(Refusal::TooLarge { limit }) } else { outcome.map(|()| bytes) }
}
