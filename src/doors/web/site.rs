//! Which pages are this server's own, and whose word is taken for a player's address.

use std::net::{IpAddr, SocketAddr};

use dns_lookup::{AddrInfoHints, getaddrinfo};
use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};
use ipnet::IpNet;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;
use url::{Host, Url};

use super::Certificate;
use crate::course::Directions;

/// `AI_CANONNAME`, which is the same on every system.
const WANTS_FULL_NAME: i32 = 2;

/// The web door's settings. A reload replaces them.
#[derive(Default)]
pub(crate) struct Site {
    /// It is there if the door speaks HTTPS itself.
    pub tls: Option<Certificate>,
    /// Where players find the page, if the settings say.
    pub url: Option<Url>,
    pub proxies: Vec<IpNet>,
}

/// Why a request may not open a session, in the words that it is told.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Stranger {
    #[error(
        "Only gridhall's own page can play here. Behind a proxy, that is the address which the \
         setting web_url gives."
    )]
    OtherSite,
    #[error(
        "gridhall does not know itself by this name. Use the address on your slip, or ask your \
         instructor to set web_url in its settings."
    )]
    UnknownName,
    #[error("The proxy did not give the player's address in X-Forwarded-For.")]
    BadForwarding,
}

impl Site {
    /// What is wrong with its certificate, if anything.
    pub(crate) fn warning(&self) -> Option<String> {
        let tls = self.tls.as_ref()?;
        let machine = gethostname::gethostname();
        tls.doubt(self.url.as_ref().and_then(Url::host_str).or(machine.to_str())?)
    }

    /// Checks that a request comes from this server's own page, or from no page at all.
    pub(super) async fn check_origin(
        &self,
        headers: &HeaderMap,
        slips: &[Directions],
    ) -> Result<(), Stranger> {
        let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
        let origin = origin.to_str().ok().and_then(|it| Url::parse(it).ok());
        let origin = origin.ok_or(Stranger::OtherSite)?;
        if self.url.as_ref().is_some_and(|own| own.origin() == origin.origin()) {
            return Ok(());
        }
        let scheme = if self.tls.is_some() { "https" } else { "http" };
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let asked = Url::parse(&format!("{scheme}://{host}")).map(|url| url.origin());
        (asked == Ok(origin.origin())).ok_or(Stranger::OtherSite)?;
        match origin.host() {
            // Another site can point a name of its own at this machine, but has no certificate here.
            Some(Host::Domain(name)) if self.tls.is_none() => {
                self.is_own_name(name.trim_suffix('.'), slips).await.ok_or(Stranger::UnknownName)
            }
            _ => Ok(()),
        }
    }

    /// Where a request's player is. Each proxy adds whoever it heard from to the end of a list, and
    /// what comes before that is only the client's word.
    pub(super) fn player(
        &self,
        peer: SocketAddr,
        headers: &HeaderMap,
    ) -> Result<SocketAddr, Stranger> {
        let lists = headers.get_all("x-forwarded-for").iter();
        let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().split(',')).rev();
        let mut player = peer;
        while self.is_proxy(player)
            && let Some(hop) = hops.next().map(str::trim)
        {
            let ip = hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip()));
            let ip: IpAddr = ip.map_err(|_| Stranger::BadForwarding)?;
            player = SocketAddr::new(ip.to_canonical(), 0);
        }
        Ok(player)
    }

    /// Whether a request left its browser over HTTPS. A proxy says so, or else the page's address
    /// does.
    pub(super) fn is_encrypted(&self, peer: SocketAddr, headers: &HeaderMap) -> bool {
        if !self.is_proxy(peer) {
            return self.tls.is_some();
        }
        match (headers.get("x-forwarded-proto"), &self.url) {
            (Some(scheme), _) => scheme == "https",
            (None, Some(url)) => url.scheme() == "https",
            (None, None) => self.tls.is_some(),
        }
    }

    /// Whether no network carries a request in the clear, so that it may be for a staff page. One that
    /// has been passed on, or that was sent to another name, may come from anywhere.
    pub(super) fn is_private(
        &self,
        peer: SocketAddr,
        local: SocketAddr,
        headers: &HeaderMap,
    ) -> bool {
        let is_here = peer.ip().is_loopback() || peer.ip() == local.ip().to_canonical();
        let is_passed_on =
            ["x-forwarded-for", "x-forwarded-proto", "x-real-ip", "forwarded", "via"]
                .iter()
                .any(|&name| headers.contains_key(name));
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_for_here = Url::parse(&format!("http://{host}")).is_ok_and(|url| match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            address => address.is_some(),
        });
        self.is_encrypted(peer, headers) || is_here && is_for_here && !is_passed_on
    }

    fn is_proxy(&self, peer: SocketAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.contains(&peer.ip()))
    }

    async fn is_own_name(&self, name: &str, slips: &[Directions]) -> bool {
        static FULL_NAME: OnceCell<Option<String>> = OnceCell::const_new();
        let is_named = |own: &str| own.eq_ignore_ascii_case(name);
        // No one outside the local network can give out such a name.
        let is_local = !name.contains('.')
            || [".localhost", ".local"].iter().any(|domain| name.ends_with(domain));
        let look_up = async || spawn_blocking(full_name).await.ok().flatten();
        let pages = slips.iter().flat_map(|slips| &slips.page).chain(&self.url);
        is_local
            || pages.filter_map(Url::host_str).any(is_named)
            || gethostname::gethostname().to_str().is_some_and(is_named)
            || FULL_NAME.get_or_init(look_up).await.as_deref().is_some_and(is_named)
    }
}

/// This machine's name with its domain, as `hostname -f` has it. It may be slow.
fn full_name() -> Option<String> {
    let hints = AddrInfoHints { flags: WANTS_FULL_NAME, ..AddrInfoHints::default() };
    let found = getaddrinfo(gethostname::gethostname().to_str(), None, Some(hints)).ok()?;
    found.flatten().find_map(|info| info.canonname)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        pairs.iter().map(|&(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    #[tokio::test]
    async fn only_this_servers_own_page_may_open_a_session() {
        let site = Site {
            url: Some("https://puzzles.example.edu/hall/".parse().unwrap()),
            ..Site::default()
        };
        let page = "http://lab.example.edu:8023/".parse().ok();
        let slips = [Directions { page, ..Directions::default() }];
        for (host, origin, verdict) in [
            ("localhost:8023", "http://localhost:8023", Ok(())),
            ("[::1]:8023", "http://[::1]:8023", Ok(())),
            ("192.0.2.7", "http://192.0.2.7", Ok(())),
            ("lab.example.edu:80", "http://lab.example.edu", Ok(())),
            ("127.0.0.1:8023", "https://puzzles.example.edu", Ok(())),
            ("localhost:8023", "http://localhost:3000", Err(Stranger::OtherSite)),
            ("localhost:8023", "https://localhost:8023", Err(Stranger::OtherSite)),
            ("localhost:8023", "null", Err(Stranger::OtherSite)),
            ("other.example:8023", "http://other.example:8023", Err(Stranger::UnknownName)),
        ] {
            let request = headers(&[("host", host), ("origin", origin)]);
            assert_eq!(site.check_origin(&request, &slips).await, verdict, "{origin}");
        }
    }

    #[test]
    fn only_a_named_proxy_is_believed_and_only_about_whom_it_heard_from() {
        let site = Site { proxies: vec!["192.0.2.0/30".parse().unwrap()], ..Site::default() };
        for (peer, list, player) in [
            ("198.51.100.1:5", "203.0.113.9", Ok("198.51.100.1:5")),
            ("192.0.2.1:5", "203.0.113.9, 198.51.100.1", Ok("198.51.100.1:0")),
            ("192.0.2.1:5", "junk, [2001:db8::1]:7, 192.0.2.2", Ok("[2001:db8::1]:0")),
            ("192.0.2.1:5", "unknown", Err(Stranger::BadForwarding)),
        ] {
            let found = site.player(peer.parse().unwrap(), &headers(&[("x-forwarded-for", list)]));
            assert_eq!(found, player.map(|it| it.parse().unwrap()));
        }
    }
}
