//! Asking for a value's type, and changing it: `ext/standard/type.c`.

use super::prelude::*;
use crate::messages::library::*;
use crate::program::CastType;
use crate::scalar::numeric;

pub(super) const FUNCTIONS: &[Builtin] = &[
    Builtin::new("gettype(mixed $value)", gettype),
    Builtin::new("get_debug_type(mixed $value)", get_debug_type),
    Builtin::new("settype(mixed &$var, string $type)", settype),
    Builtin::new("intval(mixed $value, int $base = 10)", intval).odd_counts_until(Version::Php56),
    Builtin::new("floatval|doubleval(mixed $value)", |machine, call| {
        machine.cast(CastType::Float, call.slot(0))
    }),
    Builtin::new("boolval(mixed $value)", |machine, call| machine.cast(CastType::Bool, call.slot(0))),
    Builtin::new("strval(mixed $value)", |machine, call| machine.cast(CastType::String, call.slot(0))),
    Builtin::new("is_null(mixed $value)", |_, call| is(call.value(0) == Value::Null))
        .odd_counts_until(Version::Php51)
        .or_false(),
    Builtin::new("is_bool(mixed $value)", |_, call| is(matches!(call.value(0), Value::Bool(_))))
        .odd_counts_until(Version::Php51)
        .or_false(),
    Builtin::new("is_int|is_integer|is_long(mixed $value)", |_, call| {
        is(matches!(call.value(0), Value::Int(_)))
    })
    .odd_counts_until(Version::Php51)
    .or_false(),
    Builtin::new("is_float|is_double(mixed $value)", |_, call| is(matches!(call.value(0), Value::Float(_))))
        .odd_counts_until(Version::Php51)
        .or_false(),
    Builtin::new("is_string(mixed $value)", |_, call| is(matches!(call.value(0), Value::String(_))))
        .odd_counts_until(Version::Php51)
        .or_false(),
    Builtin::new("is_array(mixed $value)", |_, call| is(matches!(call.value(0), Value::Array(_))))
        .odd_counts_until(Version::Php51)
        .or_false(),
    Builtin::new("is_object(mixed $value)", |_, call| is(matches!(call.value(0), Value::Object(_))))
        .odd_counts_until(Version::Php51)
        .or_false(),
    Builtin::new("is_resource(mixed $value)", |machine, call| {
        is(matches!(call.value(0), Value::Resource(id) if machine.heap.resource(id).stream.is_some()))
    })
    .odd_counts_until(Version::Php51)
    .or_false(),
    Builtin::new("is_iterable(mixed $value)", |machine, call| {
        is(matches!(call.value(0), Value::Array(_)) || machine.is_traversable(call.value(0)))
    }),
    Builtin::new("is_countable(mixed $value)", |machine, call| {
        is(matches!(call.value(0), Value::Array(_)) || machine.is_instance(call.value(0), b"Countable"))
    }),
    Builtin::new("is_scalar(mixed $value)", |machine, call| {
        is(call.value(0) != Value::Null && machine.heap.scalar(call.value(0)).is_some())
    }),
    Builtin::new("is_numeric(mixed $value)", |machine, call| match call.value(0) {
        Value::String(id) => {
            is(numeric::parse(machine.heap.numeral(id), &machine.quirks.values).whole().is_some())
        }
        other => is(matches!(other, Value::Int(_) | Value::Float(_))),
    }),
];

fn is(answer: bool) -> Flow<Value> {
    Ok(Value::Bool(answer))
}

fn gettype(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let name = match call.value(0) {
        Value::Null => "NULL",
        Value::Bool(_) => "boolean",
        Value::Int(_) => "integer",
        Value::Float(_) => "double",
        Value::Resource(id) if machine.heap.resource(id).stream.is_none() => {
            machine.quirks.library.closed_resource_type
        }
        other => machine.type_name(other),
    };
    machine.known(name)
}

fn get_debug_type(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    match call.value(0) {
        Value::Resource(id) if machine.heap.resource(id).stream.is_some() => {
            machine.fresh(b"resource (stream)".into())
        }
        Value::Resource(_) => machine.known("resource (closed)"),
        other => {
            let name = machine.type_or_class_name(other);
            Ok(Value::String(machine.heap.intern(&name)))
        }
    }
}

fn settype(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let target = match &call.bytes(machine, 1).to_ascii_lowercase()[..] {
        b"integer" | b"int" => CastType::Int,
        b"float" | b"double" => CastType::Float,
        b"string" => CastType::String,
        b"array" => CastType::Array,
        b"object" => CastType::Object,
        b"boolean" | b"bool" => CastType::Bool,
        b"null" => CastType::Null,
        b"resource" => return call.fail(machine, &CANNOT_BECOME_RESOURCE, &[]),
        _ => return call.fail(machine, &INVALID_TYPE, &[]),
    };
    let converted = match (target, call.value(0)) {
        (CastType::String, Value::String(_))
        | (CastType::Array, Value::Array(_))
        | (CastType::Object, Value::Object(_)) => {
            return is(true);
        }
        (CastType::String, _) => Value::String(machine.to_php_string(call.slot(0))?),
        (CastType::Array, Value::Null) => Value::Array(machine.heap.new_array()),
        _ => machine.cast(target, call.slot(0))?,
    };
    machine.set_argument(call, 0, converted)?;
    is(true)
}

fn intval(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let (Value::String(id), base @ (..=9 | 11..)) = (call.value(0), call.int(1)) else {
        return machine.cast(CastType::Int, call.slot(0));
    };
    let text = numeric::skip_space(machine.heap.string(id)).to_ascii_lowercase();
    let (sign, digits) = text.split_at(usize::from(matches!(text.first(), Some(b'+' | b'-'))));
    let prefixes = machine.quirks.library.base_prefixes;
    let (base, digits) = match (base, digits) {
        (0 | 2, [b'0', b'b', digits @ ..]) if prefixes.contains('b') => (2, digits),
        (0 | 8, [b'0', b'o', digits @ ..]) if prefixes.contains('o') => (8, digits),
        (0, [b'0', b'x', ..]) => (16, digits),
        (0, [b'0', ..]) => (8, digits),
        (0, _) => (10, digits),
        (2..=36, _) => (base as u32, digits),
        _ => return Ok(Value::Int(0)),
    };
    Ok(Value::Int(numeric::to_int_in_base(&[sign, digits].concat(), base)))
}
