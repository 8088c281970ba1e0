//! Asking about the properties and methods of a class or an object, and walking an iterator.

use crate::builtins::prelude::*;
use crate::heap::{ClassId, ObjectId};
use crate::messages::arguments::ARGUMENT_TYPE;
use crate::messages::language::*;
use crate::program::Visibility;
use crate::runtime::Role;
use crate::runtime::{Audience, Check, KeyUse, Purpose};

pub(super) const FUNCTIONS: &[Builtin] = &[
    Builtin::new("get_object_vars(mixed $object)", get_object_vars),
    Builtin::new("get_mangled_object_vars(object $object)", |machine, call| {
        machine.object_in(call.value(0)).map(|id| Value::Array(machine.object_to_array(id)))
    }),
    Builtin::new("get_class_vars(string $class)", get_class_vars),
    Builtin::new("get_class_methods(mixed $object_or_class)", get_class_methods),
    Builtin::new("method_exists(mixed $object_or_class, string $method)", method_exists),
    Builtin::new("property_exists(mixed $object_or_class, string $property)", property_exists),
    Builtin::new("iterator_apply(mixed $iterator, callable $callback, ?array $args = null)", iterator_apply)
        .odd_counts_until(Version::Php74),
    Builtin::new("iterator_count(mixed $iterator)", iterator_count),
    Builtin::new("iterator_to_array(mixed $iterator, bool $preserve_keys = true)", iterator_to_array),
];

fn get_object_vars(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let Value::Object(id) = call.value(0) else {
        let is_checked = machine.quirks.library.all_check_arguments;
        return if is_checked { call.wrong_type(machine, 0, "object") } else { Ok(Value::Bool(false)) };
    };
    if let Some(table) = machine.exposed_table(id, Purpose::Plain)? {
        // These are elements, and only those with names pass for properties.
        let array = machine.start_array(0)?;
        for (key, slot) in machine.entries(table).into_iter().filter(|(key, _)| matches!(key, Key::String(_)))
        {
            let shared = machine.heap.share_slot(slot);
            machine.put(array, key, shared);
        }
        return machine.finish_array(array);
    }
    machine.prepare_listing(id);
    if machine.has_hooks(id) {
        let array = machine.start_array(0)?;
        for (key, slot) in machine.entries_through_hooks(id, Audience::Scope(machine.scope()))? {
            let key = if let Key::String(name) = key { machine.string_key(name) } else { key };
            let shared = machine.heap.share_slot(slot);
            machine.put(array, key, shared);
        }
        return machine.finish_array(array);
    }
    let object = machine.heap.object(id);
    if machine.quirks.sharing.casts_share_tables && object.slots.is_empty() && object.dynamic.is_some() {
        return Ok(Value::Array(machine.object_to_array(id)));
    }
    let scope = match machine.quirks.objects.listings_follow_this {
        true => {
            machine.class_of(machine.here().call.this).filter(|&own| machine.classes.is_a(own, object.class))
        }
        false => machine.scope(),
    };
    let listed = object.slots.len() + object.dynamic.map_or(0, |table| machine.heap.array(table).len());
    let room = if machine.quirks.allocation.object_vars_are_presized { listed } else { 0 };
    let (array, mut position) = (machine.start_array(room)?, 0);
    while let Some((next, key, place)) = machine.next_property(id, position, scope) {
        position = next;
        // A dynamic property keeps its key, even one that looks private.
        let key = match place {
            crate::heap::Place::Element(table, at)
                if machine.quirks.properties.dynamic_properties_are_public =>
            {
                machine.heap.entry_from(table, at).map_or(key, |(_, key, _)| key)
            }
            _ => key,
        };
        let key = match key {
            Key::String(name) if machine.quirks.properties.listed_names_become_keys => {
                machine.string_key(name)
            }
            Key::Int(_) if machine.heap.is_boxed() && machine.quirks.properties.listed_names_become_keys => {
                continue;
            }
            key => key,
        };
        let key = if machine.heap.is_boxed() { key } else { machine.listed_key(id, key, place) };
        let slot = machine.heap.read(place);
        let shared = machine.heap.share_slot(slot);
        machine.put(array, key, shared);
    }
    machine.finish_array(array)
}

/// `add_class_vars`: the defaults, then the static properties.
fn get_class_vars(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let Some(id) = call.class_argument(machine)? else {
        let name = call.text(machine, 0);
        return call.fail(machine, &NOT_A_CLASS_NAME, &[&name]);
    };
    let (class, scope) = (machine.classes.class(id).clone(), machine.scope());
    machine.resolve_defaults(&class)?;
    let mut properties: Vec<_> = class.properties.values().filter(|each| !each.is_virtual).collect();
    if !machine.quirks.objects.properties_in_slots {
        properties.sort_by_key(|property| class.listing.iter().position(|&slot| slot == property.slot));
    }
    properties.sort_by_key(|property| property.modifiers.is_static);
    let array = machine.start_array(0)?;
    for property in properties {
        if !machine.classes.can_see(property.modifiers.visibility, property.owner, property.owner, scope) {
            continue;
        }
        let value = match &property.default {
            Some(initial)
                if property.modifiers.is_static && machine.quirks.objects.statics_keep_initial_values =>
            {
                machine.evaluate(initial, Some(property.owner))?
            }
            _ => {
                let pins = if property.modifiers.is_static { &class.statics } else { &class.defaults };
                let slot = machine.heap.pinned(pins[property.slot as usize]);
                if machine.quirks.language.class_vars_share_zvals {
                    machine.heap.retain(slot)
                } else {
                    machine.heap.copy_value(slot)
                }
            }
        };
        machine.add_named(array, &property.name, if value.is_undef() { Value::Null } else { value });
    }
    machine.finish_array(array)
}

fn get_class_methods(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let Some(id) = call.required_class(machine)? else { return Ok(Value::Null) };
    let (class, scope) = (machine.classes.class(id).clone(), machine.scope());
    let mut names = Vec::new();
    for (key, &id) in &class.methods {
        let method = machine.classes.method(id).clone();
        if machine.classes.can_see(method.modifiers.visibility, method.owner, method.owner, scope) {
            let name = if machine.quirks.declaring.names_are_lower_case { key } else { &method.name };
            names.push(machine.name_value(name));
        }
    }
    Ok(machine.list_of(names))
}

fn method_exists(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let is_name = matches!(call.value(0), Value::String(_));
    let Some(class) = call
        .class_argument(machine)?
        .filter(|_| !is_name || machine.quirks.parameters.class_names_stand_for_objects)
    else {
        if !is_name && machine.quirks.library.parameters_are_declared {
            call.report_type(machine, &ARGUMENT_TYPE, 0, "object|string")?;
        }
        return Ok(Value::Bool(false));
    };
    let name = call.bytes(machine, 1);
    let is_invoke =
        machine.classes.class(class).role == Role::Closure && name.eq_ignore_ascii_case(b"__invoke");
    let is_own = |owner: ClassId| {
        owner == class || !is_name || !machine.quirks.calling.private_methods_are_not_inherited
    };
    let method = machine.classes.class(class).method(name).map(|id| machine.classes.method(id));
    Ok(Value::Bool(
        is_invoke
            || method
                .is_some_and(|each| each.modifiers.visibility != Visibility::Private || is_own(each.owner)),
    ))
}

fn property_exists(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let Some(class) = call.class_argument(machine)? else {
        return match call.value(0) {
            Value::String(_) => Ok(Value::Bool(false)),
            other => {
                let given = machine.value_name(other);
                call.give_up(machine, &NO_OWNER_OF_PROPERTY, &[&given])
            }
        };
    };
    let is_object = machine.class_of(call.value(0)).is_some();
    let is_declared =
        machine.classes.class(class).properties.get(call.bytes(machine, 1)).is_some_and(|property| {
            let visibility = property.modifiers.visibility;
            match machine.quirks.language.property_exists_ignores_visibility {
                true => visibility != Visibility::Private || property.owner == class,
                false => {
                    !is_object
                        && machine.classes.can_see(visibility, property.owner, property.root, machine.scope())
                }
            }
        });
    Ok(Value::Bool(
        is_declared || (is_object && machine.has_property(call.slot(0), call.value(1), Check::Exists)?),
    ))
}

/// Whether the first argument is `Traversable`; it complains if not.
fn is_traversable(machine: &mut dyn Machine, call: &Call) -> Flow<bool> {
    match machine.is_traversable(call.value(0)) {
        true => Ok(true),
        false if machine.quirks.parameters.arrays_count_as_iterators => {
            call.wrong_type(machine, 0, "Traversable|array").map(|_| false)
        }
        false => call.refuse(machine, "on something that is not Traversable"),
    }
}

fn iterator_count(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let mut count = 0;
    match call.value(0) {
        Value::Array(array) if machine.quirks.parameters.arrays_count_as_iterators => {
            count = machine.heap.array(array).len()
        }
        _ if is_traversable(machine, call)? => machine.traverse(call.slot(0), |_, _| {
            count += 1;
            Ok(true)
        })?,
        _ => {}
    }
    Ok(Value::Int(count as i64))
}

/// Calls back at each element, until the answer is false, and returns how often it did.
fn iterator_apply(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    if !machine.is_traversable(call.value(0)) {
        return match machine.quirks.library.parameters_are_declared {
            true => call.wrong_type(machine, 0, "Traversable"),
            false => call.refuse(machine, "on something that is not Traversable"),
        };
    }
    let Some(callee) = call.callback(machine, 1, &ARGUMENT_TYPE)? else { return Ok(Value::Null) };
    let entries = if let Value::Array(array) = call.value(2) { machine.entries(array) } else { Vec::new() };
    if machine.quirks.library.parameters_are_declared
        && entries.iter().any(|(key, _)| matches!(key, Key::String(_)))
    {
        return call.refuse(machine, "with named arguments");
    }
    let (arguments, mut count): (Vec<_>, _) = (entries.into_iter().map(|(_, slot)| slot).collect(), 0);
    machine.traverse(call.slot(0), |machine, _| {
        count += 1;
        let answer = machine.call(&callee, &arguments)?;
        machine.take_truth(answer)
    })?;
    Ok(Value::Int(count))
}

fn iterator_to_array(machine: &mut dyn Machine, call: &Call) -> Flow<Value> {
    let array = machine.start_array(0)?;
    match call.value(0) {
        Value::Array(_) if machine.quirks.parameters.arrays_count_as_iterators && call.bool(1) => {
            return call.unchanged(machine, 0);
        }
        Value::Array(source) if machine.quirks.parameters.arrays_count_as_iterators => {
            for (_, slot) in machine.entries(source) {
                let shared = machine.heap.share_slot(slot);
                machine.append(array, shared);
            }
        }
        _ if is_traversable(machine, call)? => machine.traverse(call.slot(0), |machine, wrapper| {
            machine.holding(|machine| add_current(machine, array, wrapper, call.bool(1)))
        })?,
        _ => {}
    }
    machine.finish_array(array)
}

/// `spl_iterator_to_array_apply`.
fn add_current(machine: &mut dyn Machine, array: ArrayId, wrapper: ObjectId, keeps_keys: bool) -> Flow<bool> {
    let place = machine.iterator_current(wrapper)?;
    let slot = machine.heap.read(place);
    if !keeps_keys {
        let shared = machine.heap.share_slot(slot);
        return Ok(machine.append(array, shared));
    }
    let key = machine.iterator_key(wrapper)?;
    machine.hold(key);
    if let Some(key) = machine.to_key(key, KeyUse::Access)? {
        let shared = machine.heap.share_slot(slot);
        machine.put(array, key, shared);
    }
    Ok(true)
}
