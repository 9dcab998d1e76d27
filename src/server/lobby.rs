//! The connections that are waiting to give a login, and which of them gives way when it is full.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tokio_util::sync::CancellationToken;

use crate::session::budget::AccountId;

/// Each connection has a number, which is the order that they came in.
#[derive(Default)]
pub(super) struct Lobby {
    by_address: HashMap<AccountId, BTreeMap<u64, CancellationToken>>,
    /// The addresses, by how many each has waiting.
    crowds: BTreeSet<(usize, AccountId)>,
    len: usize,
    arrivals: u64,
}

impl Lobby {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Gives a newcomer's number, and a token that is cancelled when they have left or must.
    pub(super) fn enter(&mut self, address: &AccountId) -> (u64, CancellationToken) {
        let number = self.arrivals;
        let token = CancellationToken::new();
        self.arrivals += 1;
        self.change(address, |waiting| {
            waiting.insert(number, token.clone());
        });
        (number, token)
    }

    pub(super) fn leave(&mut self, address: &AccountId, number: u64) {
        self.change(address, |waiting| {
            if let Some(token) = waiting.remove(&number) {
                token.cancel();
            }
        });
    }

    /// Sends away whoever has waited longest at the address that has most waiting. A script that
    /// fills the lobby thus pushes out its own connections, and none at another address.
    pub(super) fn displace_one(&mut self) {
        let Some((_, address)) = self.crowds.last().cloned() else { return };
        self.change(&address, |waiting| {
            if let Some((_, token)) = waiting.pop_first() {
                token.cancel();
            }
        });
    }

    fn change(
        &mut self,
        address: &AccountId,
        change: impl FnOnce(&mut BTreeMap<u64, CancellationToken>),
    ) {
        let mut waiting = self.by_address.remove(address).unwrap_or_default();
        self.crowds.remove(&(waiting.len(), address.clone()));
        self.len -= waiting.len();
        change(&mut waiting);
        self.len += waiting.len();
        if !waiting.is_empty() {
            self.crowds.insert((waiting.len(), address.clone()));
            self.by_address.insert(address.clone(), waiting);
        }
    }
}
