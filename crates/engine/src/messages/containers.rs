//! What the built-in containers complain of. `{0}` is the method, where one is named.

use super::prelude::*;

/// A method of `SplObjectStorage` that PHP 8.5 would have replaced by this one.
macro_rules! replaced_by {
    ($method:literal) => {
        Message(&[
            (Php56, Silent, ""),
            (
                Php85,
                Deprecated,
                concat!(
                    "Method {0}() is deprecated since 8.5, use method SplObjectStorage::",
                    $method,
                    "() instead"
                ),
            ),
        ])
    };
}

pub(crate) const ATTACH_REPLACED: Message = replaced_by!("offsetSet");
pub(crate) const DETACH_REPLACED: Message = replaced_by!("offsetUnset");
pub(crate) const CONTAINS_REPLACED: Message = replaced_by!("offsetExists");
pub(crate) const WALK_BY_REFERENCE: Message = Message(&[
    (Php56, Throw("RuntimeException"), "An iterator cannot be used with foreach by reference"),
    (Php85, Throw("Error"), "An iterator cannot be used with foreach by reference"),
]);
pub(crate) const SEEK_OUT_OF_RANGE: Message =
    throws!("OutOfBoundsException", "Seek position {0} is out of range");
pub(crate) const ILL_TYPED_DATA: Message =
    throws!("UnexpectedValueException", "Incomplete or ill-typed serialization data");
pub(crate) const ITERATOR_CONSTRUCTED: Message =
    throws!("Error", "Cannot manually construct InternalIterator");

pub(crate) const WEAK_MAP_APPEND: Message = throws!("Error", "Cannot append to WeakMap");
pub(crate) const WEAK_MAP_KEY: Message = throws!("TypeError", "WeakMap key must be an object");
pub(crate) const NOT_IN_WEAK_MAP: Message = throws!("Error", "Object {0}#{1} not contained in WeakMap");

pub(crate) const NOT_IN_STORAGE: Message = throws!("UnexpectedValueException", "Object not found");
pub(crate) const HASH_IS_NO_STRING: Message = Message(&[
    (Php56, Throw("RuntimeException"), "Hash needs to be a string"),
    (Php85, Throw("TypeError"), "{0}::getHash(): Return value must be of type string, {1} returned"),
]);
pub(crate) const STORAGE_WALK_IS_OVER: Message = Message(&[
    (Php56, Silent, ""),
    (Php85, Throw("RuntimeException"), "Called current() on invalid iterator"),
]);
pub(crate) const ODD_STORAGE_DATA: Message = throws!("UnexpectedValueException", "Odd number of elements");
pub(crate) const STORAGE_KEY_IS_NO_OBJECT: Message = throws!("UnexpectedValueException", "Non-object key");

pub(crate) const NOTHING_TO_WRAP: Message = Message(&[
    (
        Php56,
        Throw("InvalidArgumentException"),
        "Passed variable is not an array or object, using empty array instead",
    ),
    (Php74, Throw("InvalidArgumentException"), "Passed variable is not an array or object"),
]);
pub(crate) const OBJECT_AS_STORAGE: Message = Message(&[
    (Php56, Silent, ""),
    (
        Php85,
        Deprecated,
        "{0}(): Using an object as a backing array for {1} is deprecated, as it allows violating class constraints and invariants",
    ),
]);
pub(crate) const OVERLOADED_STORAGE: Message =
    throws!("InvalidArgumentException", "Overloaded object of type {0} is not compatible with {1}");
pub(crate) const ENUM_AS_STORAGE: Message =
    throws!("InvalidArgumentException", "Enums are not compatible with {0}");
pub(crate) const NO_ITERATOR_CLASS: Message = Message(&[
    (
        Php74,
        Throw("TypeError"),
        "{0}() expects parameter {1} to be a class name derived from ArrayIterator, '{3}' given",
    ),
    (
        Php85,
        Throw("TypeError"),
        "{0}(): Argument {2} must be a class name derived from ArrayIterator, {3} given",
    ),
]);
pub(crate) const CHANGED_WHILE_SORTING: Message = Message(&[
    (Php56, Warning, "Modification of ArrayObject during sorting is prohibited"),
    (Php85, Throw("Error"), "Modification of ArrayObject during sorting is prohibited"),
]);
pub(crate) const SORT_WANTS_ONE_ARGUMENT: Message = Message(&[
    (Php56, Throw("BadMethodCallException"), "Function expects exactly one argument"),
    (Php85, Silent, ""),
]);
pub(crate) const SORT_WANTS_AT_MOST_ONE: Message = Message(&[
    (Php56, Throw("BadMethodCallException"), "Function expects one argument at most"),
    (Php85, Silent, ""),
]);
pub(crate) const APPEND_TO_PROPERTIES: Message = Message(&[
    (Php56, Recoverable, "{0}(): Cannot append properties to objects, use {1}::offsetSet() instead"),
    (Php74, Throw("Error"), "Cannot append properties to objects, use {1}::offsetSet() instead"),
]);
pub(crate) const ILLEGAL_OFFSET: Message = Message(&[
    (Php56, Warning, "Illegal offset type"),
    (Php85, Throw("TypeError"), "Cannot access offset of type {0} on {1}"),
]);
pub(crate) const ILLEGAL_OFFSET_IN_ISSET: Message = Message(&[
    (Php56, Warning, "Illegal offset type"),
    (Php85, Throw("TypeError"), "Cannot access offset of type {0} in isset or empty"),
]);
pub(crate) const ILLEGAL_OFFSET_IN_UNSET: Message = Message(&[
    (Php56, Warning, "Illegal offset type"),
    (Php85, Throw("TypeError"), "Cannot unset offset of type {0} on {1}"),
]);
pub(crate) const UNSET_OF_MISSING_INDEX: Message =
    Message(&[(Php56, Notice, "Undefined index: {0}"), (Php85, Silent, "")]);
pub(crate) const UNSET_OF_MISSING_OFFSET: Message =
    Message(&[(Php56, Notice, "Undefined offset: {0}"), (Php85, Silent, "")]);
pub(crate) const POSITION_LOST: Message = Message(&[(
    Php56,
    Notice,
    "{0}Array was modified outside object and internal position is no longer valid",
)]);

pub(crate) const NEGATIVE_SIZE: Message = Message(&[
    (Php56, Throw("InvalidArgumentException"), "array size cannot be less than zero"),
    (Php85, Throw("ValueError"), "{0}(): Argument #1 ($size) must be greater than or equal to 0"),
]);
pub(crate) const FIXED_INDEX_OUT_OF_RANGE: Message = Message(&[
    (Php56, Throw("RuntimeException"), "Index invalid or out of range"),
    (Php85, Throw("OutOfBoundsException"), "Index invalid or out of range"),
]);
pub(crate) const FIXED_APPEND: Message = Message(&[
    (Php56, Throw("RuntimeException"), "Index invalid or out of range"),
    (Php85, Throw("Error"), "[] operator not supported for SplFixedArray"),
]);
pub(crate) const KEYS_ARE_NO_INDEXES: Message =
    throws!("InvalidArgumentException", "array must contain only positive integer keys");
pub(crate) const SIZE_OVERFLOWS: Message = throws!("InvalidArgumentException", "integer overflow detected");
pub(crate) const WAKEUP_IS_OBSOLETE: Message = Message(&[
    (Php56, Silent, ""),
    (
        Php85,
        Deprecated,
        "Method {0}() is deprecated since 8.4, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()",
    ),
]);

pub(crate) const LIST_IS_EMPTY: Message = throws!("RuntimeException", "Can't {0} an empty datastructure");
pub(crate) const LIST_INDEX_OUT_OF_RANGE: Message = Message(&[
    (Php56, Throw("OutOfRangeException"), "Offset invalid or out of range"),
    (Php85, Throw("OutOfRangeException"), "{0}(): Argument #1 ($index) is out of range"),
]);
pub(crate) const LIST_UNSET_OUT_OF_RANGE: Message = Message(&[
    (Php56, Throw("OutOfRangeException"), "Offset out of range"),
    (Php85, Throw("OutOfRangeException"), "{0}(): Argument #1 ($index) is out of range"),
]);
pub(crate) const DIRECTION_IS_FROZEN: Message =
    throws!("RuntimeException", "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");

pub(crate) const HEAP_IS_EMPTY: Message = throws!("RuntimeException", "Can't {0} an empty heap");
pub(crate) const HEAP_IS_CORRUPTED: Message =
    throws!("RuntimeException", "Heap is corrupted, heap properties are no longer ensured.");
pub(crate) const HEAP_IS_LOCKED: Message =
    throws!("RuntimeException", "Heap cannot be changed when it is already being modified.");
pub(crate) const NO_EXTRACT_FLAG: Message = Message(&[
    (Php56, Silent, ""),
    (Php74, Throw("RuntimeException"), "Must specify at least one extract flag"),
]);
pub(crate) const NOTHING_TO_EXTRACT: Message =
    Message(&[(Php56, Recoverable, "Unable to extract from the PriorityQueue node")]);
pub(crate) const INVALID_HEAP_DATA: Message =
    throws!("Exception", "Invalid serialization data for {0} object");

pub(crate) const UPDATE_OF_UNREADABLE: Message = Message(&[
    (Php51, Warning, "Attempt to assign property of non-object"),
    (Php74, Throw("Error"), "Cannot use object as array"),
    (Php85, Throw("Error"), "Cannot use object of type {0} as array"),
]);
