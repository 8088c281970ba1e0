//! Generators: calls whose frames wait on the heap between one `yield` and the next.
//!
//! An executor owns the frame while it runs, and otherwise leaves it here as a [`WaitingFrame`].
//!
//! ```text
//! $g = rows();     the call takes its arguments, and its frame moves into a new object
//! $g->current();   resume: the frame goes back on the stack, runs to a yield, and comes off again
//! unset($g);       close: it runs the finally blocks around that yield, and lets go of its variables
//! ```
//!
//! [`resume`] has those three, and [`delegation`] has `yield from`.

mod delegation;
mod resume;

use std::any::Any;

use delegation::Delegate;

use super::{Contents, Flow, Holding, Machine, Runtime, UserCall};
use crate::heap::{Footprint, Native, ObjectId, Place, Value};
use crate::program::{Function, Name};

/// The slot that has the current value. Lower ones are static variables.
const VALUE_SLOT: u32 = u32::MAX;

/// A frame that is off the stack, with the calls that it was preparing.
pub(crate) trait WaitingFrame: Any {
    /// One value for each count that it holds, in the order in which it lets go of them.
    fn held(&self) -> Vec<Value>;

    /// Its variables that are set, `$this` among them.
    fn variables(&self, runtime: &Runtime) -> Vec<(Name, Value)>;

    /// The instruction that it last ran, and the line of that. `None` until its body has started.
    fn position(&self) -> Option<(u32, u32)>;

    /// Undoes what it was in the middle of, as it will never go on. It releases no count.
    fn give_up(&mut self, runtime: &mut Runtime);

    /// How many slots it has.
    fn size(&self) -> usize;

    /// From PHP 7, PHP's block for the calls that it was preparing; 0 if there are none.
    fn frozen_block(&self) -> usize {
        0
    }
}

/// Why a frame goes back on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resumption {
    /// To go on to its next `yield`.
    Advance,
    /// To meet the exception in flight where it waits.
    Throw,
    /// To run its `finally` blocks, and nothing else.
    Close,
}

/// What has become of a frame that was resumed.
pub(crate) enum Resumed {
    Yielded(Box<dyn WaitingFrame>),
    /// It has returned, or been left by an exception, and still holds its variables.
    Ended(Box<dyn WaitingFrame>),
    /// A fatal error has cut it short, and the executor has kept what it held.
    Lost,
}

enum State {
    Waiting(Box<dyn WaitingFrame>),
    Running,
    Ended,
}

/// The payload of a `Generator` object.
pub(crate) struct Generator {
    pub(crate) call: UserCall,
    state: State,
    /// A slot, or `Undef` before the first `yield`.
    pub(crate) value: Value,
    pub(crate) key: Value,
    /// `Undef` until it returns.
    pub(crate) returned: Value,
    /// What the `yield` where it waits will give.
    received: Value,
    largest_key: i64,
    delegate: Option<Delegate>,
    /// Before PHP 7 it has no hold on its closure, but references to the closure's variables.
    pub(crate) statics: Vec<Value>,
    /// The closure, once the frame has let go of it.
    closure: Value,
    pub(crate) can_rewind: bool,
    /// It has begun a `yield from` of a generator, and has not been used itself since. Until then,
    /// moving it on leaves an inner generator that has a value where it is.
    has_new_delegate: bool,
    /// Only its `finally` blocks are running.
    pub(crate) is_closing: bool,
    is_open_to_collector: bool,
    drops_variables_first: bool,
    /// The memory that the frame took when it was made.
    frame_bytes: usize,
    /// What PHP has allocated for its struct and its frame.
    footprint: Footprint,
    /// Whether a `yield from` has gone through it.
    was_delegated_to: bool,
}

impl Generator {
    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended)
    }

    fn frame(&self) -> Option<&dyn WaitingFrame> {
        if let State::Waiting(frame) = &self.state { Some(&**frame) } else { None }
    }

    fn held_by_frame(&self) -> Vec<Value> {
        let mut held = self.frame().map(WaitingFrame::held).unwrap_or_default();
        held.extend(self.delegate.map(Delegate::source));
        held.extend(&self.statics);
        held.extend([self.received, self.closure]);
        held
    }
}

impl Native for Generator {
    fn needs_collector_buffer(&self) -> bool {
        !self.has_ended()
    }

    fn held(&self) -> Vec<Value> {
        [vec![self.value, self.key, self.returned], self.held_by_frame()].concat()
    }

    fn is_open_to_collector(&self) -> bool {
        self.is_open_to_collector
    }

    fn destructs_quietly(&self) -> bool {
        true
    }

    fn free(self: Box<Self>) -> Vec<Value> {
        if !self.drops_variables_first {
            return self.held();
        }
        [self.held_by_frame(), vec![self.value, self.key, self.returned]].concat()
    }

    fn footprint(&self) -> Option<Footprint> {
        let frozen = self.frame().map_or(0, WaitingFrame::frozen_block);
        Some(Footprint { beside: self.footprint.beside + frozen, ..self.footprint })
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.frame_bytes
    }

    fn slot(&self, index: u32) -> Value {
        if index == VALUE_SLOT { self.value } else { self.statics[index as usize] }
    }

    fn slot_mut(&mut self, index: u32) -> Option<&mut Value> {
        if index == VALUE_SLOT { Some(&mut self.value) } else { self.statics.get_mut(index as usize) }
    }
}

impl Runtime {
    pub(crate) fn is_generator(&self, id: ObjectId) -> bool {
        self.heap.native::<Generator>(id).is_some()
    }

    /// Scripts cannot make an object of this class, so each one has its payload.
    #[inline]
    pub(crate) fn generator(&self, id: ObjectId) -> &Generator {
        self.heap.native(id).expect("only a call makes a generator")
    }

    #[inline]
    pub(crate) fn generator_mut(&mut self, id: ObjectId) -> &mut Generator {
        self.heap.native_mut(id).expect("only a call makes a generator")
    }

    pub(crate) fn generator_function(&self, id: ObjectId) -> &Function {
        &self.declarations.functions[self.generator(id).call.function.index()]
    }

    /// The generator whose frame is at this depth, if that is the one that was resumed last.
    pub(crate) fn generator_at(&self, depth: usize) -> Option<ObjectId> {
        self.calls.generators.last().filter(|&&(at, _)| at == depth).map(|&(_, id)| id)
    }

    /// The generator whose `yield` or `return` is running.
    pub(crate) fn running_generator(&self) -> ObjectId {
        self.calls.generators.last().expect("a generator's body runs only when it is resumed").1
    }

    /// Where a generator keeps its current value.
    pub(crate) fn yielded_place(&self, id: ObjectId) -> Place {
        Place::Native(id, VALUE_SLOT)
    }

    /// Gives a generator its next key. Takes `key`, which is `Undef` if the `yield` names none.
    pub(crate) fn set_yielded_key(&mut self, id: ObjectId, key: Value) {
        let largest = self.generator(id).largest_key;
        let key = if key.is_undef() { self.heap.wrap(Value::Int(largest.wrapping_add(1))) } else { key };
        let bare = self.heap.deref(key);
        let generator = self.generator_mut(id);
        generator.key = key;
        if let Value::Int(number) = bare {
            generator.largest_key = largest.max(number);
        }
    }

    /// What a figure shows inside a generator.
    pub(crate) fn generator_contents(&self, id: ObjectId) -> Contents {
        let generator = self.generator(id);
        let state = match &generator.state {
            State::Waiting(frame) => {
                frame.position().map_or("not started".to_owned(), |(_, line)| format!("waits at line {line}"))
            }
            State::Running => "running".to_owned(),
            State::Ended => "ended".to_owned(),
        };
        let variables = generator.frame().map(|frame| frame.variables(self)).unwrap_or_default();
        let parts = [
            ("key", generator.key),
            ("current", generator.value),
            ("yield from", generator.delegate.map_or(Value::Undef, Delegate::source)),
            ("returned", generator.returned),
        ];
        let holdings = (variables.iter().map(|(name, slot)| Holding::variable(name, *slot)))
            .chain(parts.map(|(name, value)| Holding::part(name, value)))
            .filter(|holding| !holding.value.is_undef());
        Contents { caption: Some(state), holdings: holdings.collect() }
    }
}

impl dyn Machine + '_ {
    /// An object, for the caller to release, in which a frame waits to start.
    /// From PHP 7, `block` is what PHP allocates for the frame.
    pub(crate) fn new_generator(
        &mut self,
        call: UserCall,
        frame: Box<dyn WaitingFrame>,
        block: usize,
    ) -> Flow<ObjectId> {
        let id = self.built_in_class("Generator").and_then(|class| self.instantiate(class))?;
        let generator = Generator {
            call,
            frame_bytes: frame.size() * 2 * size_of::<Value>(),
            footprint: Footprint { in_struct: self.quirks.allocation.generator_fields, beside: block },
            was_delegated_to: false,
            state: State::Waiting(frame),
            value: Value::Undef,
            key: Value::Undef,
            returned: Value::Undef,
            received: Value::Undef,
            largest_key: -1,
            delegate: None,
            statics: Vec::new(),
            closure: Value::Undef,
            can_rewind: false,
            has_new_delegate: false,
            is_closing: false,
            is_open_to_collector: self.quirks.generators.show_collector_their_frames,
            drops_variables_first: self.quirks.generators.drop_variables_first,
        };

        self.heap.attach(id, generator);
        self.heap.object_mut(id).awaits_destructor = true;
        Ok(id)
    }

    /// Lets go of a generator's value and key, which are null until it is given the next.
    pub(crate) fn drop_yielded(&mut self, id: ObjectId) {
        let value = std::mem::replace(&mut self.generator_mut(id).value, Value::Null);
        self.release(value);
        let key = std::mem::replace(&mut self.generator_mut(id).key, Value::Null);
        self.release(key);
    }
}
