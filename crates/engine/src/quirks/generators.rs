//! What a generator holds, and for how long.

section! { Generators {
    /// A generator that has ended keeps its last key and value until it is freed.
    keep_last_value: bool = [false, false, false, true, true];
    /// A generator that has ended keeps the closure that made it until it is freed.
    keep_closure: bool = [false, false, false, false, true];
    /// A generator lets go of its variables when destructors run, rather than when it is freed.
    close_with_destructors: bool = [false, false, false, false, true];
    /// The cycle collector looks inside a generator.
    show_collector_their_frames: bool = [false, false, false, true, true];
    /// A generator that is freed lets go of its variables before its last value and key.
    drop_variables_first: bool = [false, false, false, true, true];
    /// After `exit`, the `finally` blocks of waiting generators do not run.
    skip_finally_after_exit: bool = [false, false, false, true, false];
    /// A generator may declare the return type `object` or `mixed`.
    may_be_declared_objects: bool = [false, false, false, false, true];
    /// `Generator::throw` checks the type of its argument before the generator runs.
    check_what_is_thrown_in: bool = [false, false, false, false, true];
    /// `yield from` a generator that an exception has ended gives null.
    take_null_from_aborted: bool = [false, false, false, true, false];
    /// A generator can still be rewound while it goes through the array of its first `yield from`.
    rewind_within_first_array: bool = [false, false, false, true, false];
    /// A trace lists a generator that is closed after the script has ended.
    are_traced_at_the_end: bool = [false, false, false, false, true];
} }
