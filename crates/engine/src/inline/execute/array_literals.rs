//! Building an array that has something in it that the compiler could not know.

use super::Executor;
use super::decode::Op;
use crate::heap::{ArrayId, Key, Value};
use crate::messages::execution::*;
use crate::messages::inline_executor::*;
use crate::runtime::{Flow, KeyUse, Machine};

impl Executor {
    /// `INIT_ARRAY`.
    pub(super) fn start_array(&mut self, op: &Op, size: u32, packed: bool, by_reference: bool) -> Flow<()> {
        let array = self.heap.new_array_for(size as usize);
        self.put(op.result, Value::Array(array));
        if !op.op1.is_used() {
            return Ok(());
        }
        if !packed {
            self.heap.unpack_array(array);
        }
        self.add_element(op, by_reference)
    }

    /// `ADD_ARRAY_ELEMENT`.
    pub(super) fn add_element(&mut self, op: &Op, by_reference: bool) -> Flow<()> {
        let Value::Array(array) = self.peek(op.result) else { return Ok(()) };
        let slot = if by_reference { self.take_reference(op.op1) } else { self.take(op.op1)? };
        if !op.op2.is_used() {
            return self.append_element(array, slot).map(drop);
        }
        let key = match self.peek(op.op2) {
            // PHP says nothing of the null that this stands for.
            Value::Undef => self.undefined(op.op2).map(|_| Some(Key::String(self.heap.intern(b"")))),
            _ => self.key(op.op2, KeyUse::Literal),
        };
        let key = key.inspect_err(|_| self.release(slot))?;
        let dropped = key.map_or(slot, |key| self.heap.insert(array, key, slot));
        self.release(dropped);
        self.free(op.op2);
        Ok(())
    }

    /// `ADD_ARRAY_UNPACK`.
    pub(super) fn spread(&mut self, op: &Op) -> Flow<()> {
        let Value::Array(array) = self.peek(op.result) else { return Ok(()) };
        match self.read(op.op1)? {
            Value::Array(source) => {
                let (spread, built) = (self.heap.array(source), self.heap.array(array));
                let (count, room) = (spread.len(), built.end() as usize + spread.len());
                if self.quirks.allocation.spread_makes_room && spread.is_packed() && count > 0 {
                    self.heap.extend_packed(array, room);
                }
                let mut from = 0;
                while let Some((position, key, slot)) = self.heap.entry_from(source, from) {
                    from = position + 1;
                    let slot = self.heap.share_slot(slot);
                    spread_element(self, array, key, slot, b"array")?;
                }
            }
            source if self.is_traversable(source) => {
                self.shared().traverse(source, |machine, iterator| {
                    let current = machine.iterator_current(iterator)?;
                    let key = machine.iterator_key(iterator)?;
                    let key = match machine.hold(key) {
                        Value::Int(index) => Key::Int(index),
                        Value::String(name) if machine.quirks.declaring.spreads_string_keys => {
                            machine.string_key(name)
                        }
                        Value::String(name) => Key::String(name),
                        _ => return Err(machine.error(&SPREAD_ODD_KEY, &[b"array"])),
                    };
                    let value = machine.heap.read(current);
                    let value = machine.heap.copy_value(value);
                    spread_element(machine, array, key, value, b"Traversable").map(|()| true)
                })?
            }
            other => {
                let message = if self.class_of(other).is_some() { &SPREAD_OBJECT } else { &SPREAD_SCALAR };
                self.report(message, &[&self.value_name(other)])?;
            }
        }
        self.free(op.op1);
        Ok(())
    }
}

/// Integer keys are renumbered, and string keys are kept where they are allowed. Takes `slot`.
fn spread_element(
    machine: &mut dyn Machine,
    array: ArrayId,
    key: Key,
    slot: Value,
    source: &[u8],
) -> Flow<()> {
    machine.heap.meter.burn(1);
    machine.heap.note_moved_entries(array, 1);
    let complaint = match key {
        Key::Int(_) if machine.heap.push(array, slot).is_some() => return Ok(()),
        Key::Int(_) => &ARRAY_IS_FULL,
        Key::String(_) if machine.quirks.declaring.spreads_string_keys => {
            let old = machine.heap.insert(array, key, slot);
            machine.release(old);
            return Ok(());
        }
        Key::String(_) => &SPREAD_STRING_KEY,
    };
    machine.release(slot);
    machine.report(complaint, &[source])
}
