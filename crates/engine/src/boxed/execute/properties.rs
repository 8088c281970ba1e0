//! `$o->name`: reading a property, finding it to write to it, and assigning to it.
//!
//! Since PHP 5 an object's handlers do the work. In PHP 4 an object is a table inside its zval, and is
//! separated before a write just as an array is.

use zval_trace::CopyCause;

use super::operands::Address;
use super::{Executor, Instruction};
use crate::heap::{Place, Value};
use crate::messages::Message;
use crate::messages::execution::*;
use crate::messages::objects::UNDEFINED_PROPERTY;
use crate::program::Operand;
use crate::runtime::{Access, Flow};

pub(super) const PROPERTY_OF_OFFSET: &str = "writing to a property of a string offset";

impl Executor {
    /// `ZEND_FETCH_OBJ_R` and its like.
    #[inline]
    pub(super) fn fetch_property(
        &mut self,
        op: &Instruction,
        access: Access,
        make_reference: bool,
    ) -> Flow<()> {
        if !self.quirks.memory.objects_are_handles {
            return self.fetch_from_instance(op, access);
        }
        if !access.writes() {
            return self.read_object_property(op, access);
        }
        let name = self.input(op.op2)?;
        let container = self.container(op.op1, access)?;
        if let Address::Offset { .. } = container {
            return self.fail_or_refuse(&STRING_OFFSET_AS_OBJECT, PROPERTY_OF_OFFSET);
        }
        if access.creates() {
            self.make_object_if_blank(container)?;
        }
        let Some(object) = self.overloading_object(container) else {
            if container != Address::Error {
                self.shared().report(&PROPERTY_OF_NON_OBJECT_FETCHED, &[])?;
            }
            self.give_address(op.result, Address::Error);
            return Ok(());
        };
        let name = self.member_name(name);
        if let Some(place) = self.shared().property_place(object, name, access)? {
            return self.give_member(op.result, container, Address::Slot(place), access, make_reference);
        }
        let overloaded = self.shared().read_property(object, name, access)?;
        self.give_owned(op.result, overloaded);
        Ok(())
    }

    /// `zend_fetch_property_address_read_helper`.
    #[inline]
    fn read_object_property(&mut self, op: &Instruction, access: Access) -> Flow<()> {
        let object = self.read_container(op.op1, access)?.value();
        if self.class_of(object).is_some() {
            let name = self.input(op.op2)?;
            let name = self.member_name(name);
            let property = self.shared().read_property(object, name, access)?;
            self.give_owned(op.result, property);
            return Ok(());
        }
        if self.quirks.properties.names_are_read_for_non_objects || !matches!(op.op2, Operand::Cv(_)) {
            self.input(op.op2)?;
        }
        if access != Access::Isset {
            self.shared().report(&PROPERTY_OF_NON_OBJECT_READ, &[])?;
        }
        self.give_null(op.result);
        Ok(())
    }

    /// PHP 4's `zend_fetch_property_address`.
    fn fetch_from_instance(&mut self, op: &Instruction, access: Access) -> Flow<()> {
        let container = self.address(op.op1, access)?;
        if access.creates() {
            self.make_object_if_blank(container)?;
            if let Value::Object(_) = self.value_at(container) {
                self.separate_address(container)?;
            }
        }
        let name = self.read(op.op2)?;
        let property = match self.value_at(container) {
            Value::Object(object) => {
                let (table, name) = (self.property_table(object), self.held_string(name)?);
                let key = self.string_key(name);
                let found = self.heap.find(table, key);
                if found.is_none() && self.minds_missing_member(access) {
                    let name = self.heap.string(name).to_vec();
                    self.shared().report(&UNDEFINED_PROPERTY, &[b"", &name])?;
                }
                match found {
                    Some(position) => Address::Slot(Place::Element(table, position)),
                    None if access.creates() => Address::Slot(self.find_or_add(table, key)),
                    None => Address::Missing,
                }
            }
            _ if access.creates() => Address::Error,
            _ => Address::Missing,
        };
        if access.writes() {
            return self.give_member(op.result, container, property, access, false);
        }
        self.give_zval(op.result, self.zval_at(property));
        Ok(())
    }

    /// `ZEND_ASSIGN_OBJ`.
    pub(super) fn assign_property(&mut self, op: &Instruction) -> Flow<()> {
        let data = self.take_op_data();
        let container = self.container(op.op1, Access::Write)?;
        let (name, value) = (self.input(op.op2)?, self.input(data.op1)?);
        let object = match container {
            Address::Offset { .. } => return self.fail(&STRING_OFFSET_AS_ARRAY, &[]),
            Address::Error => None,
            _ => {
                self.make_default_object(container, true)?;
                self.object_to_change(container, &PROPERTY_OF_NON_OBJECT_ASSIGNED)?
            }
        };
        let Some(object) = object else {
            self.give_null(op.result);
            return Ok(());
        };
        let name = self.member_name(name);
        self.assign_through_handler(value, op.result, |machine, value| {
            machine.write_property(object, name, value).map(drop)
        })
    }

    /// The zval of the object whose property is about to change: `make_real_object`.
    pub(super) fn object_to_change(
        &mut self,
        container: Address,
        complaint: &Message,
    ) -> Flow<Option<Value>> {
        self.make_default_object(container, self.quirks.zvals.default_objects_are_announced_first)?;
        let object = self.overloading_object(container);
        if object.is_none() {
            self.shared().report(complaint, &[])?;
        }
        Ok(object)
    }

    /// As [`Self::make_object_if_blank`], with a message before or after.
    fn make_default_object(&mut self, container: Address, announces_first: bool) -> Flow<()> {
        if announces_first && self.is_blank(self.value_at(container)) {
            self.separate_address(container)?;
            let floor = self.calls.held.len();
            if !self.quirks.zvals.default_objects_are_announced_first {
                // 5.6 guards against an error handler that unsets the variable.
                let zval = Value::Cell(self.zval_at(container));
                self.heap.retain(zval);
                self.calls.held.push(zval);
            }
            self.shared().report(&DEFAULT_OBJECT, &[])?;
            self.shared().release_held(floor);
        }
        if self.make_object_if_blank(container)? && !announces_first {
            self.shared().report(&DEFAULT_OBJECT, &[])?;
        }
        Ok(())
    }

    /// Turns null, false or an empty string into a `stdClass`, and says whether it did.
    fn make_object_if_blank(&mut self, container: Address) -> Flow<bool> {
        let Address::Slot(place) = container else { return Ok(false) };
        if self.heap.read(place).is_undef() || !self.is_blank(self.value_at(container)) {
            return Ok(false);
        }
        let zval = self.separate(place, CopyCause::Write)?;
        let object = self.shared().new_standard_object()?;
        self.overwrite(zval, Value::Object(object));
        Ok(true)
    }
}
