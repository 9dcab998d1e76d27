//! The key by which clients know this server.

use anyhow::Context;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::ssh_key::{HashAlg, LineEnding, PrivateKey};

use crate::records::journal::{HOST_KEY, TableWriter};

/// An Ed25519 key. It is kept in the journal, which is private, and so is in every backup.
pub(crate) struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// The journal's key, which is made if it has none.
    pub(crate) fn read_or_make(tables: &mut TableWriter) -> anyhow::Result<Self> {
        let fresh = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
        let stored = tables.fact_or(HOST_KEY, &fresh.to_openssh(LineEnding::LF)?)?;
        let key = PrivateKey::from_openssh(stored);
        key.map(Self).context("the SSH host key is damaged; restore a backup, or pass --ssh off")
    }

    /// What a client shows when it first connects: `SHA256:` and 43 characters.
    pub(crate) fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}
