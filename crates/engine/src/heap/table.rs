//! The ordered hash behind every array: `HashTable`.
//!
//! Buckets sit in one vector in the order of insertion, and removing one leaves a hole. A *packed*
//! table has the key `n` at position `n` and needs no hash. Any other has chains that thread through
//! the buckets. A table knows nothing of counts; [`super::arrays`] keeps those.

use super::{Key, Value};

/// An index into a table's buckets. It stays right until the table closes its holes.
pub(crate) type Position = u32;

const END_OF_CHAIN: Position = Position::MAX;

/// `HT_MIN_SIZE`.
pub(super) const MIN_CAPACITY: u32 = 8;

#[derive(Clone, Copy, Debug)]
struct Bucket {
    /// `Undef` in a hole.
    value: Value,
    key: Key,
    hash: u32,
    next: Position,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    /// The first bucket of each chain; empty while the table is packed.
    chains: Vec<Position>,
    len: u32,
    /// Everything before this position is a hole, which keeps a queue's head quick to find.
    first: Position,
    /// `nTableSize`, as PHP would have it.
    pub(super) capacity: u32,
    /// The size of PHP's block for the buckets; 0 until there has been one.
    pub(super) block: u32,
    /// How many of PHP's buckets point to slots elsewhere, and have no counterpart here.
    pub(super) lent: u32,
    /// Whether it holds a call's variables, so that PHP keeps its blocks for another call.
    pub(super) is_call_symbols: bool,
    /// Before PHP 7, if a sort has left the chains as they were: each position's rank in them.
    pub(super) ranks: Option<Box<[u32]>>,
    /// `nNextFreeElement`, once there has been an integer key that counts.
    pub(crate) next_index: Option<i64>,
    /// What `current()` reads: the first entry at or after this position.
    pub(crate) pointer: Position,
    /// How often a sort or a splice has given every entry a new position.
    pub(crate) rebuilds: u32,
    /// Where the last splice put a new element in a bucket with the old one's address.
    pub(crate) refilled: Option<Position>,
    /// The entries that a splice made in that rebuild, as the first and the end. None was there before.
    pub(crate) spliced_in: (Position, Position),
}

/// Spreads integer keys, so that multiples of a power of two do not share one chain.
pub(super) fn hash_int(index: i64) -> u32 {
    ((index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl Table {
    /// The number of entries.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The position after the last bucket: `nNumUsed`.
    #[inline(always)]
    pub(crate) fn end(&self) -> Position {
        self.buckets.len() as Position
    }

    #[inline(always)]
    pub(crate) fn is_packed(&self) -> bool {
        self.chains.is_empty()
    }

    pub(crate) fn capacity(&self) -> u32 {
        self.capacity.max(MIN_CAPACITY)
    }

    /// Of two entries on one chain, a lookup meets the one with the higher rank first.
    pub(crate) fn chain_rank(&self, position: Position) -> u32 {
        self.ranks.as_ref().and_then(|ranks| ranks.get(position as usize).copied()).unwrap_or(position)
    }

    /// Each entry's [`Self::chain_rank`], in order and with no number left out.
    pub(super) fn chain_ranks(&self) -> Vec<u32> {
        let positions = (0..self.end()).filter(|&position| !self.value_at(position).is_undef());
        let ranks: Vec<u32> = positions.map(|position| self.chain_rank(position)).collect();
        let mut sorted = ranks.clone();
        sorted.sort_unstable();
        ranks.iter().map(|rank| sorted.partition_point(|other| other < rank) as u32).collect()
    }

    /// Makes a clone into a table that has no block yet. A blank one has no holes and no hash either.
    pub(super) fn forget_layout(&mut self, is_blank: bool) {
        (self.block, self.ranks, self.is_call_symbols) = (0, None, false);
        if is_blank {
            self.buckets.clear();
            self.chains.clear();
            self.first = 0;
        }
    }

    /// The slot at a position: `Undef` in a hole or past the end.
    #[inline(always)]
    pub(crate) fn value_at(&self, position: Position) -> Value {
        self.buckets.get(position as usize).map_or(Value::Undef, |bucket| bucket.value)
    }

    #[inline(always)]
    pub(super) fn slot_mut(&mut self, position: Position) -> Option<&mut Value> {
        self.buckets
            .get_mut(position as usize)
            .map(|bucket| &mut bucket.value)
            .filter(|slot| !slot.is_undef())
    }

    /// Where the first entry at or after a position is.
    #[inline]
    pub(super) fn position_from(&self, position: Position) -> Option<Position> {
        let start = position.max(self.first);
        let holes = self.buckets.get(start as usize..)?.iter().position(|bucket| !bucket.value.is_undef())?;
        Some(start + holes as Position)
    }

    /// The key at a position that has an entry.
    #[inline(always)]
    pub(crate) fn key_at(&self, position: Position) -> Key {
        self.buckets[position as usize].key
    }

    /// The first entry at or after a position.
    #[inline]
    pub(crate) fn entry_from(&self, position: Position) -> Option<(Position, Key, Value)> {
        self.position_from(position).map(|at| (at, self.key_at(at), self.value_at(at)))
    }

    /// The first entry at or after a position whose key or slot may have a count.
    pub(super) fn counted_entry_from(&self, position: Position) -> Option<(Position, Key, Value)> {
        let is_counted = |bucket: &Bucket| {
            bucket.value.is_pointer() || (matches!(bucket.key, Key::String(_)) && !bucket.value.is_undef())
        };
        let skipped = self.buckets.get(position as usize..)?.iter().position(is_counted)?;
        self.entry_from(position + skipped as Position)
    }

    /// Appends to a list that has room and whose next key is its end. Most appends are like that.
    #[inline(always)]
    pub(super) fn push_to_list(&mut self, value: Value) -> Option<Position> {
        let (position, index) = (self.end(), i64::from(self.end()));
        if !self.is_packed()
            || position >= self.capacity
            || self.block == 0
            || self.next_index.unwrap_or(0) != index
        {
            return None;
        }
        self.buckets.push(Bucket { value, key: Key::Int(index), hash: hash_int(index), next: END_OF_CHAIN });
        self.len += 1;
        self.next_index = Some(index + 1);
        Some(position)
    }

    /// The last entry before a position.
    pub(crate) fn entry_before(&self, position: Position) -> Option<(Position, Key, Value)> {
        let earlier = &self.buckets[..position.min(self.end()) as usize];
        let at = earlier.iter().rposition(|bucket| !bucket.value.is_undef())?;
        Some((at as Position, earlier[at].key, earlier[at].value))
    }

    /// How many holes there are after the first entry.
    #[inline(always)]
    pub(crate) fn inner_holes(&self) -> usize {
        (self.end().saturating_sub(self.first) as usize).saturating_sub(self.len())
    }

    /// Each key and slot, in order.
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (Key, Value)> + '_ {
        self.buckets.iter().filter(|bucket| !bucket.value.is_undef()).map(|bucket| (bucket.key, bucket.value))
    }

    #[inline]
    pub(crate) fn find_int(&self, index: i64) -> Option<Position> {
        if self.is_packed() {
            Position::try_from(index).ok().filter(|&position| !self.value_at(position).is_undef())
        } else {
            self.find_in_chain(hash_int(index), |key| key == Key::Int(index))
        }
    }

    #[inline]
    pub(super) fn find_in_chain(&self, hash: u32, is_wanted: impl Fn(Key) -> bool) -> Option<Position> {
        let mut position = *self.chains.get(self.chain_of(hash))?;
        while let Some(bucket) = self.buckets.get(position as usize) {
            if bucket.hash == hash && is_wanted(bucket.key) {
                return Some(position);
            }
            position = bucket.next;
        }
        None
    }

    #[inline(always)]
    fn chain_of(&self, hash: u32) -> usize {
        hash as usize & self.chains.len().wrapping_sub(1)
    }

    /// Adds a key that is not there yet. In a packed table it must be an integer from [`Self::end`] on.
    #[inline]
    pub(super) fn push(&mut self, key: Key, hash: u32, value: Value) -> Position {
        if let (true, Key::Int(index)) = (self.is_packed(), key) {
            while i64::from(self.end()) < index {
                self.buckets.push(Bucket { value: Value::Undef, key, hash, next: END_OF_CHAIN });
            }
        }
        let position = self.end();
        self.buckets.push(Bucket { value, key, hash, next: END_OF_CHAIN });
        self.len += 1;
        if !self.is_packed() {
            if self.buckets.len() > self.chains.len() {
                self.rebuild_chains();
            } else {
                self.link(position);
            }
        }
        position
    }

    fn link(&mut self, position: Position) {
        let chain = self.chain_of(self.buckets[position as usize].hash);
        self.buckets[position as usize].next = std::mem::replace(&mut self.chains[chain], position);
    }

    /// Gives a packed table its hash, or any other a bigger one.
    pub(super) fn rebuild_chains(&mut self) {
        self.chains.clear();
        self.chains
            .resize((self.buckets.len() + 1).next_power_of_two().max(MIN_CAPACITY as usize), END_OF_CHAIN);
        for position in 0..self.end() {
            if !self.value_at(position).is_undef() {
                self.link(position);
            }
        }
    }

    /// Leaves a hole, and returns what was there.
    pub(super) fn take(&mut self, position: Position) -> Option<(Key, Value)> {
        let value = std::mem::take(self.slot_mut(position)?);
        let Bucket { key, hash, next, .. } = self.buckets[position as usize];
        if !self.is_packed() {
            self.unlink(position, hash, next);
        }
        self.len -= 1;
        if position <= self.first {
            self.first = position + 1;
        }
        Some((key, value))
    }

    fn unlink(&mut self, position: Position, hash: u32, next: Position) {
        let chain = self.chain_of(hash);
        let mut earlier = self.chains[chain];
        if earlier == position {
            self.chains[chain] = next;
            return;
        }
        while self.buckets[earlier as usize].next != position {
            earlier = self.buckets[earlier as usize].next;
        }
        self.buckets[earlier as usize].next = next;
    }

    /// Gives back the holes at the end.
    pub(super) fn trim(&mut self) {
        while self.buckets.pop_if(|bucket| bucket.value.is_undef()).is_some() {}
        self.first = self.first.min(self.end());
        self.pointer = self.pointer.min(self.end());
    }

    /// Where a position will be once the holes are closed.
    pub(super) fn position_without_holes(&self, position: Position) -> Position {
        self.buckets.iter().take(position as usize).filter(|bucket| !bucket.value.is_undef()).count()
            as Position
    }

    /// `zend_hash_rehash`. The table is no longer packed afterwards.
    pub(super) fn close_holes(&mut self) {
        if self.end() > self.len {
            self.ranks = self.ranks.is_some().then(|| self.chain_ranks().into());
            self.pointer = self.position_without_holes(self.pointer);
            self.buckets.retain(|bucket| !bucket.value.is_undef());
        }
        self.first = 0;
        self.rebuild_chains();
    }

    /// Replaces each slot, in order.
    #[inline]
    pub(super) fn map_slots(&mut self, mut change: impl FnMut(Key, Value) -> Value) {
        for bucket in self.buckets.iter_mut().filter(|bucket| !bucket.value.is_undef()) {
            bucket.value = change(bucket.key, bucket.value);
        }
    }

    /// Empties the table, keeping a small buffer for the next array in its place.
    pub(super) fn reset(&mut self) {
        let mut buckets = std::mem::take(&mut self.buckets);
        buckets.clear();
        buckets.shrink_to(MIN_CAPACITY as usize);
        *self = Self { buckets, ..Self::default() };
    }
}
