//! Sorting several arrays as if they were the columns of one table.

use std::cmp::Ordering::Equal;

use super::Indexes;
use super::ordering::{IGNORING_CASE, check_flags, compare_as, order, rearrange};
use crate::builtins::prelude::*;
use crate::messages::library::UNEVEN_COLUMNS;

pub(super) const FUNCTIONS: &[Builtin] =
    &[Builtin::new("array_multisort(mixed &$array, mixed &...$rest)", array_multisort)];

const DESCENDING: i64 = 3;
const ASCENDING: i64 = 4;

struct Column {
    array: ArrayId,
    entries: Vec<(Key, Value)>,
    direction: Option<i64>,
    flags: Option<i64>,
}

/// Each array, with the flags that follow it.
fn columns(machine: &mut dyn Machine, call: &Call) -> Flow<Vec<Column>> {
    let mut columns: Vec<Column> = Vec::new();
    for &slot in call.slots {
        match (machine.heap.deref(slot), columns.last_mut()) {
            (Value::Array(passed), _) => {
                // PHP 4 takes the arrays by value, and so sorts them for all who share them.
                let array = match slot {
                    Value::Cell(cell) => machine.heap.array_for_write(cell).unwrap_or(passed),
                    _ => machine.heap.copy_array(passed),
                };
                if !matches!(slot, Value::Cell(_)) {
                    machine.hold(Value::Array(array));
                }
                columns.push(Column { array, entries: machine.entries(array), direction: None, flags: None });
            }
            (
                Value::Int(direction @ (ASCENDING | DESCENDING)),
                Some(column @ Column { direction: None, .. }),
            ) => {
                column.direction = Some(direction);
            }
            (Value::Int(flags), Some(column @ Column { flags: None, .. }))
                if matches!(flags & !IGNORING_CASE, 0..=2 | 5 | 6) =>
            {
                check_flags(machine, call, flags)?;
                column.flags = Some(flags);
            }
            _ => return call.refuse(machine, "with anything but arrays, each followed by its flags"),
        }
    }
    Ok(columns)
}

fn array_multisort(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let columns = columns(machine, call)?;
    let (rows, quirks) = (columns[0].entries.len(), machine.quirks.arrays);
    if columns.iter().any(|column| column.entries.len() != rows) {
        return call.fail(machine, &UNEVEN_COLUMNS, &[]);
    }
    let order = order(machine, rows, quirks.sorts_are_stable, &mut |machine, first, second| {
        for column in &columns {
            let descends = column.direction == Some(DESCENDING);
            let swaps = descends && quirks.descending_sorts_swap_operands;
            let [left, right] =
                (if swaps { [second, first] } else { [first, second] }).map(|row| column.entries[row].1);
            match compare_as(machine, call, column.flags.unwrap_or(0), left, right)? {
                Equal => {}
                ordering => return Ok(if descends && !swaps { ordering.reverse() } else { ordering }),
            }
        }
        Ok(Equal)
    })?;
    for column in columns.iter().filter(|_| rows > 0) {
        let entries: Vec<_> = order.iter().map(|&row| column.entries[row]).collect();
        rearrange(machine, column.array, &entries, Indexes::Renumbered)?;
        let is_counted =
            |(key, _): &&(Key, Value)| quirks.multisort_counts_string_keys || matches!(key, Key::Int(_));
        machine.heap.array_mut(column.array).next_index =
            Some(entries.iter().filter(is_counted).count() as i64);
        if machine.quirks.arrays.sorts_hold_their_array {
            machine.heap.note_passing_hold(Value::Array(column.array));
        }
    }
    Ok(Value::Bool(true))
}
