//! Writing to `$object->name`. An object is a handle, so the variable that holds it never separates.

use std::mem::discriminant;

use super::Executor;
use super::arithmetic::quick_arithmetic;
use super::assign::Step;
use super::decode::{Kind, Op, Slot};
use crate::heap::{Counted, ObjectId, Place, Value};
use crate::inline::opcode::{RefSource, WritePurpose};
use crate::messages::Message;
use crate::messages::execution::*;
use crate::messages::inline_executor::*;
use crate::program::Operator;
use crate::runtime::{Access, Flow, Machine, Stop};

impl Executor {
    /// The bare value of the variable op1, or `$this`.
    #[inline(always)]
    pub(super) fn container_value(&mut self, op: &Op) -> Flow<Value> {
        if !op.op1.is_used() {
            return self.this();
        }
        Ok(self.place(op.op1).map_or(Value::Null, |place| self.heap.deref(self.heap.read(place))))
    }

    /// The object op1. If it is something else, this complains, and gives `None` where that is a warning.
    /// The caller has read the name op2, since that comes first.
    #[inline(always)]
    fn object_to_write(&mut self, op: &Op, access: Access, complaint: &Message) -> Flow<Option<ObjectId>> {
        match self.container_value(op)? {
            Value::Object(id) => Ok(Some(id)),
            other => self.make_real_object(op, other, access, complaint),
        }
    }

    /// PHP 7 puts a new `stdClass` in place of null, false or the empty string: `make_real_object`.
    fn make_real_object(
        &mut self,
        op: &Op,
        value: Value,
        access: Access,
        complaint: &Message,
    ) -> Flow<Option<ObjectId>> {
        if value.is_undef() && access != Access::Write {
            self.undefined(op.op1)?;
        }
        let Some(variable) = self.place(op.op1).filter(|_| access != Access::Unset) else { return Ok(None) };
        let is_empty = match value {
            Value::String(string) => self.heap.string(string).is_empty(),
            other => matches!(other, Value::Undef | Value::Null | Value::Bool(false)),
        };
        if !is_empty || !self.quirks.execution.empty_values_become_objects {
            let name = self.read_quietly(op.op2);
            let name = self.shared().to_bytes(name)?;
            return self.report(complaint, &[&name, &self.value_name(value)]).map(|()| None);
        }
        if self.typed_property_at(variable).is_some() || self.is_typed_reference(self.heap.read(variable)) {
            return Err(self.shared().not_modelled("a default object in a typed property"));
        }
        let id = self.shared().new_standard_object()?;
        self.store(variable, Value::Object(id), Slot::default())?;
        self.while_held(Value::Object(id), |this| {
            this.report(&DEFAULT_OBJECT, &[])?;
            Ok((this.heap.holders(Counted::Object(id)) > 1).then_some(id))
        })
    }

    /// Where the property op2 is. It is `None` if that is for `__get` to say.
    #[inline(always)]
    fn property_place(&mut self, op: &Op, id: ObjectId, access: Access) -> Flow<Option<Place>> {
        if let Some(place) = self.plain_place(op, id, true) {
            return Ok(Some(place));
        }
        let name = self.read_quietly(op.op2);
        self.shared().property_place(Value::Object(id), name, access)
    }

    /// `FETCH_OBJ_W`, `FETCH_OBJ_RW` and `FETCH_OBJ_UNSET`.
    pub(super) fn fetch_property_place(
        &mut self,
        op: &Op,
        access: Access,
        purpose: WritePurpose,
    ) -> Flow<()> {
        self.read(op.op2)?;
        match self.object_to_write(op, access, &PROPERTY_OF_NON_OBJECT_FETCHED)? {
            None if access == Access::Unset => self.put(op.result, Value::Null),
            None => self.give_place(op.result, None),
            Some(id) => match self.property_place(op, id, access)? {
                Some(place) => {
                    self.prepare_typed(place, purpose)?;
                    self.give_place(op.result, Some(place));
                }
                None => {
                    let name = self.read_quietly(op.op2);
                    let slot = self.shared().read_property(Value::Object(id), name, access)?;
                    let slot = self.unwrap_lone_reference(slot);
                    self.put(op.result, slot);
                }
            },
        }
        self.free(op.op2);
        self.free_container(op);
        Ok(())
    }

    /// Has a typed property agree to what is about to be done to it: `zend_handle_fetch_obj_flags`.
    pub(super) fn prepare_typed(&mut self, place: Place, purpose: WritePurpose) -> Flow<()> {
        let becomes_array =
            matches!(self.heap.deref(self.heap.read(place)), Value::Undef | Value::Null | Value::Bool(false));
        match purpose {
            _ if self.typed_property_at(place).is_none() => Ok(()),
            WritePurpose::Reference => self.shared().typed_reference_to(place).map(drop),
            WritePurpose::Element if becomes_array => self.shared().check_auto_array(place),
            _ => Ok(()),
        }
    }

    /// `FETCH_OBJ_FUNC_ARG`.
    pub(super) fn fetch_property_argument(&mut self, op: &Op, purpose: WritePurpose) -> Flow<()> {
        match (self.pending().sends_by_reference, op.op1.kind) {
            (true, Kind::Literal | Kind::Tmp) => self.report(&TEMPORARY_IN_WRITE_CONTEXT, &[]),
            (true, _) => self.fetch_property_place(op, Access::Write, purpose),
            (false, _) => self.fetch_property(op, Access::Read),
        }
    }

    /// `ASSIGN_OBJ`.
    #[inline(never)]
    pub(super) fn assign_property(&mut self, op: &Op) -> Flow<()> {
        match self.quirks.execution.properties_read_their_value_first {
            true => self.read(op.data).and_then(|_| self.read(op.op2))?,
            false => self.read(op.op2).and_then(|_| self.read(op.data))?,
        };
        let Some(id) = self.object_to_write(op, Access::Write, &PROPERTY_OF_NON_OBJECT_ASSIGNED)? else {
            return self.give_up(op);
        };
        if let Some(place) = self.plain_place(op, id, true) {
            let value = self.take_quietly(op.data)?;
            self.store(place, value, op.result)?;
        } else {
            let (name, value) = (self.read_quietly(op.op2), self.read_quietly(op.data));
            match self.shared().write_property(Value::Object(id), name, value)? {
                Some(converted) => self.give(op.result, converted),
                None => self.give_shared(op.result, self.read_quietly(op.data)),
            }
        }
        self.free_operands(op)
    }

    fn give_up(&mut self, op: &Op) -> Flow<()> {
        self.give(op.result, Value::Null);
        self.free_operands(op)
    }

    /// `ASSIGN_OBJ_OP`.
    #[inline(always)]
    pub(super) fn update_property(&mut self, op: &Op, operator: Operator) -> Flow<()> {
        // A property's type cannot mind a value of the type that it already has.
        if let Some((place, old)) = self.cached_property(op, true)
            && let Some(new) = quick_arithmetic(operator, old, self.peek(op.data))
            && discriminant(&old) == discriminant(&new)
        {
            self.heap.write(place, new);
            self.give(op.result, new);
            self.forget(op.data);
            self.free(op.op1);
            return Ok(());
        }
        self.update_any_property(op, operator)
    }

    #[inline(never)]
    fn update_any_property(&mut self, op: &Op, operator: Operator) -> Flow<()> {
        self.read(op.op2)?;
        self.read(op.data)?;
        let Some(id) = self.object_to_write(op, Access::Update, &PROPERTY_OF_NON_OBJECT_ASSIGNED)? else {
            return self.give_up(op);
        };
        let (place, operand) = (self.property_place(op, id, Access::Update)?, self.read_quietly(op.data));
        match place {
            Some(place) => self.update(place, operator, operand, op.result)?,
            None => {
                self.update_by_magic(op, id, false, |machine, old| machine.binary(operator, old, operand))?
            }
        }
        self.free_operands(op)
    }

    /// `PRE_INC_OBJ` and its three siblings.
    pub(super) fn step_property(&mut self, op: &Op, step: Step) -> Flow<()> {
        self.read(op.op2)?;
        let Some(id) = self.object_to_write(op, Access::Update, &PROPERTY_OF_NON_OBJECT_STEPPED)? else {
            return self.give_up(op);
        };
        match self.property_place(op, id, Access::Update)? {
            Some(place) => self.step(place, step, op.result)?,
            None => {
                let name = self.read_quietly(op.op2);
                self.update_by_magic(op, id, step.gives_old, |machine, old| match step.apply(machine, old) {
                    Err(Stop::Throw) => write_back_unchanged(machine, id, name, old).and(Err(Stop::Throw)),
                    other => other,
                })?
            }
        }
        self.free_operands(op)
    }

    /// Reads, changes and writes back: `zend_assign_op_overloaded_property`.
    fn update_by_magic(
        &mut self,
        op: &Op,
        id: ObjectId,
        gives_old: bool,
        change: impl FnOnce(&mut dyn Machine, Value) -> Flow<Value>,
    ) -> Flow<()> {
        let name = self.read_quietly(op.op2);
        let result = self.shared().holding(|machine| {
            let object = machine.hold_shared(Value::Object(id));
            let slot = machine.read_property(object, name, Access::Read).map(|slot| machine.hold(slot))?;
            // `__get` may return a reference, which `__set` is about to write through.
            let old =
                if gives_old && machine.heap.is_reference(slot) { machine.hold_shared(slot) } else { slot };
            let new = change(machine, old)?;
            // A stored value is read where it lies, with no count.
            if !gives_old
                && let Value::String(name) = name
                && machine.reads_past_hooks(id, machine.heap.string(name))
            {
                let slot = machine.unhold(slot);
                machine.release(slot);
            }
            let new = machine.keeping(new, |machine| {
                let converted = machine.write_property(object, name, new)?;
                machine.release(converted.unwrap_or_default());
                Ok(())
            })?;
            if !gives_old {
                return Ok(new);
            }
            machine.release(new);
            Ok(machine.heap.copy_value(old))
        })?;
        self.give(op.result, result);
        Ok(())
    }

    /// `ASSIGN_OBJ_REF`.
    pub(super) fn bind_property(&mut self, op: &Op, source: RefSource) -> Flow<()> {
        self.read(op.op2)?;
        let Some(id) = self.object_to_write(op, Access::Write, &PROPERTY_OF_NON_OBJECT_FETCHED)? else {
            return self.give_up(op);
        };
        let Some(place) = self.property_place(op, id, Access::Write)? else {
            let name = self.read_quietly(op.op2);
            let access = if self.getter_for(op, id).is_some() { Access::Read } else { Access::Write };
            let slot = self.shared().read_property(Value::Object(id), name, access)?;
            self.release(slot);
            return self.report(&REFERENCE_INTO_OVERLOADED_OBJECT, &[]);
        };
        self.bind_to_operand(Some(place), op.data, source, op.result)?;
        self.free_operands(op)
    }

    /// `UNSET_OBJ`.
    pub(super) fn unset_property(&mut self, op: &Op) -> Flow<()> {
        let (object, name) = (self.container_value(op)?, self.read(op.op2)?);
        if matches!(object, Value::Object(_)) {
            self.shared().unset_property(object, name)?;
        }
        self.free_operands(op)
    }
}

/// A `++` that has thrown still writes, which may complain too. No method runs with an exception in flight.
fn write_back_unchanged(machine: &mut dyn Machine, id: ObjectId, name: Value, old: Value) -> Flow<()> {
    let class = machine.classes.class(machine.heap.object(id).class);
    if class.magic.set.is_none() && !class.has_hooks {
        let converted = machine.write_property(Value::Object(id), name, machine.heap.deref(old))?;
        machine.release(converted.unwrap_or_default());
    }
    Ok(())
}
