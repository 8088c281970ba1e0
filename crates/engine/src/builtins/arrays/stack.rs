//! Changing an array in place, at either end or in the middle.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Indexes, THE_ARGUMENT, THE_FIRST_ARGUMENT, element_result, place, window};
use crate::builtins::prelude::*;
use crate::heap::{Counted, Position};
use crate::messages::library::*;

pub(super) const FUNCTIONS: &[Builtin] = &[
    Builtin::new("array_push(array &$array, mixed ...$values)", array_push)
        .needing_before(Version::Php74, 2)
        .complaining("First argument should be an array", Value::Bool(false)),
    Builtin::new("array_pop(array &$array)", array_pop).complaining(THE_ARGUMENT, Value::Null),
    Builtin::new("array_shift(array &$array)", array_shift).complaining(THE_ARGUMENT, Value::Null),
    Builtin::new("array_unshift(array &$array, mixed ...$values)", array_unshift)
        .needing_before(Version::Php74, 2)
        .complaining(THE_FIRST_ARGUMENT, Value::Bool(false)),
    Builtin::new(
        "array_splice(array &$array, int $offset, !?int $length = null, mixed $replacement = ?)",
        array_splice,
    )
    .complaining(THE_FIRST_ARGUMENT, Value::Null),
];

fn array_push(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let array = call.array_for_write(machine, 0);
    for &slot in call.rest(1) {
        machine.heap.retain(slot);
        if !machine.append(array, slot) {
            return call.fail(machine, &NEXT_ELEMENT_IS_OCCUPIED, &[]);
        }
    }
    Ok(Value::Int(machine.heap.array(array).len() as i64))
}

fn array_pop(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let array = call.array_for_write(machine, 0);
    let table = machine.heap.array(array);
    let Some((position, key, slot)) = table.entry_before(table.end()) else { return Ok(Value::Null) };
    let result = element_result(machine, slot);
    let always_steps_back = machine.quirks.arrays.pop_always_lowers_next_index;
    let table = machine.heap.array_mut(array);
    let next = table.next_index.unwrap_or(0);
    if matches!(key, Key::Int(index) if always_steps_back || (table.next_index.is_some() && index >= next - 1))
    {
        table.next_index = Some(next - 1);
    }
    table.pointer = 0;
    let removed = machine.heap.remove(array, position);
    release_removed(machine, removed);
    Ok(result)
}

fn release_removed(machine: &mut dyn Machine, slot: Value) {
    if machine.quirks.arrays.removal_moves_element {
        machine.release_passing(slot)
    } else {
        machine.release(slot)
    }
}

fn array_shift(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let array = call.array_for_write(machine, 0);
    let Some((position, _, slot)) = machine.heap.entry_from(array, 0) else { return Ok(Value::Null) };
    let result = element_result(machine, slot);
    if let Some(next_index) = needs_no_rehash(machine, array) {
        let first = machine.heap.remove(array, position);
        let table = machine.heap.array_mut(array);
        (table.next_index, table.pointer) = (Some(next_index), 0);
        release_removed(machine, first);
        return Ok(result);
    }
    // PHP renumbers the buckets where they lie, so the table keeps its size, and its hash if it has one.
    let (rebuilt, had_hash) = (machine.start_array(0)?, !machine.heap.array(array).is_packed());
    machine.heap.match_capacity(rebuilt, array);
    if had_hash {
        machine.heap.unpack_array(rebuilt);
    }
    let removed = splice_through(machine, array, rebuilt, 0..1, &[])?;
    machine.heap.meter.discount_allocation();
    let first = machine.heap.remove(removed, 0);
    release_removed(machine, first);
    Ok(result)
}

/// The next index, if the integer keys after the first entry are 0, 1, 2 and so on, and PHP then leaves the hash alone.
fn needs_no_rehash(machine: &mut dyn Machine, array: ArrayId) -> Option<i64> {
    if machine.heap.array(array).is_packed() || machine.quirks.allocation.shift_always_rehashes {
        return None;
    }
    let keys = machine.entries(array).into_iter().skip(1);
    let mut indexes = keys.filter_map(|(key, _)| if let Key::Int(index) = key { Some(index) } else { None });
    indexes.try_fold(0, |next, index| (index == next).then_some(next + 1))
}

fn array_unshift(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let array = call.array_for_write(machine, 0);
    splice(machine, array, 0..0, call.rest(1))?;
    Ok(Value::Int(machine.heap.array(array).len() as i64))
}

fn array_splice(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let array = call.array_for_write(machine, 0);
    let replacement = super::as_array(machine, call.slot(3))?;
    let inserted: Vec<_> = machine.entries(replacement).into_iter().map(|(_, slot)| slot).collect();
    let gap = window(machine.heap.array(array).len(), call.int(1), call.optional_int(2));
    let is_in_loop = machine.heap.has_cursor(array);
    if is_in_loop && inserted.len() > gap.len() && machine.quirks.arrays.splice_moves_loops_twice {
        return call.refuse(machine, "making an array longer while a foreach goes through it by reference");
    }
    let relinks = machine.quirks.arrays.splice_relinks_buckets;
    if relinks && !call.result_is_used {
        end_reference_sets(machine, array, gap.clone(), &inserted);
    }
    let removed = splice(machine, array, gap.clone(), &inserted)?;
    if relinks {
        let table = machine.heap.array_mut(array);
        table.spliced_in = (gap.start as Position, (gap.start + inserted.len()) as Position);
        table.refilled = refilled_bucket(gap, inserted.len(), call.result_is_used);
    }
    let removed = machine.finish_array(removed)?;
    if call.result_is_used || !machine.quirks.arrays.splice_moves_entries {
        return Ok(removed);
    }
    machine.release(removed);
    Ok(Value::Null)
}

/// An element that is removed and then inserted has, in between, only the replacement to hold it.
fn end_reference_sets(machine: &mut dyn Machine, array: ArrayId, gap: Range<usize>, inserted: &[Value]) {
    let inserted: HashSet<_> = inserted.iter().filter_map(|slot| slot.counted()).collect();
    let mut holds: HashMap<_, u32> = HashMap::new();
    for (_, slot) in &machine.entries(array)[gap] {
        if let Some(zval @ Counted::Cell(id)) = slot.counted().filter(|zval| inserted.contains(zval)) {
            let removed = holds.entry(zval).and_modify(|count| *count += 1).or_insert(1);
            if machine.heap.holders(zval) == *removed + 1 {
                machine.heap.set_is_ref(id, false);
            }
        }
    }
}

/// The place in `gap` whose new bucket has the address of its old one. The allocator hands back what was
/// freed last, and each bucket of the result has taken the one freed before it.
fn refilled_bucket(gap: Range<usize>, inserted: usize, result_is_used: bool) -> Option<Position> {
    let middle = gap.len() / 2;
    let is_same = gap.len() % 2 == 1 && middle < inserted && (middle == 0 || !result_is_used);
    is_same.then_some((gap.start + middle) as Position)
}

/// Replaces the entries in `gap` and renumbers the rest: `php_splice`. What it removes is held.
pub(super) fn splice(
    machine: &mut dyn Machine,
    array: ArrayId,
    gap: Range<usize>,
    inserted: &[Value],
) -> Flow<ArrayId> {
    let (table, keeps_table) = (machine.heap.array(array), machine.quirks.allocation.splice_keeps_table);
    let (len, capacity) = (table.len() - gap.len() + inserted.len(), table.capacity());
    let rebuilt = machine.start_array(len)?;
    // The array keeps its own header.
    machine.heap.meter.discount_allocation();
    if keeps_table {
        let removed = splice_through(machine, array, rebuilt, gap, inserted)?;
        machine.heap.set_capacity(array, if len > capacity as usize { capacity * 2 } else { capacity });
        return Ok(removed);
    }
    splice_through(machine, array, rebuilt, gap, inserted)
}

/// As [`splice`], building the new contents in the empty array `rebuilt`.
fn splice_through(
    machine: &mut dyn Machine,
    array: ArrayId,
    rebuilt: ArrayId,
    gap: Range<usize>,
    inserted: &[Value],
) -> Flow<ArrayId> {
    let entries = machine.entries(array);
    let removed = machine.start_array(gap.len())?;
    for index in 0..=entries.len() {
        if index == gap.end {
            for &slot in inserted {
                machine.heap.retain(slot);
                machine.append(rebuilt, slot);
            }
        }
        if let Some(&(key, slot)) = entries.get(index) {
            machine.heap.retain(slot);
            place(
                machine,
                if gap.contains(&index) { removed } else { rebuilt },
                key,
                slot,
                Indexes::Renumbered,
            );
        }
    }
    // A `foreach` that is under way stays with its element, or moves on to the next that remains.
    machine.heap.adopt_entries(array, rebuilt, &|index| match index {
        _ if index < gap.start => index,
        _ => index.max(gap.end) - gap.len() + inserted.len(),
    });
    if machine.quirks.arrays.splice_moves_entries {
        super::forget_moved_entries(machine, rebuilt);
    }
    machine.heap.array_mut(array).next_index.get_or_insert(0);
    Ok(removed)
}
