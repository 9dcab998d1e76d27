//! The answer to each HTTP request.

use std::net::SocketAddr;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName};
use hyper::http::response::Builder;
use hyper::{HeaderMap, Method, Request, StatusCode};
use tungstenite::handshake::server::create_response_with_body;

use super::assets::Asset;
use super::{Assets, Site};
use crate::course::{Directions, SignIn};
use crate::dashboard::Dashboard;
use crate::dialogue::Format;
use crate::doors::Origin;
use crate::session::Services;

/// The page may use its own files and its own socket, and nothing else. No page may frame it.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) type Response = hyper::Response<Full<Bytes>>;

/// What one connection's requests are answered from.
pub(crate) struct Routes<'a> {
    pub site: &'a Site,
    pub assets: &'a Assets,
    /// What students have been told, which gives this machine's names.
    pub slips: &'a [Directions],
    /// The far end of the connection, which may be a proxy.
    pub peer: SocketAddr,
    /// The near end.
    pub local: SocketAddr,
    pub dashboard: &'a Dashboard,
    pub services: &'a Services,
}

/// A request for a WebSocket, which has been granted.
#[derive(Clone)]
pub(super) enum Upgrade {
    Play(Origin, Format),
    Staff(Box<SignIn>),
}

impl Routes<'_> {
    /// The response to a request. If it opens a WebSocket, it holds an [`Upgrade`].
    pub(super) async fn answer(&self, request: &Request<()>) -> hyper::http::Result<Response> {
        let path = request.uri().path();
        if path == "/play" {
            return self.play(request).await;
        } else if let Some(rest) = path.strip_prefix("/staff") {
            return self.staff(rest, request).await;
        }
        match (self.assets.get(path), request.method()) {
            (Some(asset), &Method::GET | &Method::HEAD) => file(asset, request.headers()),
            (Some(_), _) => plain(
                head(StatusCode::METHOD_NOT_ALLOWED).header(header::ALLOW, "GET, HEAD"),
                "This can only be read.",
            ),
            (None, _) => plain(head(StatusCode::NOT_FOUND), "There is no such page. Play at /"),
        }
    }

    async fn play(&self, request: &Request<()>) -> hyper::http::Result<Response> {
        // A page is not told why its WebSocket was refused, so it asks again with a plain request.
        let headers = request.headers();
        let origin = self.site.check_origin(headers, self.slips).await;
        let player = match origin.and_then(|()| self.site.player(self.peer, headers)) {
            Ok(player) => player,
            Err(stranger) => return plain(head(StatusCode::FORBIDDEN), &stranger.to_string()),
        };
        let is_page = request.uri().query() == Some("page");
        let format = if is_page { Format::Page } else { Format::Json };
        let is_encrypted = self.site.is_encrypted(self.peer, headers);
        upgraded(request, Upgrade::Play(Origin { peer: player, is_encrypted }, format))
    }
}

/// Grants a WebSocket, if the request is for one.
pub(super) fn upgraded(request: &Request<()>, upgrade: Upgrade) -> hyper::http::Result<Response> {
    let Ok(mut response) = create_response_with_body(request, Full::default) else {
        let head = head(StatusCode::UPGRADE_REQUIRED).header(header::UPGRADE, "websocket");
        return plain(head, "This is a WebSocket. A proxy must pass on the Upgrade header.");
    };
    response.extensions_mut().insert(upgrade);
    Ok(response)
}

/// Sends a request that came without TLS to the same port with it.
pub(super) fn to_https(request: &Request<()>) -> hyper::http::Result<Response> {
    let words = "This port speaks HTTPS. Begin the address with https://";
    match request.headers().get(header::HOST).and_then(|host| host.to_str().ok()) {
        Some(host) => {
            let head = head(StatusCode::TEMPORARY_REDIRECT);
            plain(head.header(header::LOCATION, format!("https://{host}/")), words)
        }
        None => plain(head(StatusCode::BAD_REQUEST), words),
    }
}

pub(super) fn file(asset: &Asset, request: &HeaderMap) -> hyper::http::Result<Response> {
    let lists = |name: HeaderName, item: &str| {
        let lists = request.get_all(name).into_iter().filter_map(|list| list.to_str().ok());
        lists.flat_map(|list| list.split(',')).any(|listed| listed.trim() == item)
    };
    let is_current = lists(header::IF_NONE_MATCH, &asset.tag);
    let status = if is_current { StatusCode::NOT_MODIFIED } else { StatusCode::OK };
    let is_page = asset.content_type.starts_with("text/html");
    let head = if is_page { page_head(status) } else { head(status) }
        .header(header::CONTENT_TYPE, asset.content_type)
        .header(header::ETAG, &asset.tag)
        .header(header::VARY, "accept-encoding");
    if is_current {
        head.body(Full::default())
    } else if lists(header::ACCEPT_ENCODING, "gzip") {
        head.header(header::CONTENT_ENCODING, "gzip").body(asset.gzipped.clone().into())
    } else {
        head.body(asset.plain.clone().into())
    }
}

pub(super) fn plain(head: Builder, words: &str) -> hyper::http::Result<Response> {
    head.header(header::CONTENT_TYPE, "text/plain; charset=utf-8").body(format!("{words}\n").into())
}

/// The head of anything but a page, which may do nothing if it is opened by itself.
pub(super) fn head(status: StatusCode) -> Builder {
    common_head(status).header(header::CONTENT_SECURITY_POLICY, "default-src 'none'")
}

pub(super) fn page_head(status: StatusCode) -> Builder {
    common_head(status)
        .header(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY)
        .header(header::REFERRER_POLICY, "same-origin")
}

pub(super) fn common_head(status: StatusCode) -> Builder {
    hyper::Response::builder()
        .status(status)
        .header(header::CACHE_CONTROL, "no-cache")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
}
