//! One connection from its first byte until it opens a WebSocket, within limits on each step.

use std::future::poll_fn;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures::FutureExt;
use hyper::Request;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONNECTION, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

use super::routes::{self, Upgrade};
use super::{Routes, StaffConnection, WebConnection};
use crate::course::SignIn;
use crate::doors::Origin;
use crate::doors::wire::Wire;

/// How long a client has for its TLS handshake, and for each request's headers.
const HEADER_PATIENCE: Duration = Duration::from_secs(10);

/// How long it has for all of its requests and their answers.
const PATIENCE: Duration = Duration::from_secs(30);

/// The most bytes in a request's headers. Other sites on the same host may have left cookies.
const LONGEST_HEADERS: usize = 32 * 1024;

/// The most requests on one connection. A flood then waits its turn to connect again.
const MOST_REQUESTS: u32 = 64;

/// The first byte of a TLS handshake.
const TLS_HELLO: u8 = 0x16;

const TOO_SLOW: &str = "HTTP/1.1 408 Request Timeout\r\nconnection: close\r\n\
    content-type: text/plain\r\n\r\nThe request's headers came too slowly.\n";

/// A socket, with TLS or without.
pub(crate) type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

/// A WebSocket that a client has opened.
pub(crate) enum Opened {
    Play(WebConnection<Stream>, Origin),
    Staff(StaffConnection, Box<SignIn>),
}

/// Answers a client's requests, until one opens a WebSocket or there are no more.
pub(crate) async fn answer_requests(
    socket: TcpStream,
    routes: &Routes<'_>,
) -> io::Result<Option<Opened>> {
    let mut stream = timeout(HEADER_PATIENCE, secure(socket, routes)).await??;
    let (outcome, unread) = timeout(PATIENCE, exchange(&mut stream, routes)).await?;
    let last_words = match outcome {
        Ok(Some(Upgrade::Play(origin, format))) => {
            return Ok(Some(Opened::Play(WebConnection::new(stream, &unread, format), origin)));
        }
        Ok(Some(Upgrade::Staff(sign_in))) => {
            return Ok(Some(Opened::Staff(StaffConnection::new(stream, &unread), sign_in)));
        }
        Err(error) if error.is_timeout() && !unread.is_empty() => TOO_SLOW,
        // hyper has answered a request that it could not read.
        Ok(None) | Err(_) => "",
    };
    let mut wire = Wire::new(stream);
    wire.unsent.extend_from_slice(last_words.as_bytes());
    wire.close().await;
    Ok(None)
}

/// People leave out `https://`, so a client that does not begin with TLS is heard without it, to be
/// sent on.
async fn secure(socket: TcpStream, routes: &Routes<'_>) -> io::Result<Stream> {
    let mut first = [0];
    match &routes.site.tls {
        Some(tls) if socket.peek(&mut first).await? == 1 && first == [TLS_HELLO] => {
            Ok(Either::Right(Box::new(tls.acceptor.accept(socket).await?)))
        }
        _ => Ok(Either::Left(socket)),
    }
}

/// Speaks HTTP until that ends, and gives the bytes that had arrived by then and were not used.
async fn exchange(
    stream: &mut Stream,
    routes: &Routes<'_>,
) -> (hyper::Result<Option<Upgrade>>, Bytes) {
    let lacks_tls = routes.site.tls.is_some() && matches!(stream, Either::Left(_));
    let upgrade = OnceLock::new();
    let requests = AtomicU32::new(0);
    let answer = async |request: Request<()>| {
        let mut response =
            if lacks_tls { routes::to_https(&request) } else { routes.answer(&request).await }?;
        if let Some(granted) = response.extensions_mut().remove::<Upgrade>() {
            upgrade.get_or_init(|| granted);
        } else if requests.fetch_add(1, Ordering::Relaxed) + 1 == MOST_REQUESTS {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        hyper::http::Result::Ok(response)
    };
    let service = service_fn(|request: Request<Incoming>| answer(request.map(drop)).boxed());
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_PATIENCE)
        .max_buf_size(LONGEST_HEADERS)
        .max_header_size(LONGEST_HEADERS)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    let ended = poll_fn(|context| connection.poll_without_shutdown(context)).await;
    (ended.map(|()| upgrade.get().cloned()), connection.into_parts().read_buf)
}
