//! The answers to requests under `/staff`.
//!
//! Each must come over HTTPS or from this machine, and from no other site's page. All but the opening
//! of a link then need a cookie, and all that tell of the class need the page's key as well.

use std::borrow::Cow;

use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, StatusCode};
use jiff::Timestamp;
use tracing::{error, info};
use url::form_urlencoded;

use super::Routes;
use super::routes::{Response, Upgrade, common_head, file, head, page_head, plain, upgraded};
use crate::course::{Office, SignIn, Token};
use crate::dashboard::WhichGame;
use crate::state::BoxError;

const NOT_PRIVATE: &str = "Staff pages are served only over HTTPS, or to the server's own machine \
    as localhost. Behind a proxy, the setting web_proxies must name it. gridhall dashboard prints a \
    link that works.";

/// A replay has its script inside it, so it is kept from the dashboard's cookie and key.
const REPLAY_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
    script-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

/// How many cookies of the right name are tried. Another site on the host may have set one too.
const MOST_COOKIES: usize = 4;

impl Routes<'_> {
    /// `path` is what follows `/staff`.
    pub(super) async fn staff(
        &self,
        path: &str,
        request: &Request<()>,
    ) -> hyper::http::Result<Response> {
        let mut response = match self.try_staff(path, request).await {
            Ok(response) => response,
            Err(failure) => {
                error!(%failure, "cannot answer for the dashboard");
                plain(
                    head(StatusCode::INTERNAL_SERVER_ERROR),
                    "The journal cannot be used just now.",
                )?
            }
        };
        let headers = response.headers_mut();
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
        Ok(response)
    }

    async fn try_staff(&self, path: &str, request: &Request<()>) -> Result<Response, BoxError> {
        let headers = request.headers();
        let refuse = |words: &str| Ok(plain(head(StatusCode::FORBIDDEN), words)?);
        if !self.site.is_private(self.peer, self.local, headers) {
            return refuse(NOT_PRIVATE);
        } else if self.site.check_origin(headers, self.slips).await.is_err() {
            return refuse("Only gridhall's own dashboard can ask for this.");
        } else if request.method() != Method::GET {
            let head = head(StatusCode::METHOD_NOT_ALLOWED).header(header::ALLOW, "GET");
            return Ok(plain(head, "This can only be read.")?);
        }

        if path == "/enter"
            && let Some(link) = query(request, "token")
            && let Some(response) = self.enter(Token(link.into()), request).await?
        {
            return Ok(response);
        }
        let sign_in = self.sign_in(request).await?;
        let key = Token(query(request, "key").unwrap_or_default().into());
        Ok(match (path, sign_in) {
            ("", _) => plain(head(StatusCode::SEE_OTHER).header(header::LOCATION, "staff/"), ""),
            ("/enter", Some(_)) if request.uri().query().is_some() => {
                plain(head(StatusCode::SEE_OTHER).header(header::LOCATION, "./"), "")
            }
            ("/enter", _) | (_, None) => signed_out(),
            ("/live" | "/replay", Some(sign_in)) if !sign_in.has_key(&key) => signed_out(),
            ("/live", Some(sign_in)) => upgraded(request, Upgrade::Staff(sign_in.into())),
            ("/replay", Some(sign_in)) => self.replay(request, &sign_in).await,
            (_, Some(_)) => match self.assets.get(request.uri().path()) {
                Some(asset) => file(asset, headers),
                None => plain(head(StatusCode::NOT_FOUND), "There is no such page."),
            },
        }?)
    }

    /// Spends a link, unless it cannot be.
    async fn enter(
        &self,
        link: Token,
        request: &Request<()>,
    ) -> Result<Option<Response>, BoxError> {
        let Self { dashboard, services, .. } = self;
        let now = Timestamp::now();
        // A guess must not cost a turn at writing to the journal.
        let guess = link.clone();
        if !dashboard.read(services, move |reader| Ok(guess.is_link(reader, now)?)).await? {
            return Ok(None);
        }
        let begun = dashboard.write(services, move |mut tables| {
            let (cookie, key) = (Token::random(), Token::random());
            let sign_in = SignIn::begin(&link, [&cookie, &key], now, &mut tables)?;
            if let Some(SignIn { staff, .. }) = &sign_in {
                Office::new(tables, staff, now)
                    .record(None, "signed in to the dashboard".into())?;
            }
            Ok(sign_in.map(|sign_in| (sign_in, cookie, key)))
        });
        let Some((sign_in, Token(cookie), Token(key))) = begun.await? else { return Ok(None) };
        info!(who = sign_in.staff.who(), peer = %self.peer, "signed in");

        // With no path given, it is sent to `/staff`, below whatever path a proxy adds.
        let mut cookie = format!("{}={cookie}; HttpOnly; SameSite=Strict", self.cookie_name());
        if self.site.is_encrypted(self.peer, request.headers()) {
            cookie += "; Secure";
        }
        if sign_in.days.is_some() {
            cookie += &format!("; Max-Age={}", sign_in.expires.duration_since(now).as_secs());
        }
        let head = head(StatusCode::SEE_OTHER).header(header::SET_COOKIE, cookie);
        Ok(Some(plain(head.header(header::LOCATION, format!("./#key={key}")), "")?))
    }

    async fn sign_in(&self, request: &Request<()>) -> Result<Option<SignIn>, BoxError> {
        let name = self.cookie_name() + "=";
        let lists = request.headers().get_all(header::COOKIE).into_iter();
        let lists = lists.map(|list| String::from_utf8_lossy(list.as_bytes())).collect::<Vec<_>>();
        let own = lists
            .iter()
            .flat_map(|list| list.split(';'))
            .filter_map(|it| it.trim().strip_prefix(&name));
        for cookie in own.take(MOST_COOKIES).map(|it| Token(it.into())).collect::<Vec<_>>() {
            let read = move |reader: &_| Ok(SignIn::read(&cookie, reader, Timestamp::now())?);
            if let Some(sign_in) = self.dashboard.read(self.services, read).await? {
                return Ok(Some(sign_in));
            }
        }
        Ok(None)
    }

    /// Two servers on one host share a browser's cookies.
    fn cookie_name(&self) -> String {
        format!("gridhall_staff_{}", self.local.port())
    }

    async fn replay(
        &self,
        request: &Request<()>,
        sign_in: &SignIn,
    ) -> hyper::http::Result<Response> {
        let [student, assignment] =
            ["student", "assignment"].map(|name| query(request, name).unwrap_or_default().into());
        let which = match query(request, "session").and_then(|id| id.parse().ok()) {
            Some(session) => WhichGame::InHand(session),
            None => WhichGame::Graded { student, assignment },
        };
        match self.dashboard.replay_page(&which, &sign_in.staff, self.services).await {
            Ok(page) => common_head(StatusCode::OK)
                .header(header::CONTENT_TYPE, "text/html; charset=utf-8")
                .header(header::CONTENT_SECURITY_POLICY, REPLAY_POLICY)
                .body(page.into()),
            Err(failure) => plain(head(StatusCode::NOT_FOUND), &format!("No replay: {failure}.")),
        }
    }
}

fn signed_out() -> hyper::http::Result<Response> {
    page_head(StatusCode::FORBIDDEN)
        .header(header::CONTENT_TYPE, "text/html; charset=utf-8")
        .body(include_str!("../../pages/signed-out/index.html").into())
}

fn query<'a>(request: &'a Request<()>, name: &str) -> Option<Cow<'a, str>> {
    let mut pairs = form_urlencoded::parse(request.uri().query()?.as_bytes());
    pairs.find(|(own, _)| own == name).map(|(_, value)| value)
}
