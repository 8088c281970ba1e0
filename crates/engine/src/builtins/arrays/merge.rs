//! Joining arrays.

use super::{Indexes, is_dense, share_into};
use crate::builtins::prelude::*;
use crate::heap::Counted;
use crate::program::CastType;
use crate::runtime::Caller;

pub(super) const FUNCTIONS: &[Builtin] = &[
    Builtin::new("array_merge(array ...$arrays)", array_merge).needing_before(Version::Php74, 1),
    Builtin::new("array_replace(mixed $array, array ...$replacements)", array_replace),
];

fn array_merge(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let arrays = if machine.quirks.arrays.merge_takes_anything {
        call.slots.iter().map(|&slot| as_array(machine, slot)).collect::<Flow<_>>()?
    } else {
        let Some(arrays) = call.arrays(machine, 0..call.slots.len())? else { return Ok(Value::Null) };
        arrays
    };
    if let Some(result) = lone_operand(machine, &arrays) {
        return Ok(result);
    }
    let size = |array| machine.heap.array(array).len();
    if is_spare(machine, call) && goes_on_as_a_list(machine, arrays[0]) {
        return extend_first(machine, &arrays, |machine, first, entry| {
            share_into(machine, first, &[entry], Indexes::Renumbered)
        });
    }
    let merged = machine.start_array(arrays.iter().map(|&array| size(array)).sum())?;
    if arrays.first().is_some_and(|&first| !machine.heap.array(first).is_packed()) {
        machine.heap.unpack_array(merged);
    }
    for array in arrays {
        let entries = machine.entries(array);
        share_into(machine, merged, &entries, Indexes::Renumbered);
    }
    machine.finish_array(merged)
}

/// The result, if there is nothing to merge and no key would change.
pub(super) fn lone_operand(machine: &mut dyn Machine, arrays: &[ArrayId]) -> Option<Value> {
    let size = |array| machine.heap.array(array).len();
    let alone = match arrays[..] {
        [] => return Some(machine.empty_array()),
        [empty, other] | [other, empty]
            if size(empty) == 0 && machine.quirks.sharing.unchanged_arrays_are_shared =>
        {
            Some(other)
        }
        _ => None,
    };
    let has_names_only =
        |array| machine.heap.array(array).entries().all(|(key, _)| matches!(key, Key::String(_)));
    let array = alone.filter(|&array| is_dense(machine, array) || has_names_only(array))?;
    Some(machine.heap.retain(Value::Array(array)))
}

/// Whether only this call holds its first argument, which nobody would then see change.
pub(super) fn is_spare(machine: &dyn Machine, call: &Call) -> bool {
    let Value::Array(first) = call.slot(0) else { return false };
    // A callback's arguments are lent to it without being counted.
    let is_counted = machine.calls.builtin_frames.last().is_some_and(|frame| frame.caller == Caller::Script);
    machine.quirks.arrays.merge_reuses_temporaries
        && is_counted
        && !first.is_permanent()
        && machine.heap.holders(Counted::Array(first)) == 1
}

/// Whether adding to this array gives the keys and the pointer that a new one would have.
fn goes_on_as_a_list(machine: &dyn Machine, array: ArrayId) -> bool {
    let table = machine.heap.array(array);
    is_dense(machine, array) && table.next_index == Some(table.len() as i64) && table.pointer == 0
}

fn extend_first(
    machine: &mut dyn Machine,
    arrays: &[ArrayId],
    add: fn(&mut dyn Machine, ArrayId, (Key, Value)),
) -> Flow<Value> {
    for &array in &arrays[1..] {
        let entries = machine.entries(array);
        machine.reserve(size_of_val(&entries[..]))?;
        entries.into_iter().for_each(|entry| add(machine, arrays[0], entry));
    }
    Ok(machine.heap.retain(Value::Array(arrays[0])))
}

/// `(array) $value`, held.
pub(crate) fn as_array(machine: &mut dyn Machine, slot: Value) -> Flow<ArrayId> {
    let array = match machine.heap.deref(slot) {
        Value::Array(id) => return Ok(id),
        _ => machine.cast(CastType::Array, slot)?,
    };
    let Value::Array(id) = machine.hold(array) else { unreachable!("the cast gives an array") };
    Ok(id)
}

/// An old element goes before the new one is shared, so a reference that both were may end.
fn replace_entry(machine: &mut dyn Machine, array: ArrayId, (key, slot): (Key, Value)) {
    if machine.heap.get(array, key).is_some() {
        let old = machine.heap.insert(array, key, Value::Null);
        machine.release(old);
    }
    share_into(machine, array, &[(key, slot)], Indexes::Kept);
}

fn array_replace(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let Some(arrays) = call.arrays(machine, 0..call.slots.len())? else { return Ok(Value::Null) };
    if is_spare(machine, call) {
        return extend_first(machine, &arrays, replace_entry);
    }
    let replaced = machine.heap.copy_array(arrays[0]);
    for &array in &arrays[1..] {
        let entries = machine.entries(array);
        share_into(machine, replaced, &entries, Indexes::Kept);
    }
    Ok(Value::Array(replaced))
}
