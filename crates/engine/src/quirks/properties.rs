//! How properties are reached.

section! { Properties {
    /// A declared property that is unset and set again can move to the end of the object's table.
    revived_properties_move: bool = [true, true, true, false, false];
    /// A property's name may not look like the key of a private one.
    names_are_checked: bool = [false, true, true, true, true];
    /// A read that must not complain asks `__isset` or `offsetExists` first.
    quiet_reads_ask_first: bool = [false, false, false, true, true];
    /// Using a private or protected property from outside is an error even while its magic method runs.
    hidden_properties_throw_in_magic: bool = [false, false, false, true, true];
    /// Adding a property checks that the object takes one, and holds it meanwhile.
    creation_is_checked: bool = [false, false, false, true, true];
    /// An object keeps a count on the name that a magic method was last called for.
    guards_hold_names: bool = [false, false, false, true, true];
    /// Each class works out its own copy of the defaults that it inherits. Otherwise its parent does so first.
    defaults_resolve_by_class: bool = [true, true, true, false, false];
    /// A subclass binds each inherited static property by reference. Otherwise it uses its parent's slot.
    statics_are_inherited_by_reference: bool = [true, true, true, false, false];
    /// `get_object_vars` makes a name such as `"1"` an integer. Before PHP 7 it also leaves out a key that already is one.
    listed_names_become_keys: bool = [false, true, true, true, true];
    /// On an object, a class's own private static property does not hide a subclass's ordinary one.
    private_statics_hide_nothing: bool = [false, false, false, true, true];
    /// A dynamic property is public even if its key looks private, as after a cast of an array.
    dynamic_properties_are_public: bool = [false, false, false, true, true];
    /// Two objects' properties are compared in the order in which they are listed. Otherwise that is so only once one has a table.
    compared_as_listed: bool = [true, true, false, true, true];
    /// An empty name, or one that looks like a private key, is an error even while its magic method runs.
    bad_names_throw_in_magic: bool = [false, false, true, true, true];
    /// Reading `$value->$name` complains of an undefined `$name` even if `$value` is no object.
    names_are_read_for_non_objects: bool = [true, false, true, true, true];
} }
