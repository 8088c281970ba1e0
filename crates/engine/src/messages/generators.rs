//! What is said of generators and of `yield`.

use super::prelude::*;

pub(crate) const YIELD_OUTSIDE_FUNCTION: Message =
    fatal!("The \"yield\" expression can only be used inside a function");
pub(crate) const GENERATOR_RETURN_TYPE: Message = Message(&[
    (
        Php74,
        Fatal,
        "Generators may only declare a return type of Generator, Iterator, Traversable, or iterable, {1} is not permitted",
    ),
    (Php85, Fatal, "Generator return type must be a supertype of Generator, {0} given"),
]);
pub(crate) const GENERATOR_RETURNS_VALUE: Message =
    fatal!("Generators cannot return values using \"return\"");
pub(crate) const DELEGATES_BY_REFERENCE: Message =
    fatal!("Cannot use \"yield from\" inside a by-reference generator");

pub(crate) const ONLY_VARIABLE_REFERENCES_YIELDED: Message =
    Message(&[(Php56, Notice, "Only variable references should be yielded by reference")]);
pub(crate) const STRING_OFFSET_YIELDED_BY_REFERENCE: Message =
    fatal!("Cannot yield string offsets by reference");
pub(crate) const YIELDS_WHILE_CLOSING: Message =
    error!("Cannot yield from finally in a force-closed generator");
pub(crate) const DELEGATES_WHILE_CLOSING: Message =
    error!("Cannot use \"yield from\" in a force-closed generator");
pub(crate) const DELEGATES_TO_SCALAR: Message =
    error!("Can use \"yield from\" only with arrays and Traversables");
pub(crate) const DELEGATES_TO_ITSELF: Message =
    error!("Impossible to yield from the Generator being currently run");
pub(crate) const DELEGATES_TO_ENDED: Message =
    error!("Generator passed to yield from was aborted without proper return and is unable to continue");
pub(crate) const DELEGATE_ABORTED: Message = Message(&[(
    Php74,
    Throw("ClosedGeneratorException"),
    "Generator yielded from aborted, no return value available",
)]);

pub(crate) const ALREADY_RUNNING: Message = error!("Cannot resume an already running generator");
pub(crate) const ALREADY_RUN: Message =
    throws!("Exception", "Cannot rewind a generator that was already run");
pub(crate) const ALREADY_CLOSED: Message =
    throws!("Exception", "Cannot traverse an already closed generator");
pub(crate) const YIELDS_NO_REFERENCES: Message = throws!(
    "Exception",
    "You can only iterate a generator by-reference if it declared that it yields by-reference"
);
pub(crate) const HAS_NOT_RETURNED: Message =
    throws!("Exception", "Cannot get return value of a generator that hasn't returned");
pub(crate) const GENERATOR_WOKEN: Message =
    throws!("Exception", "Unserialization of 'Generator' is not allowed");
pub(crate) const GENERATOR_INSTANTIATED: Message = Message(&[
    (
        Php56,
        Recoverable,
        "The \"Generator\" class is reserved for internal use and cannot be manually instantiated",
    ),
    (
        Php74,
        Throw("Error"),
        "The \"Generator\" class is reserved for internal use and cannot be manually instantiated",
    ),
]);
