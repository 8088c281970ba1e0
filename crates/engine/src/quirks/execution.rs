//! How instructions behave, where PHP 7.4 and 8.5 disagree.

section! { Execution {
    /// `$GLOBALS` is a variable that holds an array. Otherwise `$GLOBALS['a']` is a way to spell a global.
    globals_is_an_array: bool = [true, true, true, true, false];
    /// Writing a property of null, false or the empty string makes it an object.
    empty_values_become_objects: bool = [true, true, true, true, false];
    /// Reading or writing `$object[$key]` takes a count on the object, in case its method drops the last.
    elements_hold_their_object: bool = [false, false, false, false, true];
    /// `$a[$key] = $value` on an array complains of an undefined `$value` before an undefined `$key`.
    elements_read_their_value_first: bool = [false, false, false, true, false];
    /// `$object->$name = $value` complains of an undefined `$value` before an undefined `$name`.
    properties_read_their_value_first: bool = [false, false, false, false, true];
    /// `$text[$key] = $value` complains of an undefined `$value` only once the key has been checked.
    strings_read_their_value_last: bool = [true, true, true, false, true];
    /// `$a[$key] .= $value` complains twice of an undefined `$key` if it has to make `$a` an array.
    new_arrays_read_their_key_twice: bool = [false, false, false, true, false];
    /// An argument can be passed by name, and a string key among unpacked arguments is such a name.
    arguments_have_names: bool = [false, false, false, false, true];
    /// A callback that wants a reference and is given a value gets a new reference to that value.
    values_for_references_are_wrapped: bool = [false, false, false, false, true];
} }
