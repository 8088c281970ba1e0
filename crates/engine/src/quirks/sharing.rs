//! Which values are shared or ready-made, and which are made afresh.

section! { Sharing {
    /// A function's name is a counted string, which traces share.
    function_names_are_counted: bool = [false, false, false, true, true];
    /// There is one empty array, which is never counted.
    empty_array_is_shared: bool = [false, false, false, true, true];
    /// Reading a constant shares its value. Otherwise it copies it.
    constants_are_shared: bool = [false, false, false, true, true];
    /// Each use of a literal array or string shares one value. Otherwise each use copies it.
    literals_are_shared: bool = [false, false, false, true, true];
    /// An inherited method shares its parent's whole table of `static` variables until either runs. Otherwise it shares each zval.
    inherited_statics_share_a_table: bool = [false, false, false, true, true];
    /// A clone shares the table of an object that has only dynamic properties.
    clones_share_dynamic_properties: bool = [false, false, false, true, true];
    /// Joining a string to an empty one shares it.
    joining_nothing_shares: bool = [false, false, false, true, true];
    /// `(array)` shares the table of an object that has only dynamic properties.
    casts_share_tables: bool = [false, false, false, true, true];
    /// `array_diff` and `array_unique` build a new array. Otherwise they copy the first and remove from it.
    sifting_builds_anew: bool = [false, false, false, true, true];
    /// `array_diff_key` and `array_intersect_key` build a new array.
    sifting_by_key_builds_anew: bool = [false, false, true, true, true];
    /// `usort` and its like sort a copy, which the callback cannot see.
    user_sorts_work_on_a_copy: bool = [false, false, false, true, true];
    /// `usort` and its like make sure that the callback cannot disturb the array.
    user_sorts_notice_writes: bool = [false, false, true, true, true];
    /// `array_fill` makes a packed array even if its first key is above 0.
    filled_lists_may_start_late: bool = [false, false, false, true, true];
    /// `array_merge`, `array_keys` and `array_values` return their argument if the result would be the same.
    unchanged_arrays_are_shared: bool = [false, false, false, true, true];
    /// An array function that calls back takes a count on each argument first.
    callbacks_get_their_own_counts: bool = [false, false, false, true, true];
    /// `array_walk` makes each element a reference, even for a callback that takes a value.
    walks_bind_every_element: bool = [false, false, false, true, true];
    /// `implode` returns the only element of an array itself.
    lone_pieces_are_shared: bool = [false, false, false, true, true];
    /// `unserialize` uses the interned string for a key if there is one.
    known_keys_are_interned: bool = [false, false, false, true, true];
    /// `call_user_func_array` reads its array where it is. Otherwise it works on a copy.
    argument_arrays_are_shared: bool = [false, false, false, true, true];
    /// A write to a string's offset separates the string even if the offset is then rejected.
    strings_separate_before_offset_checks: bool = [false, false, false, false, true];
    /// An undefined constant stands for its name, which is interned in a statement but counted in a default.
    assumed_constants_are_new_strings: bool = [false, false, false, true, false];
} }
