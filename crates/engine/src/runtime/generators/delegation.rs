//! `yield from`. The outer frame goes back on the stack for each element, and takes it from its delegate.
//!
//! An array's or an iterator's element is shared into the outer generator. Another generator keeps its
//! own, and is asked for it, so the two agree even if something else moves the inner one on.

use super::{Generator, Resumption};
use crate::heap::{ArrayId, ObjectId, Position, Value};
use crate::messages::generators::*;
use crate::runtime::{Flow, Machine, Stop};

/// What a `yield from` is going through. It has a count on that.
#[derive(Clone, Copy)]
pub(super) enum Delegate {
    Array { array: ArrayId, next: Position, taken: u64 },
    Iterator { wrapper: ObjectId, taken: u64 },
    Generator(ObjectId),
}

impl Delegate {
    pub(super) fn source(self) -> Value {
        match self {
            Self::Array { array, .. } => Value::Array(array),
            Self::Iterator { wrapper: id, .. } | Self::Generator(id) => Value::Object(id),
        }
    }

    pub(super) fn is_past_first(self) -> bool {
        matches!(self, Self::Array { taken: 2.., .. } | Self::Iterator { taken: 2.., .. })
    }
}

impl Generator {
    pub(super) fn inner(&self) -> Option<ObjectId> {
        if let Some(Delegate::Generator(inner)) = self.delegate { Some(inner) } else { None }
    }
}

impl dyn Machine + '_ {
    /// Has the running generator delegate to a borrowed bare value. [`Self::begin_delegate`] comes next.
    pub(crate) fn set_delegate(&mut self, source: Value) -> Flow<()> {
        let id = self.running_generator();
        if self.generator(id).is_closing {
            return Err(self.error(&DELEGATES_WHILE_CLOSING, &[]));
        }
        let delegate = match source {
            Value::Array(array) => Delegate::Array { array, next: 0, taken: 0 },
            Value::Object(inner) if self.is_generator(inner) => {
                if self.generator(inner).has_ended() {
                    let is_aborted = self.generator(inner).returned.is_undef();
                    if is_aborted && self.quirks.generators.take_null_from_aborted {
                        return Ok(());
                    }
                    return Err(self.error(&DELEGATES_TO_ENDED, &[]));
                }
                if self.innermost_generator(inner)? == id {
                    return Err(self.error(&DELEGATES_TO_ITSELF, &[]));
                }
                self.generator_mut(id).has_new_delegate = true;
                if std::mem::replace(&mut self.generator_mut(inner).was_delegated_to, true) {
                    self.heap.bytes_not_modelled("a second yield from of one generator");
                }
                Delegate::Generator(inner)
            }
            _ if self.is_traversable(source) => {
                let wrapper = self.new_iterator(source, false)?;
                self.generator_mut(id).delegate = Some(Delegate::Iterator { wrapper, taken: 0 });
                return Ok(());
            }
            _ => return Err(self.error(&DELEGATES_TO_SCALAR, &[])),
        };
        self.heap.retain(source);
        self.generator_mut(id).delegate = Some(delegate);
        Ok(())
    }

    /// Goes to the delegate's first element. It returns as [`Self::continue_yield`] does.
    pub(crate) fn begin_delegate(&mut self) -> Flow<Option<Value>> {
        let id = self.running_generator();
        let (outermost, delegate) = (outermost_running(self), self.generator(id).delegate);
        match delegate {
            Some(Delegate::Iterator { wrapper, .. }) => {
                self.iterator_rewind(wrapper).inspect_err(|_| self.drop_delegate(id))?
            }
            Some(Delegate::Generator(inner))
                if self.generator(outermost).has_new_delegate
                    && self.waits_with_value(inner).inspect_err(|_| self.drop_delegate(id))? =>
            {
                return Ok(None);
            }
            _ => {}
        }
        self.continue_yield(Resumption::Advance)
    }

    /// Takes up the `yield` or `yield from` where the running generator waited. It returns the value of
    /// that expression, as a slot or `Undef`, or `None` if the delegate has given another element.
    pub(crate) fn continue_yield(&mut self, how: Resumption) -> Flow<Option<Value>> {
        let id = self.running_generator();
        if let Some(delegate) = self.generator(id).delegate {
            match advance_delegate(self, id, delegate, how) {
                Ok(true) => return Ok(None),
                outcome => {
                    self.drop_delegate(id);
                    outcome?
                }
            };
        } else if how == Resumption::Throw {
            let unwanted = std::mem::take(&mut self.generator_mut(id).received);
            self.release(unwanted);
            return Err(Stop::Throw);
        }
        Ok(Some(std::mem::take(&mut self.generator_mut(id).received)))
    }

    /// The generator at the far end of a chain of `yield from`, which has the current key and value.
    /// A delegate that something else has ended is found out here.
    #[inline]
    pub(crate) fn innermost_generator(&mut self, outermost: ObjectId) -> Flow<ObjectId> {
        let mut id = outermost;
        while let Some(inner) = self.generator(id).inner() {
            self.heap.meter.burn(1);
            if !self.generator(inner).has_ended() {
                id = inner;
            } else if self.generator(id).frame().is_none() {
                break;
            } else if self.generator(inner).returned.is_undef() {
                self.advance_generator(outermost, Resumption::Advance)?;
                id = outermost;
            } else {
                take_result(self, id, inner);
                self.drop_delegate(id);
            }
        }
        Ok(id)
    }

    pub(super) fn waits_with_value(&mut self, id: ObjectId) -> Flow<bool> {
        let innermost = self.innermost_generator(id).map(|id| self.generator(id))?;
        Ok(innermost.frame().is_some() && !innermost.value.is_undef())
    }

    pub(super) fn drop_delegate(&mut self, id: ObjectId) {
        if let Some(delegate) = self.generator_mut(id).delegate.take() {
            self.release(delegate.source());
        }
    }
}

/// The generator that the script has moved on, whose chain of `yield from` leads to the running one.
fn outermost_running(machine: &mut dyn Machine) -> ObjectId {
    let chain = machine.calls.generators.iter().rev().map(|&(_, id)| id);
    let mut outermost = machine.running_generator();
    let mut length = 0;
    for outer in chain.skip(1) {
        if machine.generator(outer).inner() != Some(outermost) {
            break;
        }
        (outermost, length) = (outer, length + 1);
    }
    machine.heap.meter.burn(length / 16);
    outermost
}

/// Says whether the delegate has another element.
fn advance_delegate(
    machine: &mut dyn Machine,
    id: ObjectId,
    delegate: Delegate,
    how: Resumption,
) -> Flow<bool> {
    match delegate {
        Delegate::Generator(inner) => {
            if !machine.generator(inner).has_ended() {
                machine.resume_generator(inner, how)?;
            } else if how == Resumption::Throw {
                return Err(Stop::Throw);
            }
            if !machine.generator(inner).has_ended() {
                return Ok(true);
            }
            if machine.generator(inner).returned.is_undef() {
                return Err(machine.error(&DELEGATE_ABORTED, &[]));
            }
            take_result(machine, id, inner);
            Ok(false)
        }
        _ if how == Resumption::Throw => Err(Stop::Throw),
        Delegate::Array { array, next, taken } => {
            let Some((position, key, slot)) = machine.heap.entry_from(array, next) else {
                return Ok(false);
            };
            machine.generator_mut(id).delegate =
                Some(Delegate::Array { array, next: position + 1, taken: taken + 1 });
            machine.drop_yielded(id);
            machine.generator_mut(id).value = machine.heap.retain(slot);
            machine.generator_mut(id).key = machine.heap.retain(key.into());
            Ok(true)
        }
        Delegate::Iterator { wrapper, taken } => {
            machine.generator_mut(id).delegate = Some(Delegate::Iterator { wrapper, taken: taken + 1 });
            if taken > 0 {
                machine.iterator_next(wrapper)?;
            }
            if !machine.iterator_valid(wrapper)? {
                return Ok(false);
            }
            let place = machine.iterator_current(wrapper)?;
            machine.drop_yielded(id);
            let slot = machine.heap.read(place);
            machine.generator_mut(id).value = machine.heap.retain(slot);
            machine.generator_mut(id).key = machine.iterator_key(wrapper)?;
            Ok(true)
        }
    }
}

/// The outer generator gets what the inner one has returned, and shares its last value.
fn take_result(machine: &mut dyn Machine, id: ObjectId, inner: ObjectId) {
    let (value, returned) = (machine.generator(inner).value, machine.generator(inner).returned);
    let (value, returned) = (machine.heap.retain(value), machine.heap.retain(returned));
    let outer = machine.generator_mut(id);
    outer.received = returned;
    let old = std::mem::replace(&mut outer.value, value);
    machine.release(old);
}
