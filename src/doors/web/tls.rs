//! The certificate for HTTPS.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use itertools::Itertools;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{CertificateError, Error, RootCertStore, ServerConfig};

use crate::config::read_text;

/// A certificate with its chain and its key.
pub(crate) struct Certificate {
    pub(super) acceptor: TlsAcceptor,
    own: CertificateDer<'static>,
}

impl Certificate {
    /// Reads it from PEM files, which may be one and the same.
    pub(crate) fn read(chain: &Path, key: &Path) -> anyhow::Result<Self> {
        let (chain_name, key_name) = (chain.display(), key.display());
        let chain: Vec<_> = (CertificateDer::pem_slice_iter(read_text(chain)?.as_bytes()))
            .try_collect()
            .map_err(|_| anyhow!("{chain_name} is cut short or damaged"))?;
        let own = chain.first().cloned().with_context(|| {
            format!("{chain_name} has no PEM block that begins BEGIN CERTIFICATE")
        })?;
        let key = PrivateKeyDer::from_pem_slice(read_text(key)?.as_bytes()).map_err(|_| {
            anyhow!("{key_name} has no whole PEM block for a PRIVATE KEY with no passphrase")
        })?;
        let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, key)
            .map_err(|cause| match cause {
                Error::InconsistentKeys(_) => anyhow!(
                    "{key_name} is not the key of the certificate that comes first in {chain_name}"
                ),
                Error::InvalidCertificate(_) => {
                    anyhow!("{chain_name} does not begin with an X.509 certificate of version 3")
                }
                other => anyhow!("cannot use the key {key_name}: {other}"),
            })?;
        Ok(Self { acceptor: Arc::new(config).into(), own })
    }

    /// Why a browser would refuse it now for `host`, whoever has signed it.
    pub(crate) fn doubt(&self, host: &str) -> Option<String> {
        let own = ParsedCertificate::try_from(&self.own).ok()?;
        // Its dates are checked before its signer is looked for.
        let (no_roots, now) = (RootCertStore::empty(), UnixTime::now());
        let dates = verify_server_cert_signed_by_trust_anchor(&own, &no_roots, &[], now, &[]);
        let name = ServerName::try_from(host.trim_matches(['[', ']'])).ok()?;
        let fault = match dates {
            Err(Error::InvalidCertificate(CertificateError::ExpiredContext { .. })) => {
                "has expired".into()
            }
            Err(Error::InvalidCertificate(CertificateError::NotValidYetContext { .. })) => {
                "is not valid yet".into()
            }
            _ => {
                verify_server_name(&own, &name).err()?;
                format!("is not for {host}; web_url sets the name that players are given")
            }
        };
        Some(format!("browsers will refuse the page, because its certificate {fault}"))
    }
}
