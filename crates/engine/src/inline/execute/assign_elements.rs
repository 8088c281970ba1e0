//! Changing `$container[$key]`: `=`, `+=` and `unset`. [`super::write_elements`] finds the element.

use super::Executor;
use super::decode::{Kind, Op};
use super::write_elements::Container;
use crate::heap::{Counted, Value};
use crate::messages::execution::*;
use crate::program::Operator;
use crate::runtime::{Access, Flow, KeyUse};

impl Executor {
    /// `ASSIGN_DIM`.
    #[inline(always)]
    pub(super) fn assign_element(&mut self, op: &Op) -> Flow<()> {
        let value = self.peek(op.data);
        if let (Value::Array(array), Kind::Cv, Kind::Unused) = (self.peek(op.op1), op.op1.kind, op.op2.kind)
            && value.is_immediate()
            && self.heap.holders(Counted::Array(array)) == 1
            && self.heap.push(array, value).is_some()
        {
            self.forget(op.data);
            self.give(op.result, value);
            return Ok(());
        }
        self.assign_any_element(op)
    }

    #[inline(never)]
    fn assign_any_element(&mut self, op: &Op) -> Flow<()> {
        match self.container(op, Access::Write)? {
            Container::Array(array) if !op.op2.is_used() && !self.peek(op.data).is_undef() => {
                let value = self.take(op.data)?;
                let is_added = self.append_element(array, value)?.is_some();
                self.give_shared(op.result, if is_added { value } else { Value::Null });
            }
            container => self.assign_into(op, container)?,
        }
        self.free_operands(op)
    }

    fn assign_into(&mut self, op: &Op, container: Container) -> Flow<()> {
        let place = match container {
            Container::Array(array)
                if self.peek(op.data).is_undef() && self.quirks.execution.elements_read_their_value_first =>
            {
                match self.unless_disturbed(array, |this| this.undefined(op.data))? {
                    Some(_) => self.element_place(array, op.op2, Access::Write)?,
                    None => None,
                }
            }
            Container::Array(array) if self.peek(op.data).is_undef() => {
                let place = self.element_place(array, op.op2, Access::Write)?;
                match place {
                    Some(_) => self.unless_disturbed(array, |this| this.undefined(op.data))?.and(place),
                    None => None,
                }
            }
            Container::Array(array) => self.element_place(array, op.op2, Access::Write)?,
            Container::Globals => self.read(op.data).and_then(|_| self.global_element(op, Access::Write))?,
            Container::Object(object) => {
                let (offset, value) = (self.offset_for_object(op.op2)?, self.read(op.data)?);
                self.give_shared(op.result, value);
                return self.with_object(object, |machine| machine.write_dimension(object, offset, value));
            }
            Container::String(place) => {
                if let Value::String(string) = self.heap.read(place)
                    && self.quirks.sharing.strings_separate_before_offset_checks
                {
                    let own = self.heap.separate_string(string);
                    self.heap.write(place, Value::String(own));
                }
                let (offset, value) = self.string_offset_and_value(op)?;
                let byte = self.shared().write_string_offset(place, offset, value)?;
                if op.result.is_used() {
                    let written = byte.map_or(Value::Null, |byte| self.name_value(&[byte]));
                    self.put(op.result, written);
                }
                return Ok(());
            }
            Container::Empty => None,
            Container::Unusable => self.read_if_used(op.op2).map(|_| None)?,
        };
        let value = self.take_quietly(op.data)?;
        self.store_if_found(place, value, op.result)
    }

    fn string_offset_and_value(&mut self, op: &Op) -> Flow<(i64, Value)> {
        if self.quirks.execution.strings_read_their_value_last || !op.op2.is_used() {
            return Ok((self.string_offset(op)?, self.read(op.data)?));
        }
        let offset = self.read(op.op2)?;
        self.read(op.data)?;
        Ok((self.shared().to_string_offset(offset)?, self.read_quietly(op.data)))
    }

    /// Reads the key before op1 is found to be a scalar, or is made an array if `even_for_new_array`.
    fn read_key_unless_usable(&mut self, op: &Op, even_for_new_array: bool) -> Flow<()> {
        let reads = !op.is_on_globals
            && match self.container_value(op)? {
                Value::Array(_) | Value::Object(_) | Value::String(_) => false,
                Value::Undef | Value::Null | Value::Bool(false) => even_for_new_array,
                _ => true,
            };
        if reads { self.read_if_used(op.op2).map(drop) } else { Ok(()) }
    }

    /// `ASSIGN_DIM_OP`.
    pub(super) fn update_element(&mut self, op: &Op, operator: Operator) -> Flow<()> {
        self.read_key_unless_usable(op, self.quirks.execution.new_arrays_read_their_key_twice)?;
        let place = match self.container(op, Access::Update)? {
            Container::Array(array) => self.element_place(array, op.op2, Access::Update)?,
            Container::Globals => self.global_element(op, Access::Update)?,
            Container::String(_) => return self.misuse_string_offset(op, &STRING_OFFSET_COMBINED),
            Container::Object(object) => {
                let (offset, operand) = (self.offset_for_object(op.op2)?, self.read(op.data)?);
                let updated = self.with_object(object, |machine| {
                    let old = machine.read_dimension_to_update(object, offset)?.unwrap_or(Value::Null);
                    machine.hold(old);
                    let new = machine.binary(operator, old, operand)?;
                    machine.keeping(new, |machine| machine.write_dimension(object, offset, new))
                })?;
                self.give(op.result, updated);
                return self.free_operands(op);
            }
            Container::Empty | Container::Unusable => None,
        };
        match place {
            Some(place) => {
                self.read(op.data).and_then(|operand| self.update(place, operator, operand, op.result))?
            }
            None => self.give(op.result, Value::Null),
        }
        self.free_operands(op)
    }

    /// `UNSET_DIM`.
    pub(super) fn unset_element(&mut self, op: &Op) -> Flow<()> {
        self.read_key_unless_usable(op, false)?;
        match self.container(op, Access::Unset)? {
            Container::Array(array) => {
                let key = self.unless_disturbed(array, |this| this.key(op.op2, KeyUse::Unset))?.flatten();
                if let Some(position) = key.and_then(|key| self.heap.find(array, key)) {
                    let old = self.heap.remove(array, position);
                    self.release(old);
                }
            }
            Container::Globals => self.unset_named(op.op2, 0)?,
            Container::Object(object) => {
                let offset = self.offset_for_object(op.op2)?.unwrap_or_default();
                self.shared().unset_dimension(object, offset)?;
            }
            Container::String(_) => self.read(op.op2).and_then(|_| self.report(&STRING_OFFSET_UNSET, &[]))?,
            Container::Empty => _ = self.read(op.op2)?,
            Container::Unusable => {}
        }
        self.free_operands(op)
    }
}
