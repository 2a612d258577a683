//! Keeps what has been made until it goes unused.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use ahash::AHashMap;

/// A counted pointer that is compared by identity. Holding it keeps the address from being used again.
#[derive(Clone)]
pub struct Shared<P>(pub P);

impl<P: Deref> PartialEq for Shared<P> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(&*self.0, &*other.0)
    }
}

impl<P: Deref> Eq for Shared<P> {}

impl<P: Deref> Hash for Shared<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::from_ref(&*self.0).cast::<()>().hash(state);
    }
}

impl<P: Deref> Deref for Shared<P> {
    type Target = P::Target;

    fn deref(&self) -> &P::Target {
        &self.0
    }
}

/// Each value is held with whether it has been asked for since the last trim.
pub struct Cache<K, V>(AHashMap<K, (V, bool)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(AHashMap::new())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn get_or_make<E>(&mut self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<&mut V, E> {
        let (value, is_used) = match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert((make()?, true)),
        };
        *is_used = true;
        Ok(value)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.0.iter_mut().map(|(key, (value, _))| (key, value))
    }

    pub fn key_of(&self, wanted: &V) -> Option<&K>
    where
        V: PartialEq,
    {
        self.0.iter().find(|(_, (value, _))| value == wanted).map(|(key, _)| key)
    }

    /// Drops what has not been asked for since the last call.
    pub fn trim(&mut self) {
        self.0.retain(|_, (_, is_used)| std::mem::take(is_used));
    }
}
