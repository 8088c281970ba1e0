//! `var_dump`, and `debug_zval_dump`, which adds the counts.

use super::Printer;
use crate::builtins::prelude::*;
use crate::scalar::float;

pub(super) const FUNCTIONS: &[Builtin] = &[
    Builtin::new("var_dump(mixed $value, mixed ...$values)", |machine, call| dump_all(machine, call, false)),
    Builtin::new("debug_zval_dump(mixed $value, mixed ...$values)", |machine, call| {
        dump_all(machine, call, true)
    }),
];

fn dump_all(machine: &mut dyn Machine, call: &Call, counts: bool) -> Flow<Value> {
    let mut printer = Printer::new(machine, true);
    for &slot in call.slots {
        printer.dump(slot, 0, counts)?;
        printer.flush()?;
    }
    Ok(Value::Null)
}

impl Printer<'_> {
    /// `php_var_dump`, or with `counts`, `php_debug_zval_dump`.
    fn dump(&mut self, slot: Value, indent: usize, counts: bool) -> Flow<()> {
        self.indent(indent);
        let (heap, quirks) = (&self.machine.heap, &self.machine.quirks);
        let (value, is_boxed) = (heap.deref(slot), heap.is_boxed());
        if counts && quirks.dumps.debug_dump_shows_storage && matches!(slot, Value::Cell(_)) {
            self.write(format!("reference {} {{\n", self.count_of(slot)));
            self.dump(value, indent + 2, counts)?;
            self.indent(indent);
            self.write("}\n");
            return Ok(());
        }
        // Its count takes in whatever PHP itself has left unset.
        if counts && slot == Value::Cell(heap.shared_null) {
            return Err(self.machine.not_modelled("the count of the null that undefined values share"));
        }
        let is_bound = heap.is_reference(slot)
            && (is_boxed || slot.counted().is_some_and(|cell| heap.refcount(cell) > 1));
        let mark = if is_bound { "&" } else { "" };
        // Before PHP 7 the count is on the zval, and so every value has one.
        let counted = if is_boxed { slot } else { value };
        let (int, float) = if counts && is_boxed { ("long", "double") } else { ("int", "float") };
        let text = match value {
            Value::Array(_) | Value::Object(_) => {
                return self.dump_container(slot, indent, mark, counts.then_some(counted));
            }
            Value::Bool(flag) => format!("bool({flag})").into_bytes(),
            Value::Int(number) => format!("{int}({number})").into_bytes(),
            Value::Float(number) => {
                let is_exact = quirks.dumps.floats_are_dumped_exactly;
                let precision = if is_exact {
                    self.machine.output.serialize_precision
                } else {
                    self.machine.output.precision
                };
                format!("{float}({})", float::to_dumped_string(number, precision, &quirks.values))
                    .into_bytes()
            }
            Value::String(id) => {
                let bytes = heap.string(id);
                [format!("string({}) \"", bytes.len()).as_bytes(), bytes, b"\""].concat()
            }
            Value::Resource(id) => {
                let resource = heap.resource(id);
                format!("resource({}) of type ({})", resource.number, resource.type_name()).into_bytes()
            }
            _ => b"NULL".to_vec(),
        };
        self.write(mark);
        self.write(text);
        if counts && (is_boxed || matches!(value, Value::String(_) | Value::Resource(_))) {
            self.write(format!(" {}", self.count_of(counted)));
        }
        self.write("\n");
        Ok(())
    }

    fn count_of(&self, value: Value) -> String {
        match value.counted() {
            Some(counted) => {
                // From PHP 7 the dump holds a count on an array while it is inside it.
                let own = if matches!(value, Value::Array(_)) { self.times_open(value) } else { 0 };
                format!("refcount({})", self.machine.heap.refcount(counted) as usize + own)
            }
            None if self.machine.quirks.dumps.debug_dump_shows_storage => "interned".to_owned(),
            None => "refcount(1)".to_owned(),
        }
    }

    /// `counted` is the value whose count is shown, if any is.
    fn dump_container(&mut self, slot: Value, indent: usize, mark: &str, counted: Option<Value>) -> Flow<()> {
        let (value, quirks) = (self.machine.heap.deref(slot), self.machine.quirks.dumps);
        let is_unmarked = quirks.outermost_array_is_unmarked
            && matches!(value, Value::Array(_))
            && self.open.first() == Some(&value);
        let visits = if counted.is_some() { quirks.debug_dump_visits } else { quirks.var_dump_visits };
        if self.is_recursion(value, visits + usize::from(is_unmarked)) {
            self.write("*RECURSION*\n");
            return Ok(());
        }
        if let (Value::Object(id), None) = (value, counted)
            && let Some(case) = self.machine.enum_case_name(id)
        {
            let class = self.machine.printed_class_name(id);
            self.write([mark.as_bytes(), b"enum(", &class, b"::", case, b")\n"].concat());
            return Ok(());
        }
        let mut entries = self.shown_entries(slot)?;
        self.write(mark);
        self.write_heading(value, entries.len(), counted);
        let unset_types = self.add_uninitialized(value, &mut entries);
        let is_object = matches!(value, Value::Object(_));
        self.inside(value, entries, &mut |printer, key, slot| {
            printer.indent(indent + 2);
            printer.write("[");
            let name = printer.key_bytes(key);
            match key {
                Key::Int(_) => printer.write(name),
                Key::String(_) if is_object => printer.write_property_name(&name, "\""),
                Key::String(_) => printer.write([b"\"", &name[..], b"\""].concat()),
            }
            printer.write("]=>\n");
            let Some((_, declared)) = unset_types.iter().find(|(unset, _)| *unset == key) else {
                return printer.dump(slot, indent + 2, counted.is_some());
            };
            printer.indent(indent + 2);
            printer.write([b"uninitialized(", &declared[..], b")\n"].concat());
            Ok(())
        })?;
        self.indent(indent);
        self.write("}\n");
        if !is_object && self.machine.quirks.memory.inspection_makes_roots {
            self.machine.heap.note_passing_hold(value);
        }
        Ok(())
    }

    /// Puts typed properties that have no value among an object's entries, and gives their types.
    fn add_uninitialized(&self, value: Value, entries: &mut Vec<(Key, Value)>) -> Vec<(Key, Vec<u8>)> {
        let (machine, mut types) = (&*self.machine, Vec::new());
        let Value::Object(id) = value else { return types };
        let object = machine.heap.object(id);
        let class = machine.classes.class(object.class);
        if object.slots.is_empty() || class.method(b"__debuginfo").is_some() {
            return types;
        }
        let mut index = 0;
        for property in class.listing.iter().map(|&slot| &class.slots[slot as usize]) {
            match (object.slots[property.slot as usize], &property.declared_type) {
                (Value::Undef, None) => continue,
                (Value::Undef, Some(declared)) => {
                    entries.insert(index.min(entries.len()), (Key::String(property.mangled), Value::Undef));
                    types.push((Key::String(property.mangled), machine.classes.type_text(declared, None)));
                }
                _ => {}
            }
            index += 1;
        }
        types
    }

    fn write_heading(&mut self, value: Value, length: usize, counted: Option<Value>) {
        let shows_storage = counted.is_some() && self.machine.quirks.dumps.debug_dump_shows_storage;
        match value {
            Value::Object(id) => {
                self.write([b"object(", &*self.machine.printed_class_name(id), b")"].concat());
                if self.machine.quirks.memory.objects_are_handles {
                    self.write(format!("#{} ", self.machine.heap.object(id).handle));
                }
            }
            _ => self.write("array"),
        }
        self.write(format!("({length}) "));
        // A table is neither packed nor hashed until its first element arrives.
        if let Value::Array(id) = value
            && let table = self.machine.heap.array(id)
            && shows_storage
            && table.is_packed()
            && table.next_index.is_some()
        {
            self.write("packed ");
        }
        if let Some(counted) = counted {
            self.write(self.count_of(counted));
            self.indent(usize::from(shows_storage && counted.counted().is_none()));
        }
        self.write("{\n");
    }
}
