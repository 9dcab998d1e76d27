//! Reads the certificate for HTTPS.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use itertools::Itertools;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// What accepts connections with the certificate chain and the key in these PEM files.
pub(crate) fn read_certificate(chain: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let (chain_name, key_name) = (chain.display(), key.display());
    let chain: Vec<_> = CertificateDer::pem_file_iter(chain)
        .and_then(Itertools::try_collect)
        .with_context(|| format!("cannot read the certificate {chain_name}"))?;
    ensure!(!chain.is_empty(), "{chain_name} has no PEM block that begins BEGIN CERTIFICATE");
    let key = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read a PEM key with no passphrase from {key_name}"))?;
    let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .with_context(|| format!("{key_name} is not the key of the certificate {chain_name}"))?;
    Ok(Arc::new(config).into())
}
