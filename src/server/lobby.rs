//! Connections that have no session, such as those waiting to give a login, and which of them gives
//! way when there are too many.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::session::budget::AccountId;

#[derive(Default)]
pub(super) struct Lobby(Mutex<Waiting>);

/// Each connection has a number, which is the order that they came in.
#[derive(Default)]
struct Waiting {
    by_address: HashMap<AccountId, BTreeMap<u64, CancellationToken>>,
    /// The addresses, by how many each has waiting.
    crowds: BTreeSet<(usize, AccountId)>,
    len: usize,
    arrivals: u64,
}

/// A place in a lobby, given up when it is dropped.
pub(super) struct LobbyPlace<'a> {
    lobby: &'a Lobby,
    address: AccountId,
    number: u64,
    /// It is cancelled when a newcomer needs the place.
    pub(super) displaced: CancellationToken,
}

impl Lobby {
    /// Gives a newcomer one of so many `places`. There is always one, if need be someone else's.
    pub(super) fn enter(&self, address: AccountId, places: usize) -> LobbyPlace<'_> {
        self.make_room(places);
        let mut all = self.0.lock();
        let number = all.arrivals;
        let displaced = CancellationToken::new();
        all.arrivals += 1;
        all.change(&address, |waiting| {
            waiting.insert(number, displaced.clone());
        });
        LobbyPlace { lobby: self, address, number, displaced }
    }

    /// If so many `places` are taken, sends away whoever has waited longest at the address that has
    /// most waiting. A script that fills the lobby thus pushes out its own connections, and none at
    /// another address.
    pub(super) fn make_room(&self, places: usize) {
        let mut all = self.0.lock();
        let Some((_, address)) = all.crowds.last().filter(|_| all.len >= places).cloned() else {
            return;
        };
        all.change(&address, |waiting| {
            if let Some((_, token)) = waiting.pop_first() {
                token.cancel();
            }
        });
    }
}

impl Drop for LobbyPlace<'_> {
    fn drop(&mut self) {
        self.lobby.0.lock().change(&self.address, |waiting| {
            waiting.remove(&self.number);
        });
    }
}

impl Waiting {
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
