//! The table of what a class's objects do: `zend_object_handlers`.
//!
//! An executor never asks which class it has. It calls the method of the same name on the machine,
//! which looks here. A built-in class replaces some entries and keeps the rest of
//! [`ObjectHandlers::STANDARD`]; a subclass has its parent's table.
//!
//! Freeing an object and finding cycles through it must work without a machine, so those two belong
//! to its payload: see [`crate::heap::Native`].

use std::cmp::Ordering;

use super::{Access, Check, Contents, Purpose, dimensions, iterate, lifetime, listing, read, write};
use crate::heap::{ArrayId, Key, ObjectId, Place, Value};
use crate::messages::Message;
use crate::messages::containers::UPDATE_OF_UNREADABLE;
use crate::runtime::{Flow, Machine, Stop};

/// Each handler takes the machine, the object, and then what the method of its name takes.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::type_complexity, reason = "each signature is spelled once, beside its name")]
pub(crate) struct ObjectHandlers {
    /// Readies an object that has its default properties, as by attaching its payload.
    pub(crate) create: Option<fn(&mut dyn Machine, ObjectId)>,
    /// What `new` says, if only the engine may make one.
    pub(crate) refuses_new: Option<&'static Message>,
    pub(crate) read_property: fn(&mut dyn Machine, Value, Value, Access) -> Flow<Value>,
    pub(crate) write_property: fn(&mut dyn Machine, Value, Value, Value) -> Flow<Option<Value>>,
    pub(crate) property_place: fn(&mut dyn Machine, Value, Value, Access) -> Flow<Option<Place>>,
    pub(crate) has_property: fn(&mut dyn Machine, Value, Value, Check) -> Flow<bool>,
    pub(crate) unset_property: fn(&mut dyn Machine, Value, Value) -> Flow<()>,
    pub(crate) read_dimension: fn(&mut dyn Machine, Value, Option<Value>, Access) -> Flow<Value>,
    /// From PHP 7, where an element is that can be changed in place. `None` leaves it to `read_dimension`.
    pub(crate) dimension_place: fn(&mut dyn Machine, Value, Option<Value>, Access) -> Flow<Option<Place>>,
    /// Whether PHP's `read_dimension` would give a null pointer where this one gives null. Only `+=` and its like mind.
    pub(crate) lacks_zval: fn(&dyn Machine, Value, Value) -> bool,
    pub(crate) write_dimension: fn(&mut dyn Machine, Value, Option<Value>, Value) -> Flow<()>,
    pub(crate) has_dimension: fn(&mut dyn Machine, Value, Value, Check) -> Flow<bool>,
    pub(crate) unset_dimension: fn(&mut dyn Machine, Value, Value) -> Flow<()>,
    pub(crate) count: fn(&mut dyn Machine, Value) -> Flow<Option<i64>>,
    pub(crate) iterate: fn(&mut dyn Machine, Value, bool) -> Flow<ObjectId>,
    /// Orders two bare values, of which one or both are its objects. `None` leaves it to the usual rules.
    pub(crate) compare: fn(&mut dyn Machine, Value, Value) -> Flow<Option<Ordering>>,
    /// `None` if its objects cannot be cloned.
    pub(crate) clone: Option<fn(&mut dyn Machine, ObjectId) -> Flow<ObjectId>>,
    /// `(array) $object`, as an array of the caller's own.
    pub(crate) to_array: fn(&mut dyn Machine, ObjectId) -> Flow<ArrayId>,
    /// A table that stands in for its properties, borrowed: `get_properties_for`.
    pub(crate) exposed: fn(&mut dyn Machine, ObjectId, Purpose) -> Flow<Option<ArrayId>>,
    pub(crate) dump: fn(&mut dyn Machine, Value) -> Flow<Option<ArrayId>>,
    pub(crate) is_serializable: bool,
    /// What a figure shows inside it, besides any properties.
    pub(crate) contents: fn(&dyn Machine, ObjectId) -> Contents,
    /// Runs once before it is freed, if it `awaits_destructor`: `dtor_obj`.
    pub(crate) destruct: fn(&mut dyn Machine, ObjectId) -> Flow<()>,
}

impl ObjectHandlers {
    /// What the objects of a script's own classes do: `std_object_handlers`.
    pub(crate) const STANDARD: Self = Self {
        create: None,
        refuses_new: None,
        read_property: read::read_property,
        write_property: write::write_property,
        property_place: write::property_place,
        has_property: read::has_property,
        unset_property: write::unset_property,
        read_dimension: dimensions::read_dimension,
        dimension_place: |_, _, _, _| Ok(None),
        lacks_zval: |_, _, _| false,
        write_dimension: dimensions::write_dimension,
        has_dimension: dimensions::has_dimension,
        unset_dimension: dimensions::unset_dimension,
        count: dimensions::count,
        iterate: iterate::iterate,
        compare: |_, _, _| Ok(None),
        clone: Some(lifetime::clone),
        to_array: |machine, id| Ok(machine.object_to_array(id)),
        exposed: |_, _, _| Ok(None),
        dump: listing::dump,
        is_serializable: true,
        contents: |_, _| Contents::default(),
        destruct: lifetime::run_destructor,
    };
}

impl Default for &'static ObjectHandlers {
    fn default() -> Self {
        &ObjectHandlers::STANDARD
    }
}

impl dyn Machine + '_ {
    /// A slot with one count for the caller, which may be a reference. A missing property is null:
    /// before PHP 7, the shared one.
    pub(crate) fn read_property(&mut self, object: Value, name: Value, access: Access) -> Flow<Value> {
        (handlers_of(self, object)?.read_property)(self, object, name, access)
    }

    /// `value` is a slot or a bare value, borrowed; before PHP 7, pass a zval.
    ///
    /// It returns the bare value that a type has turned `value` into, for the caller to release.
    pub(crate) fn write_property(&mut self, object: Value, name: Value, value: Value) -> Flow<Option<Value>> {
        (handlers_of(self, object)?.write_property)(self, object, name, value)
    }

    /// Where a property is, created as null if need be. A typed one that is not set stays `Undef`.
    /// `None` means that `read_property` must answer instead.
    pub(crate) fn property_place(
        &mut self,
        object: Value,
        name: Value,
        access: Access,
    ) -> Flow<Option<Place>> {
        (handlers_of(self, object)?.property_place)(self, object, name, access)
    }

    pub(crate) fn has_property(&mut self, object: Value, name: Value, check: Check) -> Flow<bool> {
        (handlers_of(self, object)?.has_property)(self, object, name, check)
    }

    pub(crate) fn unset_property(&mut self, object: Value, name: Value) -> Flow<()> {
        (handlers_of(self, object)?.unset_property)(self, object, name)
    }

    /// `offset` is `None` for `[]`. It returns a slot with one count for the caller. If `access`
    /// writes, it also complains of a result that is no reference and no object.
    pub(crate) fn read_dimension(
        &mut self,
        object: Value,
        offset: Option<Value>,
        access: Access,
    ) -> Flow<Value> {
        (handlers_of(self, object)?.read_dimension)(self, object, offset, access)
    }

    pub(crate) fn dimension_place(
        &mut self,
        object: Value,
        offset: Option<Value>,
        access: Access,
    ) -> Flow<Option<Place>> {
        (handlers_of(self, object)?.dimension_place)(self, object, offset, access)
    }

    /// The old value for `$object[$offset] += …`. If there is none, PHP complains as if it had no object.
    pub(crate) fn read_dimension_to_update(
        &mut self,
        object: Value,
        offset: Option<Value>,
    ) -> Flow<Option<Value>> {
        let lacks_zval = (handlers_of(self, object)?.lacks_zval)(self, object, offset.unwrap_or_default());
        let read =
            if lacks_zval { Ok(None) } else { self.read_dimension(object, offset, Access::Read).map(Some) };
        if matches!(read, Ok(None) | Err(Stop::Throw)) {
            let class = self.type_or_class_name(object);
            self.report(&UPDATE_OF_UNREADABLE, &[&class])?;
        }
        read
    }

    /// `value` is borrowed.
    pub(crate) fn write_dimension(&mut self, object: Value, offset: Option<Value>, value: Value) -> Flow<()> {
        (handlers_of(self, object)?.write_dimension)(self, object, offset, value)
    }

    pub(crate) fn has_dimension(&mut self, object: Value, offset: Value, check: Check) -> Flow<bool> {
        (handlers_of(self, object)?.has_dimension)(self, object, offset, check)
    }

    pub(crate) fn unset_dimension(&mut self, object: Value, offset: Value) -> Flow<()> {
        (handlers_of(self, object)?.unset_dimension)(self, object, offset)
    }

    /// `None` if it cannot be counted.
    pub(crate) fn count_object(&mut self, object: Value) -> Flow<Option<i64>> {
        (handlers_of(self, object)?.count)(self, object)
    }

    /// A wrapper, for the caller to release, round an object whose class `is_traversable`.
    pub(crate) fn new_iterator(&mut self, object: Value, by_reference: bool) -> Flow<ObjectId> {
        (handlers_of(self, object)?.iterate)(self, object, by_reference)
    }

    /// The table that a built-in object offers in place of its properties, borrowed.
    pub(crate) fn exposed_table(&mut self, id: ObjectId, purpose: Purpose) -> Flow<Option<ArrayId>> {
        (self.handlers(id).exposed)(self, id, purpose)
    }

    /// The entries of that table, or else the properties, all borrowed.
    pub(crate) fn exposed_entries(&mut self, id: ObjectId, purpose: Purpose) -> Flow<Vec<(Key, Value)>> {
        Ok(match self.exposed_table(id, purpose)? {
            Some(table) => self.entries(table),
            None if purpose == Purpose::Export && self.has_hooks(id) => {
                self.entries_through_hooks(id, super::Audience::Anyone)?
            }
            None => self.property_entries(id),
        })
    }

    /// What `var_dump` and `print_r` show in place of the properties, as an array of the caller's own.
    /// `None` for an ordinary object.
    pub(crate) fn debug_properties(&mut self, object: Value) -> Flow<Option<ArrayId>> {
        (handlers_of(self, object)?.dump)(self, object)
    }
}

fn handlers_of(machine: &mut dyn Machine, object: Value) -> Flow<&'static ObjectHandlers> {
    machine.object_in(object).map(|id| machine.handlers(id))
}
