//! `foreach`, which holds a zval for as long as it runs and moves the array's own internal pointer.

use zval_trace::CopyCause;

use super::operands::{Address, Input};
use super::temporaries::Role;
use super::{Executor, Instruction};
use crate::heap::{ArrayId, CellId, Counted, Key, ObjectId, Place, Position, Value};
use crate::messages::execution::FOREACH_OVER_SCALAR;
use crate::program::Operand;
use crate::quirks::boxed_code::Foreach;
use crate::runtime::{Access, Flow};

/// Where a loop goes on from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bookmark {
    /// Wherever the internal pointer is.
    Pointer,
    /// This entry if it is still there, and else the internal pointer: `HashPointer`.
    Entry {
        array: ArrayId,
        position: Position,
        key: Key,
        slot: Value,
        rebuilds: u32,
    },
    Property(ObjectId, Position),
    /// The last entry has been handed out, so that one added since is not seen.
    End,
    Iterator {
        has_started: bool,
    },
}

/// One round of a loop: where the value is, and its key. An iterator gives its key when asked.
type Round = (Place, Option<Key>);

impl Executor {
    /// `ZEND_FE_RESET`.
    pub(super) fn start_foreach(&mut self, op: &Instruction, variable: bool, by_reference: bool) -> Flow<()> {
        let subject =
            if variable { self.variable_to_walk(op.op1, by_reference)? } else { self.value_to_walk(op.op1)? };
        if self.is_traversable(subject) {
            return self.start_iterator(op, subject, by_reference);
        }
        let bookmark = match self.heap.deref(subject) {
            Value::Array(array) if array == self.globals => {
                self.discard(subject);
                return Err(self.shared().not_modelled("foreach over $GLOBALS"));
            }
            Value::Array(array) => Some(self.rewind(array)),
            Value::Object(object) if self.quirks.objects.properties_in_slots => {
                Some(Bookmark::Property(object, 0))
            }
            Value::Object(object) => {
                let table = self.property_table(object);
                Some(self.rewind(table))
            }
            _ => None,
        };
        self.hold_for_loop(op.result, subject, bookmark.unwrap_or(Bookmark::End));
        if self.quirks.boxed_code.foreach == Foreach::Pairs {
            // PHP 4 leaves by the way of the `FE_FETCH` that follows, and without a warning.
            if bookmark.is_none() {
                self.jump(self.frame.instruction(self.frame.next).op2);
            }
        } else if bookmark.is_none() {
            self.shared().report(&FOREACH_OVER_SCALAR, &[])?;
            self.jump(op.op2);
        } else if matches!(self.heap.deref(subject), Value::Array(array) if self.heap.array(array).is_empty())
        {
            self.jump(op.op2);
        }
        Ok(())
    }

    /// One more count on a variable's zval, which is separated because its pointer is about to move.
    fn variable_to_walk(&mut self, operand: Operand, by_reference: bool) -> Flow<Value> {
        let Address::Slot(place) = self.address(operand, Access::Read)? else {
            return Ok(self.heap.wrap(Value::Null));
        };
        let slot = self.heap.read(place);
        let is_array = matches!(self.heap.deref(slot), Value::Array(_));
        let has_pointer = is_array || (self.class_of(slot).is_some() && !self.is_traversable(slot));
        if has_pointer || self.quirks.boxed_code.foreach == Foreach::Pairs {
            let zval = self.separate(place, CopyCause::Foreach)?;
            if by_reference && is_array {
                self.heap.set_is_ref(zval, true);
            }
        }
        let zval = self.heap.read(place);
        Ok(self.heap.retain(zval))
    }

    /// A count on the zval of an expression. Since PHP 5, an array that others share by value is copied.
    fn value_to_walk(&mut self, operand: Operand) -> Flow<Value> {
        let garbage = self.context.garbage.len();
        let zval = match self.input(operand)? {
            Input::Zval(zval) => zval,
            other => return Ok(Value::Cell(self.new_zval(other, CopyCause::Foreach))),
        };
        let own_counts = (self.context.garbage.len() - garbage) as u32;
        let sharers = self.heap.refcount(Counted::Cell(zval)).saturating_sub(own_counts);
        let is_object = self.class_of(Value::Cell(zval)).is_some();
        let style = self.quirks.boxed_code.foreach;
        if style == Foreach::Writes && is_object && sharers > 0 && !self.is_traversable(Value::Cell(zval)) {
            self.undercount("its foreach lets go of an object twice after taking hold of it once")?;
            return Ok(Value::Cell(zval));
        }
        if style != Foreach::Pairs && sharers > 1 && !is_object && !self.heap.cell(zval).is_ref {
            return Ok(Value::Cell(self.heap.copy_to_new_zval(Value::Cell(zval), CopyCause::Foreach)));
        }
        // The operand's own count passes to the loop, so that `is_ref` stays as it is.
        Ok(self.claim(Value::Cell(zval)))
    }

    /// Takes `subject`.
    fn start_iterator(&mut self, op: &Instruction, subject: Value, by_reference: bool) -> Flow<()> {
        // The iterator takes a count of its own, and until then the operand keeps the object alive.
        if self.is_shared(self.zval_in(subject)) {
            self.heap.drop_shared(subject);
        } else {
            self.discard(subject);
        }
        let wrapper = self.shared().new_iterator(subject, by_reference)?;
        if !self.quirks.zvals.reading_unlocks_first && self.context.garbage.last() == Some(&subject) {
            self.clean_garbage(self.context.garbage.len() - 1);
        }
        let zval = self.heap.wrap(Value::Object(wrapper));
        self.hold_for_loop(op.result, zval, Bookmark::Iterator { has_started: false });
        let has_elements =
            self.shared().iterator_rewind(wrapper).and_then(|()| self.shared().iterator_valid(wrapper));
        if !has_elements.inspect_err(|_| self.free_temporary(op.result))? {
            self.jump(op.op2);
        }
        Ok(())
    }

    fn hold_for_loop(&mut self, result: Operand, zval: Value, bookmark: Bookmark) {
        self.store(result, Role::Loop(bookmark), zval);
        if self.quirks.zvals.foreach_locks_twice {
            self.relock(result);
        }
    }

    fn rewind(&mut self, table: ArrayId) -> Bookmark {
        self.heap.array_mut(table).pointer = 0;
        self.bookmark(table)
    }

    /// `zend_hash_get_pointer`.
    #[inline]
    fn bookmark(&self, table: ArrayId) -> Bookmark {
        if !self.quirks.zvals.foreach_saves_position {
            return Bookmark::Pointer;
        }
        let entry = self.heap.entry_from(table, self.heap.array(table).pointer);
        let rebuilds = self.heap.array(table).rebuilds;
        entry.map_or(Bookmark::End, |(position, key, slot)| Bookmark::Entry {
            array: table,
            position,
            key,
            slot,
            rebuilds,
        })
    }

    /// `ZEND_FE_FETCH`.
    pub(super) fn advance_foreach(
        &mut self,
        op: &Instruction,
        with_key: bool,
        by_reference: bool,
    ) -> Flow<()> {
        let (Operand::Var(number), Role::Loop(mut bookmark)) = (op.op1, self.role(op.op1)) else {
            return Err(self.shared().corruption("it goes on with a foreach that it never started"));
        };
        let slot = self.slot(number);
        let subject = self.heap.deref(self.heap.stack[slot]);
        let round = match (subject, bookmark) {
            (Value::Object(wrapper), Bookmark::Iterator { has_started }) => {
                bookmark = Bookmark::Iterator { has_started: true };
                self.next_of_iterator(wrapper, has_started).inspect_err(|_| self.free_temporary(op.op1))?
            }
            (Value::Array(array), _) => self.next_entry(array, &mut bookmark),
            (Value::Object(object), _) => self.next_visible_property(object, &mut bookmark),
            _ => self.shared().report(&FOREACH_OVER_SCALAR, &[]).map(|()| None)?,
        };
        self.context.temporaries[slot].role = Role::Loop(bookmark);
        let Some((place, key)) = round else {
            self.jump(op.op2);
            return Ok(());
        };
        let key = match (key, subject) {
            _ if !with_key => Value::Undef,
            (None, Value::Object(wrapper)) => {
                self.shared().iterator_key(wrapper).inspect_err(|_| self.free_temporary(op.op1))?
            }
            (key, _) => self.heap.duplicate(key.map_or(Value::Null, Value::from)),
        };
        if self.quirks.boxed_code.foreach == Foreach::Pairs {
            self.give_pair(op.result, self.zval_in(self.heap.read(place)), key);
            return Ok(());
        }
        let data = self.take_op_data();
        self.give_value(data.result, key);
        if by_reference {
            self.make_reference(place)?;
            self.give_address(op.result, Address::Slot(place));
        } else {
            self.give_zval(op.result, self.zval_in(self.heap.read(place)));
        }
        Ok(())
    }

    /// PHP 4 gives a copy of the value, or with a key an array that shares the value. Takes `key`.
    fn give_pair(&mut self, result: Operand, value: CellId, key: Value) {
        let given = if key.is_undef() {
            let copy = self.heap.duplicate(Value::Cell(value));
            self.note_copy_of(Input::Zval(value), copy, CopyCause::Foreach);
            copy
        } else {
            let value = self.heap.retain(Value::Cell(value));
            self.list_of(vec![value, key])
        };
        self.give_value(result, given);
    }

    #[inline]
    fn next_entry(&mut self, array: ArrayId, bookmark: &mut Bookmark) -> Option<Round> {
        let table = self.heap.array_mut(array);
        match *bookmark {
            Bookmark::End => table.pointer = table.end(),
            // PHP looks for the bucket under its old key, and so loses one that has been renumbered.
            Bookmark::Entry { array: id, position, key, slot, rebuilds }
                if id == array && rebuilds != table.rebuilds && table.refilled != Some(position) =>
            {
                let new = table.spliced_in.0..table.spliced_in.1;
                let is_same =
                    |at: &Position| !new.contains(at) && table.entry_from(*at) == Some((*at, key, slot));
                table.pointer = (0..table.end()).find(is_same).unwrap_or(table.pointer);
            }
            Bookmark::Entry { array: id, position, key, .. }
                if id == array
                    && table
                        .entry_from(position)
                        .is_some_and(|found| (found.0, found.1) == (position, key)) =>
            {
                table.pointer = position;
            }
            // An entry that was removed and added again gets the address of its old bucket.
            Bookmark::Entry { array: id, key: Key::Int(index), .. } if id == array => {
                table.pointer = table.find_int(index).unwrap_or(table.pointer);
            }
            _ => {}
        }
        let (position, key, _) = table.entry_from(table.pointer)?;
        table.pointer = position + 1;
        *bookmark = self.bookmark(array);
        Some((Place::Element(array, position), Some(key)))
    }

    fn next_visible_property(&mut self, object: ObjectId, bookmark: &mut Bookmark) -> Option<Round> {
        let scope = self.frame.call.scope;
        if self.quirks.objects.properties_in_slots {
            let position = match *bookmark {
                Bookmark::Property(id, position) if id == object => position,
                Bookmark::End => return None,
                _ => 0,
            };
            let (next, key, place) = self.next_property(object, position, scope)?;
            let is_last = self.next_property(object, next, scope).is_none();
            *bookmark = if is_last { Bookmark::End } else { Bookmark::Property(object, next) };
            return Some((place, Some(key)));
        }
        let table = self.property_table(object);
        loop {
            let position = self.heap.array(table).pointer;
            let found = self.next_property(object, position, scope);
            self.heap.array_mut(table).pointer =
                found.map_or(self.heap.array(table).end(), |(next, ..)| next);
            let (_, key, place) = found?;
            if matches!(key, Key::String(_)) || !self.quirks.zvals.foreach_skips_numbered_properties {
                return Some((place, Some(key)));
            }
        }
    }

    /// `FE_RESET` has already asked whether there is a first element.
    fn next_of_iterator(&mut self, wrapper: ObjectId, has_started: bool) -> Flow<Option<Round>> {
        if has_started {
            self.shared().iterator_next(wrapper)?;
            if !self.shared().iterator_valid(wrapper)? {
                return Ok(None);
            }
        }
        Ok(Some((self.shared().iterator_current(wrapper)?, None)))
    }
}
