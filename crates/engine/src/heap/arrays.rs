//! Arrays: tables on the heap. [`super::growth`] gives them room.
//!
//! Nothing here separates. A writer must already be the array's only holder.

use zval_trace::CopyCause;

use super::sizes::ARRAY_HEADER;
use super::strings::hash_bytes;
use super::table::{MIN_CAPACITY, hash_int};
use super::{ArrayId, Counted, Heap, Key, Position, Table, Value};

/// How many variables `init_executor` makes room for.
const GLOBALS_AT_FIRST: usize = 50;

/// `$_GET`, `$_POST`, `$_COOKIE`, `$_FILES`, `$argv`, `$argc` and `$_SERVER`.
const PREDEFINED_GLOBALS: usize = 7;

/// What each bucket of capacity takes of the engine's budget.
pub(super) const BUCKET_BYTES: usize = 32;

/// How many symbol tables PHP keeps for later calls: `SYMTABLE_CACHE_SIZE`.
const SPARE_SYMBOL_TABLES: usize = 32;

impl Heap {
    #[inline(always)]
    pub(crate) fn array(&self, id: ArrayId) -> &Table {
        self.arrays.get(id)
    }

    /// For the pointer and the next index. Entries change through the methods below.
    #[inline(always)]
    pub(crate) fn array_mut(&mut self, id: ArrayId) -> &mut Table {
        self.arrays.get_mut(id)
    }

    pub(crate) fn new_array(&mut self) -> ArrayId {
        self.new_array_for(0)
    }

    /// The array of the global variables, which is never copied.
    pub(crate) fn new_symbol_table(&mut self) -> ArrayId {
        let table = self.new_array_for(GLOBALS_AT_FIRST);
        self.symbol_table = Some(table);
        table
    }

    /// An empty array with room for this many entries: `zend_new_array`. Check `reserve` first if it is big.
    pub(crate) fn new_array_for(&mut self, entries: usize) -> ArrayId {
        let (id, table) = self.arrays.allocate();
        table.capacity = (entries.min(1 << 26) as u32).next_power_of_two().max(MIN_CAPACITY);
        self.meter.note_allocation(Counted::Array(id), ARRAY_HEADER + table.capacity as usize * BUCKET_BYTES);
        self.allocate_block(ARRAY_HEADER);
        id
    }

    /// A hash table whose first buckets are lent to what lives elsewhere: an object's declared properties,
    /// or a frame's compiled variables. In PHP they hold `IS_INDIRECT` pointers.
    pub(crate) fn new_array_lending(&mut self, buckets: usize, room: usize) -> ArrayId {
        let id = self.new_array_for(room);
        self.array_mut(id).lent = buckets as u32;
        if buckets > 0 {
            self.unpack_array(id);
        }
        id
    }

    /// From PHP 7, the table of the globals, which has the predefined variables and the compiled ones.
    pub(crate) fn new_global_symbols(&mut self, variables: usize) -> ArrayId {
        let lent = PREDEFINED_GLOBALS + variables;
        self.new_array_lending(lent, lent.max(GLOBALS_AT_FIRST))
    }

    /// A call's symbol table, in the blocks of an earlier one if any is spare: `zend_rebuild_symbol_table`.
    pub(crate) fn new_call_symbols(&mut self, variables: usize) -> ArrayId {
        let spare = self.spare_symbol_tables.pop();
        let (capacity, block) = spare.unwrap_or_default();
        self.count_blocks(spare.map_or(0, |_| ARRAY_HEADER), 0);
        let id = self.new_array_for(variables.max(capacity as usize));
        let table = self.array_mut(id);
        (table.lent, table.block, table.is_call_symbols) = (variables as u32, block, true);
        if variables > 0 || block > 0 {
            self.unpack_array(id);
        }
        id
    }

    /// Counts this many elements as moved into an array.
    pub(crate) fn note_moved_entries(&mut self, id: ArrayId, entries: usize) {
        let bucket = if self.array(id).is_packed() {
            self.quirks.packed_bucket_bytes
        } else {
            self.quirks.bucket_bytes
        };
        self.meter.note_moved(entries * bucket);
    }

    #[inline]
    pub(crate) fn find(&self, id: ArrayId, key: Key) -> Option<Position> {
        match key {
            Key::Int(index) => self.array(id).find_int(index),
            Key::String(name) => {
                let string = self.strings.get(name);
                let is_wanted = |other| other == key || self.key_is(other, string.bytes());
                self.array(id).find_in_chain(self.hash_of(name), is_wanted)
            }
        }
    }

    /// Finds a string key by its bytes.
    pub(crate) fn find_name(&self, id: ArrayId, name: &[u8]) -> Option<Position> {
        self.meter.burn_bytewise(name.len());
        self.array(id).find_in_chain(hash_bytes(name), |key| self.key_is(key, name))
    }

    fn key_is(&self, key: Key, name: &[u8]) -> bool {
        let Key::String(id) = key else { return false };
        let bytes = self.string(id);
        if bytes.len() == name.len() {
            self.meter.burn_bytes(name.len());
        }
        bytes == name
    }

    /// Where the first entry at or after a position is. Passing over holes costs fuel.
    #[inline(always)]
    pub(crate) fn position_from(&self, id: ArrayId, position: Position) -> Option<Position> {
        let table = self.array(id);
        let found = table.position_from(position)?;
        if found != position {
            self.meter.burn_bytewise(table.inner_holes().min((found - position) as usize));
        }
        Some(found)
    }

    /// The entry at [`Self::position_from`].
    #[inline]
    pub(crate) fn entry_from(&self, id: ArrayId, position: Position) -> Option<(Position, Key, Value)> {
        let table = self.array(id);
        self.position_from(id, position).map(|at| (at, table.key_at(at), table.value_at(at)))
    }

    /// The slot under a key, borrowed.
    #[inline]
    pub(crate) fn get(&self, id: ArrayId, key: Key) -> Option<Value> {
        self.find(id, key).map(|position| self.array(id).value_at(position))
    }

    /// Adds a key that is not there yet: `zend_hash_add_new`. Takes `slot`, and retains `key`.
    #[inline]
    pub(crate) fn add(&mut self, id: ArrayId, key: Key, slot: Value) -> Position {
        self.retain(key.into());
        self.make_room(id, key);
        let hash = match key {
            Key::Int(index) => hash_int(index),
            Key::String(name) => self.hash_of(name),
        };
        let counts_negative_keys = self.quirks.next_index_follows_negative_keys;
        let table = self.arrays.get_mut(id);
        if let Key::Int(index) = key
            && (index >= 0 || counts_negative_keys)
        {
            table.next_index = table.next_index.max(Some(index.saturating_add(1)));
        }
        table.push(key, hash, slot)
    }

    /// `zend_hash_update`. Takes `slot`, retains a new `key`, and returns any old slot to be released.
    #[must_use]
    pub(crate) fn insert(&mut self, id: ArrayId, key: Key, slot: Value) -> Value {
        match self.find(id, key) {
            Some(position) => self.replace(super::Place::Element(id, position), slot),
            None => {
                self.add(id, key, slot);
                Value::Undef
            }
        }
    }

    /// `zend_hash_next_index_insert`. Takes `slot`, unless that key is taken and it gives `None`.
    #[inline(always)]
    pub(crate) fn push(&mut self, id: ArrayId, slot: Value) -> Option<Position> {
        match self.array_mut(id).push_to_list(slot) {
            None => self.push_anywhere(id, slot),
            position => position,
        }
    }

    fn push_anywhere(&mut self, id: ArrayId, slot: Value) -> Option<Position> {
        let table = self.array(id);
        let index = table.next_index.unwrap_or(0);
        // Before PHP 5.6, `array_pop` can step back onto a key that is still there.
        let may_be_taken = index == i64::MAX || self.is_boxed();
        (!may_be_taken || table.find_int(index).is_none()).then(|| self.add(id, Key::Int(index), slot))
    }

    /// Removes an entry, and returns its slot to be released (`Undef` if there was none).
    #[must_use]
    pub(crate) fn remove(&mut self, id: ArrayId, position: Position) -> Value {
        let Some((key, slot)) = self.array_mut(id).take(position) else { return Value::Undef };
        self.release_key(key);
        if !self.is_boxed() {
            let table = self.arrays.get_mut(id);
            let old_end = table.end();
            table.trim();
            for cursor in self.cursors.iter_mut().filter(|cursor| cursor.array == id) {
                if self.quirks.loops_follow_shrinking {
                    cursor.position = cursor.position.min(table.end());
                } else if cursor.position == position {
                    cursor.position = table.entry_from(position).map_or(old_end, |(next, ..)| next);
                }
            }
        }
        slot
    }

    /// Exchanges the contents of two arrays, so that a sort or a shift can build anew and keep the id.
    /// A cursor that was at the `n`th entry of `id` goes to the entry `moved(n)`.
    pub(crate) fn adopt_entries(&mut self, id: ArrayId, rebuilt: ArrayId, moved: &dyn Fn(usize) -> usize) {
        let table = std::mem::take(self.array_mut(id));
        for cursor in self.cursors.iter_mut().filter(|cursor| cursor.array == id) {
            cursor.position = moved(table.position_without_holes(cursor.position) as usize) as Position;
        }
        self.array_mut(rebuilt).rebuilds = table.rebuilds.wrapping_add(1);
        *self.array_mut(id) = std::mem::replace(self.array_mut(rebuilt), table);
        if self.array(id).block > 0 {
            self.fit_block(id, false);
        }
    }

    /// A new array with the same keys, sharing every slot: `zend_array_dup`. The caller notes the copy.
    pub(crate) fn duplicate_array(&mut self, id: ArrayId) -> ArrayId {
        let mut table = self.array(id).clone();
        table.map_slots(|key, slot| {
            self.retain(key.into());
            match slot {
                Value::Cell(cell) if self.cell(cell).value != Value::Array(id) => self.share_slot(slot),
                _ => self.retain(slot),
            }
        });
        let is_blank = table.is_empty() && table.lent == 0;
        let is_rebuilt = self.is_boxed() || is_blank;
        table.forget_layout(is_blank);
        let copy = self.new_array_for(if is_rebuilt { table.len() } else { table.capacity as usize });
        table.capacity = self.array(copy).capacity;
        if !self.quirks.copies_keep_array_pointer || table.entry_from(table.pointer).is_none() {
            table.pointer = 0;
        }
        if !self.quirks.copies_keep_next_index {
            // `zend_hash_copy` inserts the keys afresh, and so forgets any that were removed.
            let indexes = table
                .entries()
                .filter_map(|(key, _)| if let Key::Int(index @ 0..) = key { Some(index) } else { None });
            table.next_index = indexes.max().map(|index| index.saturating_add(1));
        } else if !self.is_boxed() && !table.is_packed() && table.end() as usize > table.len() {
            table.close_holes();
        }
        *self.array_mut(copy) = table;
        if !is_blank {
            self.fit_block(copy, false);
            self.note_moved_entries(copy, self.array(copy).len());
        }
        if self.quirks.loops_follow_copies {
            self.copy_cursors(id, copy);
        }
        copy
    }

    /// A duplicate for a built-in function to change, which the `copies` claim counts.
    pub(crate) fn copy_array(&mut self, id: ArrayId) -> ArrayId {
        let copy = self.duplicate_array(id);
        if id != self.empty_array {
            self.note_copy(Value::Array(id), Value::Array(copy), CopyCause::Result);
        }
        copy
    }

    /// Trades the caller's count on `id` for an array that only the caller holds: `SEPARATE_ARRAY`.
    #[inline]
    pub(crate) fn separate_array(&mut self, id: ArrayId) -> ArrayId {
        if self.arrays.header(id).count == 1 || self.symbol_table == Some(id) {
            return id;
        }
        self.copy_shared_array(id, CopyCause::Write)
    }

    /// Trades the caller's count on an array that others hold too for a copy.
    pub(crate) fn copy_shared_array(&mut self, id: ArrayId, cause: CopyCause) -> ArrayId {
        let copy = self.duplicate_array(id);
        if id != self.empty_array {
            self.note_copy(Value::Array(id), Value::Array(copy), cause);
        }
        self.drop_shared(Value::Array(id));
        copy
    }

    /// Frees an array of plain values that was built only to be measured, and leaves its blocks counted.
    pub(crate) fn free_keeping_blocks(&mut self, id: ArrayId) {
        let keys: Vec<_> = self.array(id).entries().map(|(key, _)| key).collect();
        keys.into_iter().for_each(|key| self.release_key(key));
        let blocks = ARRAY_HEADER + self.array(id).block as usize;
        self.free_array(id);
        self.count_blocks(0, blocks);
    }

    /// Frees an array whose entries have all been released.
    pub(super) fn free_array(&mut self, id: ArrayId) {
        let table = self.arrays.free(id);
        let (capacity, block, is_call_symbols) = (table.capacity, table.block, table.is_call_symbols);
        table.reset();
        self.meter.return_memory(ARRAY_HEADER + capacity as usize * BUCKET_BYTES);
        if is_call_symbols && self.spare_symbol_tables.len() < SPARE_SYMBOL_TABLES {
            return self.spare_symbol_tables.push((capacity, block));
        }
        self.free_block(ARRAY_HEADER);
        self.free_block(block as usize);
    }
}
