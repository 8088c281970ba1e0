//! How the array functions differ.

/// The stages that `range` has gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RangeRules {
    /// Integers or single bytes, one by one.
    Stepless,
    /// Floats too, each of which is the last plus the step.
    Accumulating,
    /// Each float is the start plus a multiple of the step.
    Multiplying,
    /// The number of elements is worked out first.
    Counted,
    /// The arguments are checked, and `"1"` is a byte.
    Checked,
}

use RangeRules::{Accumulating, Checked, Counted, Multiplying, Stepless};

section! { Arrays {
    /// How `range` reads its arguments and steps through them.
    range: RangeRules = [Stepless, Accumulating, Multiplying, Counted, Checked];
    /// `current` and `array_pop` return the element's own zval, and not a copy of its value.
    elements_are_returned_uncopied: bool = [false, false, true, false, false];
    /// How often a recursive `count` enters one array inside itself. The oldest versions go on until they crash.
    count_visits: usize = [usize::MAX, usize::MAX, 2, 1, 1];
    /// `array_pop` lowers the next index after any integer key, and not only after the highest.
    pop_always_lowers_next_index: bool = [true, true, false, false, false];
    /// `array_pad` adds at most 1,048,576 elements.
    padding_is_capped: bool = [true, true, true, true, false];
    /// `array_pad` duplicates its array, and then adds to the duplicate.
    padding_starts_from_a_copy: bool = [true, true, true, false, false];
    /// A function that knows how many elements it may return makes room for them at the start.
    results_are_presized: bool = [false, false, true, true, true];
    /// `array_merge` casts its arguments to arrays.
    merge_takes_anything: bool = [true, false, false, false, false];
    /// `array_merge` and `array_replace` add to their first argument if nothing else holds it.
    merge_reuses_temporaries: bool = [false, false, false, false, true];
    /// A sort uses insertion for up to 16 elements. Otherwise it is quicksort all the way down.
    short_ranges_sort_by_insertion: bool = [false, false, false, true, true];
    /// Elements that compare equal keep their order.
    sorts_are_stable: bool = [false, false, false, false, true];
    /// A descending sort compares the other way round. Otherwise it negates the result.
    descending_sorts_swap_operands: bool = [false, false, false, true, false];
    /// A function holds a count on each argument for its callback, besides the call's own.
    callback_arguments_are_copied: bool = [false, false, false, true, false];
    /// `array_map` copies an array that has other holders before it starts.
    array_map_separates: bool = [false, true, true, false, false];
    /// `array_walk` walks with the internal pointer, and leaves it past the end. It copies its third argument.
    array_walk_moves_pointer: bool = [false, false, true, false, false];
    /// `array_walk_recursive` leaves `is_ref` set on each inner array, although it has one holder.
    recursive_walk_leaves_flags: bool = [false, true, false, false, false];
    /// `array_reduce` gives its initial value a zval of its own, to turn it into an integer there.
    array_reduce_separates: bool = [true, false, false, false, false];
    /// `array_splice` moves a `foreach` as it goes through the elements, so a longer replacement moves it again and again.
    splice_moves_loops_twice: bool = [false, false, false, true, true];
    /// `min` with two arguments has code of its own, which gives the second if they are equal.
    min_of_two_prefers_second: bool = [false, false, false, false, true];
    /// `array_column` takes objects for rows, makes room for every row, and takes a field out of its reference.
    columns_read_objects: bool = [false, false, false, true, true];
    /// `array_merge_recursive` turns the later array's element into an array too, in the caller's own array.
    merging_converts_the_source: bool = [true, true, false, false, false];
    /// `array_merge_recursive` takes a value out of its reference to add it to an inner array.
    merging_unbinds_values: bool = [false, false, false, true, true];
    /// `array_splice` and `array_unshift` move the entries that stay. Otherwise they share them with a new table, and free the old.
    splice_moves_entries: bool = [false, false, true, true, true];
    /// `array_splice` frees the buckets that it removes, and then makes those that it inserts.
    splice_relinks_buckets: bool = [false, false, true, false, false];
    /// `array_pop` and `array_shift` move the element into their result, so it is no possible root.
    removal_moves_element: bool = [false, false, false, false, true];
    /// `array_map`, `array_chunk` and `str_replace` cut the integer keys that they keep to 32 bits, with no sign.
    kept_keys_are_narrowed: bool = [true, false, false, false, false];
    /// A sort by value or by a callback holds the array meanwhile, which makes that a possible root.
    sorts_hold_their_array: bool = [false, false, false, false, true];
    /// After `array_multisort` the next index is the count of all elements, and not of those with integer keys.
    multisort_counts_string_keys: bool = [true, true, false, true, true];
    /// The result of `+` has its internal pointer at the start, wherever the left operand has it.
    unions_reset_pointer: bool = [true, true, true, false, false];
} }
