//! Walking a `Traversable`: `zend_object_iterator`.
//!
//! PHP wraps each walk in an object of its own, which takes a handle. That wrapper holds what is
//! walked. For a script's `Iterator` it also holds the current value until the next step.

use std::any::Any;

use super::dimensions::ask;
use crate::heap::{Footprint, Native, ObjectId, Place, Value};
use crate::messages::objects::{ITERATOR_BY_REFERENCE, NOT_TRAVERSABLE};
use crate::runtime::{Flow, Machine, Runtime};

/// The wrapper's class.
pub(crate) const ITERATOR_WRAPPER: &str = "__iterator_wrapper";

/// How one sort of thing is walked: `zend_object_iterator_funcs`. Each entry takes the wrapper.
pub(crate) struct IteratorHandlers {
    /// What the wrapper's struct has besides its `zend_object`, if that is modelled.
    pub(crate) in_struct: Option<usize>,
    pub(crate) rewind: fn(&mut dyn Machine, ObjectId) -> Flow<()>,
    pub(crate) valid: fn(&mut dyn Machine, ObjectId) -> Flow<bool>,
    pub(crate) current: fn(&mut dyn Machine, ObjectId) -> Flow<Place>,
    pub(crate) key: fn(&mut dyn Machine, ObjectId) -> Flow<Value>,
    pub(crate) next: fn(&mut dyn Machine, ObjectId) -> Flow<()>,
}

/// A wrapper's payload.
struct Walk {
    handlers: &'static IteratorHandlers,
    subject: Value,
    /// Its only slot.
    current: Value,
    /// How far it has got, if the thing walked does not keep that itself.
    progress: Option<Box<dyn Any>>,
}

impl Native for Walk {
    fn needs_collector_buffer(&self) -> bool {
        !self.current.is_undef()
    }

    fn footprint(&self) -> Option<Footprint> {
        self.handlers.in_struct.map(|in_struct| Footprint { in_struct, beside: 0 })
    }

    fn held(&self) -> Vec<Value> {
        vec![self.subject, self.current]
    }

    fn slot(&self, _: u32) -> Value {
        self.current
    }

    fn slot_mut(&mut self, _: u32) -> Option<&mut Value> {
        Some(&mut self.current)
    }
}

/// Calls the methods of `Iterator`: `zend_user_iterator`.
pub(crate) const BY_METHODS: IteratorHandlers = IteratorHandlers {
    in_struct: Some(72),
    rewind: |machine, wrapper| move_iterator(machine, wrapper, b"rewind"),
    valid: |machine, wrapper| {
        let iterator = machine.walked(wrapper);
        ask(machine, iterator, b"valid", &[])
    },
    current: |machine, wrapper| {
        let place = Place::Native(wrapper, 0);
        if machine.heap.read(place).is_undef() {
            let value = machine.call_named(machine.walked(wrapper), b"current", &[])?;
            machine.overwrite(place, value);
        }
        Ok(place)
    },
    key: |machine, wrapper| {
        let result = machine.call_named(machine.walked(wrapper), b"key", &[])?;
        Ok(machine.take_bare(result))
    },
    next: |machine, wrapper| move_iterator(machine, wrapper, b"next"),
};

impl Runtime {
    /// What a wrapper is walking, borrowed.
    pub(crate) fn walked(&self, wrapper: ObjectId) -> Value {
        self.heap.native::<Walk>(wrapper).map_or(Value::Undef, |walk| walk.subject)
    }

    /// What a wrapper remembers for its handlers, which starts as the type's default.
    pub(crate) fn walk_progress<T: Any + Default>(&mut self, wrapper: ObjectId) -> &mut T {
        let walk = self.heap.native_mut::<Walk>(wrapper).expect("a wrapper has a walk");
        let progress = walk.progress.get_or_insert_with(|| Box::<T>::default());
        progress.downcast_mut().expect("one walk's handlers agree on a type")
    }

    fn walk_handlers(&self, wrapper: ObjectId) -> &'static IteratorHandlers {
        self.heap.native::<Walk>(wrapper).map_or(&BY_METHODS, |walk| walk.handlers)
    }
}

impl dyn Machine + '_ {
    /// A wrapper, for the caller to release, that has a count on a borrowed object.
    pub(crate) fn wrap_walk(&mut self, object: Value, handlers: &'static IteratorHandlers) -> Flow<ObjectId> {
        let wrapper_class = self.built_in_class(ITERATOR_WRAPPER)?;
        let wrapper = self.heap.new_object(wrapper_class, &[], false);
        let subject = self.share_this(object);
        let subject = self.heap.wrap(subject);
        self.heap.attach(wrapper, Walk { handlers, subject, current: Value::Undef, progress: None });
        Ok(wrapper)
    }

    pub(crate) fn iterator_rewind(&mut self, wrapper: ObjectId) -> Flow<()> {
        (self.walk_handlers(wrapper).rewind)(self, wrapper)
    }

    pub(crate) fn iterator_next(&mut self, wrapper: ObjectId) -> Flow<()> {
        (self.walk_handlers(wrapper).next)(self, wrapper)
    }

    pub(crate) fn iterator_valid(&mut self, wrapper: ObjectId) -> Flow<bool> {
        (self.walk_handlers(wrapper).valid)(self, wrapper)
    }

    /// Where the current value is kept.
    pub(crate) fn iterator_current(&mut self, wrapper: ObjectId) -> Flow<Place> {
        (self.walk_handlers(wrapper).current)(self, wrapper)
    }

    /// The current key, as a bare value of the caller's own.
    pub(crate) fn iterator_key(&mut self, wrapper: ObjectId) -> Flow<Value> {
        (self.walk_handlers(wrapper).key)(self, wrapper)
    }

    /// Calls `visit` with the wrapper at each element, until it returns false: `spl_iterator_apply`.
    pub(crate) fn traverse(
        &mut self,
        object: Value,
        mut visit: impl FnMut(&mut Self, ObjectId) -> Flow<bool>,
    ) -> Flow<()> {
        self.holding(|machine| {
            let wrapper = machine.new_iterator(object, false)?;
            machine.hold(Value::Object(wrapper));
            if !machine.quirks.objects.walks_are_objects {
                machine.heap.give_back_handle(wrapper);
            }
            machine.iterator_rewind(wrapper)?;
            while machine.iterator_valid(wrapper)? && visit(machine, wrapper)? {
                machine.iterator_next(wrapper)?;
            }
            Ok(())
        })
    }
}

/// `zend_user_it_get_iterator` and `zend_user_it_get_new_iterator`.
pub(super) fn iterate(machine: &mut dyn Machine, object: Value, by_reference: bool) -> Flow<ObjectId> {
    let id = machine.object_in(object)?;
    let class = machine.classes.class(machine.heap.object(id).class).clone();
    if class.has_hooks && !class.is_traversable() {
        return super::hooked_listing::iterate(machine, id, by_reference);
    }
    if class.roles.is_aggregate {
        return machine.holding(|machine| {
            let inner = machine.call_named(object, b"getiterator", &[])?;
            let inner = machine.hold_as_slot(inner);
            if !machine.is_traversable(inner) || machine.heap.deref(inner) == Value::Object(id) {
                return Err(machine.error(&NOT_TRAVERSABLE, &[&class.name]));
            }
            machine.nested(|machine| machine.new_iterator(inner, by_reference))
        });
    }
    if by_reference {
        machine.report(&ITERATOR_BY_REFERENCE, &[])?;
    }
    machine.wrap_walk(object, &BY_METHODS)
}

fn move_iterator(machine: &mut dyn Machine, wrapper: ObjectId, method: &[u8]) -> Flow<()> {
    let current = machine.heap.replace(Place::Native(wrapper, 0), Value::Undef);
    machine.release(current);
    machine.call_named(machine.walked(wrapper), method, &[]).map(|result| machine.release(result))
}
