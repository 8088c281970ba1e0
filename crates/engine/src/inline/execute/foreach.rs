//! `foreach`. By value it holds a count on the array, so that a write in the body separates. By
//! reference it walks the array itself, with a cursor that the heap keeps right as that changes.

use zval_trace::CopyCause;

use super::Executor;
use super::decode::{Kind, Op, Slot};
use super::operands::Note;
use crate::heap::{ArrayId, CellId, Counted, Key, LoopId, ObjectId, Place, Value};
use crate::messages::execution::FOREACH_OVER_SCALAR;
use crate::messages::objects::READONLY_REFERENCE;
use crate::runtime::Flow;

impl Executor {
    /// `FE_RESET_R`.
    pub(super) fn start_loop(&mut self, op: &Op, next: usize) -> Flow<usize> {
        self.set_note(op.result, Note::Position(0));
        match self.read(op.op1)? {
            Value::Array(_) => self.move_to_result(op).map(|()| next),
            subject if self.needs_iterator(subject) => self.start_iterator(op, subject, false, next),
            Value::Object(id) => self.move_to_result(op).map(|()| self.start_properties(op, id, next)),
            other => self.skip_loop(op, other),
        }
    }

    /// `FE_RESET_RW`.
    pub(super) fn start_loop_by_reference(&mut self, op: &Op, next: usize) -> Flow<usize> {
        self.set_note(op.result, Note::Position(0));
        let subject = match self.place(op.op1).map(|place| self.heap.read(place)) {
            None | Some(Value::Undef) => self.undefined(op.op1)?,
            Some(slot) => self.heap.deref(slot),
        };
        if self.needs_iterator(subject) {
            return self.start_iterator(op, subject, true, next);
        }
        if !matches!(subject, Value::Array(_) | Value::Object(_)) {
            return self.skip_loop(op, subject);
        }
        let reference = match op.op1.kind {
            Kind::Cv | Kind::Var => self.take_reference(op.op1),
            _ => self.take(op.op1).map(|value| self.new_reference(value))?,
        };
        self.put(op.result, reference);
        match (reference, subject) {
            (Value::Cell(cell), Value::Array(array)) => {
                let array = self.separate_for_loop(cell, array);
                let owner = self.loop_id(op.result);
                self.heap.set_cursor(owner, array, 0);
                self.set_note(op.result, Note::Cursor);
                Ok(next)
            }
            (_, Value::Object(id)) => Ok(self.start_properties(op, id, next)),
            _ => Ok(next),
        }
    }

    fn separate_for_loop(&mut self, reference: CellId, array: ArrayId) -> ArrayId {
        if self.heap.holders(Counted::Array(array)) == 1 {
            return array;
        }
        let own = self.heap.copy_shared_array(array, CopyCause::Foreach);
        self.heap.cell_mut(reference).value = Value::Array(own);
        own
    }

    fn start_properties(&mut self, op: &Op, id: ObjectId, next: usize) -> usize {
        self.prepare_listing(id);
        let table = self.heap.object(id).dynamic.map(|_| self.property_table(id));
        let is_empty = self.heap.object(id).slots.is_empty()
            && table.is_none_or(|table| self.heap.array(table).is_empty());
        if is_empty { op.op2.number() } else { next }
    }

    fn start_iterator(&mut self, op: &Op, subject: Value, by_reference: bool, next: usize) -> Flow<usize> {
        let iterator = self.shared().new_iterator(subject, by_reference)?;
        self.put(op.result, Value::Object(iterator));
        self.set_note(op.result, Note::Iterator { has_started: false });
        self.shared().iterator_rewind(iterator)?;
        let has_elements = self.shared().iterator_valid(iterator)?;
        self.free(op.op1);
        Ok(if has_elements { next } else { op.op2.number() })
    }

    fn skip_loop(&mut self, op: &Op, subject: Value) -> Flow<usize> {
        self.report(&FOREACH_OVER_SCALAR, &[&self.value_name(subject)])?;
        self.free(op.op1);
        Ok(op.op2.number())
    }

    /// `FE_FETCH_R`.
    #[inline(always)]
    pub(super) fn fetch_next(&mut self, op: &Op, exit: usize, next: usize) -> Flow<usize> {
        let slot = match (self.peek(op.op1), self.note(op.op1)) {
            (Value::Array(array), Note::Position(from)) => {
                let Some(position) = self.heap.position_from(array, from) else { return Ok(exit) };
                self.set_note(op.op1, Note::Position(position + 1));
                if op.result.is_used() {
                    self.give_shared(op.result, self.heap.array(array).key_at(position).into());
                }
                self.heap.array(array).value_at(position)
            }
            _ => match self.next_of_object(op)? {
                Some(place) => self.heap.read(place),
                None => return Ok(exit),
            },
        };
        if op.op2.kind == Kind::Cv {
            let value = self.share(slot);
            self.assign_variable(op.op2, value, Slot::default())?;
        } else {
            self.give_shared(op.op2, slot);
        }
        Ok(next)
    }

    /// Steps through an iterator or an object's properties. It gives the key, and returns where the value is.
    fn next_of_object(&mut self, op: &Op) -> Flow<Option<Place>> {
        let id = self.read_quietly(op.op1);
        let id = self.shared().object_in(id)?;
        let from = match self.note(op.op1) {
            Note::Iterator { has_started } => return self.next_of_iterator(op, id, has_started),
            Note::Position(from) => from,
            _ => 0,
        };
        // Among dynamic properties the heap keeps the position, since their table may close its holes.
        let (owner, object) = (self.loop_id(op.op1), self.heap.object(id));
        let (declared, table) = (object.slots.len() as u32, object.dynamic);
        let from = table
            .and_then(|table| self.heap.cursor(owner, table))
            .map_or(from, |position| declared + position);
        let scope = self.frame().call.scope;
        let Some((position, name, place)) = self.next_property(id, from, scope) else { return Ok(None) };
        self.set_note(op.op1, Note::Position(position));
        if let Place::Element(table, _) = place {
            self.heap.set_cursor(owner, table, position - declared);
        }
        if op.result.is_used() {
            let name = self.property_key(id, name, place);
            self.put(op.result, name);
        }
        Ok(Some(place))
    }

    /// The name of a property that is not public is cut out of its mangled key, into a new string.
    fn property_key(&mut self, id: ObjectId, name: Key, place: Place) -> Value {
        let stored = match place {
            Place::Property(_, slot) => {
                Key::String(self.classes.class(self.heap.object(id).class).slots[slot as usize].mangled)
            }
            Place::Element(table, position) => {
                self.heap.entry_from(table, position).map_or(name, |(_, key, _)| key)
            }
            _ => name,
        };
        match name {
            Key::String(name) if stored != Key::String(name) => Value::String(
                self.heap.build_string(|heap, bytes| bytes.extend_from_slice(heap.string(name))),
            ),
            _ => self.heap.retain(name.into()),
        }
    }

    fn next_of_iterator(&mut self, op: &Op, iterator: ObjectId, has_started: bool) -> Flow<Option<Place>> {
        self.set_note(op.op1, Note::Iterator { has_started: true });
        if has_started {
            self.shared().iterator_next(iterator)?;
            if !self.shared().iterator_valid(iterator)? {
                return Ok(None);
            }
        }
        let current = self.shared().iterator_current(iterator)?;
        if op.result.is_used() {
            let key = self.shared().iterator_key(iterator)?;
            self.put(op.result, key);
        }
        Ok(Some(current))
    }

    /// `FE_FETCH_RW`.
    pub(super) fn fetch_next_by_reference(&mut self, op: &Op, exit: usize, next: usize) -> Flow<usize> {
        let place = match (self.peek(op.op1), self.read_quietly(op.op1), self.note(op.op1)) {
            (Value::Cell(cell), Value::Array(array), Note::Cursor) => self.next_under_cursor(op, cell, array),
            (_, Value::Object(_), Note::Position(_) | Note::Iterator { .. }) => {
                self.next_property_to_bind(op)?
            }
            (_, Value::Array(_) | Value::Object(_), _) => {
                return Err(self
                    .shared()
                    .not_modelled("a foreach whose subject turns from an array into an object, or back"));
            }
            (_, other, _) => self.report(&FOREACH_OVER_SCALAR, &[&self.value_name(other)]).map(|()| None)?,
        };
        let Some(place) = place else { return Ok(exit) };
        let reference = self.share_reference(place);
        self.note_typed_reference(place);
        self.bind(Place::Stack(self.address(op.op2) as u32), reference);
        Ok(next)
    }

    /// `zend_hash_iterator_pos_ex`. A loop that finds a strange array in its variable separates it, and goes
    /// on from its internal pointer. One that finds its own does not, even if that is shared by now.
    fn next_under_cursor(&mut self, op: &Op, reference: CellId, array: ArrayId) -> Option<Place> {
        let owner = self.loop_id(op.op1);
        let (own, from) = self.heap.cursor(owner, array).map(|from| (array, from)).unwrap_or_else(|| {
            let own = self.separate_for_loop(reference, array);
            (own, self.heap.array(own).pointer)
        });
        let (position, key, _) = self.heap.entry_from(own, from)?;
        self.heap.set_cursor(owner, own, position + 1);
        self.give_shared(op.result, key.into());
        Some(Place::Element(own, position))
    }

    fn next_property_to_bind(&mut self, op: &Op) -> Flow<Option<Place>> {
        if let Value::Object(id) = self.read_quietly(op.op1)
            && self.heap.object(id).dynamic.is_some()
        {
            self.property_table(id);
        }
        let place = self.next_of_object(op)?;
        match place.and_then(|place| self.typed_property_at(place)).cloned() {
            Some(property) if property.modifiers.is_readonly => {
                Err(self.shared().error_about(&READONLY_REFERENCE, &property))
            }
            _ => Ok(place),
        }
    }

    /// `FE_FREE`.
    pub(super) fn end_loop(&mut self, subject: Slot) {
        if !matches!(self.peek(subject), Value::Array(_)) {
            let owner = self.loop_id(subject);
            self.heap.drop_cursor(owner);
        }
        self.free(subject);
    }

    fn loop_id(&self, subject: Slot) -> LoopId {
        LoopId { call: self.frame().serial, temporary: subject.index }
    }

    fn needs_iterator(&self, subject: Value) -> bool {
        self.is_traversable(subject) || matches!(subject, Value::Object(id) if self.has_hooks(id))
    }
}
