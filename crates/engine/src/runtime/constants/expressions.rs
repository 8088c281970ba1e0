//! Working out a constant expression: `zend_ast_evaluate`.

use super::objects::{function_closure, is_nullsafe_chain, method_closure, property_of_case};
use crate::heap::{ArrayId, ClassId, Key, Value};
use crate::messages::classes::{
    ELEMENT_OF_CONSTANT_OBJECT, ILLEGAL_CONSTANT_KEY, UNDEFINED_CLASS_CONSTANT_IN_FULL,
};
use crate::messages::execution::ARRAY_IS_FULL;
use crate::messages::inline_executor::CLASS_NAME_WITHOUT_PARENT;
use crate::messages::inline_executor::{CONSTANT_NAME_IS_NO_STRING, OFFSET_ON_SCALAR};
use crate::program::{ConstantElement, ConstantExpression, Literal, Path};
use crate::runtime::Runtime;
use crate::runtime::{Flow, KeyUse, Machine};

type Scope = Option<ClassId>;

impl Runtime {
    /// Whether a constant array takes an element under this key. PHP 4 silently drops some.
    pub(crate) fn keeps_constant_key(&self, key: Value) -> bool {
        self.quirks.declaring.constant_keys_convert
            || matches!(self.heap.deref(key), Value::Int(_) | Value::String(_))
    }
}

impl dyn Machine + '_ {
    /// Any literal as a bare value of the caller's own, with `scope` for `self`: `zval_update_constant_ex`.
    pub(crate) fn evaluate(&mut self, literal: &Literal, scope: Scope) -> Flow<Value> {
        if !literal.needs_evaluation() {
            return Ok(self.shared_literal(literal));
        }
        self.constants.evaluating += 1;
        let result = self.nested(|machine| {
            machine.holding(|machine| match literal {
                Literal::Expression(tree) => evaluate_tree(machine, tree, scope),
                Literal::Array(pairs) => {
                    let pairs =
                        pairs.iter().map(|(key, value)| ConstantElement::Pair(key.clone(), value.clone()));
                    evaluate_array(machine, &pairs.collect::<Vec<_>>(), scope)
                }
                _ => Ok(Value::Null),
            })
        });
        self.constants.evaluating -= 1;
        result
    }

    /// [`Self::evaluate`] for a member that its class declares on `line`.
    pub(crate) fn evaluate_member(&mut self, literal: &Literal, class: ClassId, line: u32) -> Flow<Value> {
        let is_bare_name = matches!(literal, Literal::Expression(tree) if matches!(**tree, ConstantExpression::Constant { .. }));
        let line = if self.quirks.errors.constant_expressions_have_lines && !is_bare_name {
            line
        } else {
            self.current_line()
        };
        self.blaming(line, |machine| machine.evaluate(literal, Some(class))).inspect_err(|_| {
            self.heap.lasting_bytes_not_modelled("a class's constant expression that throws")
        })
    }
}

/// An operand's value, held.
pub(super) fn operand(machine: &mut dyn Machine, literal: &Literal, scope: Scope) -> Flow<Value> {
    let is_blamed = scope.is_some() && machine.quirks.errors.constant_expressions_have_lines;
    let value = match line_of_name(literal).filter(|_| is_blamed) {
        Some(line) => machine.blaming(line, |machine| machine.evaluate(literal, scope)),
        None => machine.evaluate(literal, scope),
    };
    value.map(|value| machine.hold(value))
}

/// The line of an operand that only names a constant.
fn line_of_name(literal: &Literal) -> Option<u32> {
    let Literal::Expression(tree) = literal else { return None };
    match **tree {
        ConstantExpression::Constant { line, .. } | ConstantExpression::ClassConstant { line, .. } => {
            Some(line)
        }
        _ => None,
    }
}

fn holds(machine: &mut dyn Machine, literal: &Literal, scope: Scope) -> Flow<bool> {
    operand(machine, literal, scope).map(|value| machine.is_true(value))
}

fn evaluate_tree(machine: &mut dyn Machine, tree: &ConstantExpression, scope: Scope) -> Flow<Value> {
    use ConstantExpression as Tree;
    if matches!(tree, Tree::Closure(_) | Tree::FunctionClosure(_) | Tree::MethodClosure { .. }) {
        machine.heap.lasting_bytes_not_modelled("a closure in a constant expression");
    }
    match tree {
        Tree::Constant { path, .. } => machine.constant(path),
        Tree::ClassConstant { class, name, .. }
            if !machine.quirks.declaring.constant_trees
                && !machine.has_class_constant(class, name, scope)? =>
        {
            machine.constant(&Path { name: [class, &b"::"[..], name].concat().into(), is_qualified: false })
        }
        Tree::ClassConstant { class, name, .. } => {
            let is_orphan = scope.is_some_and(|scope| machine.classes.class(scope).parent.is_none());
            if is_orphan && class.eq_ignore_ascii_case(b"parent") && name.eq_ignore_ascii_case(b"class") {
                return Err(machine.error(&CLASS_NAME_WITHOUT_PARENT, &[]));
            }
            let id = machine.fetch_class_in(class, scope, scope)?;
            if name.eq_ignore_ascii_case(b"class") {
                let name = machine.classes.class(id).full_name.clone();
                return Ok(machine.name_value(&name));
            }
            machine.class_constant_in((id, class), name, scope, &UNDEFINED_CLASS_CONSTANT_IN_FULL)
        }
        Tree::Array(elements) => evaluate_array(machine, elements, scope),
        Tree::Binary(operator, left, right) => {
            let (left, right) = (operand(machine, left, scope)?, operand(machine, right, scope)?);
            machine.binary(*operator, left, right)
        }
        Tree::Not(operand) => Ok(Value::Bool(!holds(machine, operand, scope)?)),
        Tree::BitNot(inner) => operand(machine, inner, scope).and_then(|value| machine.bit_not(value)),
        Tree::And(left, right) => {
            Ok(Value::Bool(holds(machine, left, scope)? && holds(machine, right, scope)?))
        }
        Tree::Or(left, right) => {
            Ok(Value::Bool(holds(machine, left, scope)? || holds(machine, right, scope)?))
        }
        Tree::Coalesce(left, right) => {
            let left = evaluate_quietly(machine, left, scope)?;
            if left == Value::Null { machine.evaluate(right, scope) } else { Ok(left) }
        }
        Tree::Conditional { condition, then, otherwise } => {
            let condition = operand(machine, condition, scope)?;
            match then {
                _ if !machine.is_true(condition) => machine.evaluate(otherwise, scope),
                Some(then) => machine.evaluate(then, scope),
                None => Ok(machine.heap.retain(condition)),
            }
        }
        Tree::Element { array, key } => evaluate_element(machine, array, key, false, scope),
        Tree::Cast(to, inner) => operand(machine, inner, scope).and_then(|value| machine.cast(*to, value)),
        Tree::DynamicClassConstant { class, name } => {
            let name = match operand(machine, name, scope)? {
                Value::String(name) => machine.heap.string(name).into(),
                other => {
                    let given = machine.type_name(other);
                    return Err(machine.error(&CONSTANT_NAME_IS_NO_STRING, &[given.as_bytes()]));
                }
            };
            let tree = Tree::ClassConstant { class: class.clone(), name, line: machine.current_line() };
            evaluate_tree(machine, &tree, scope)
        }
        Tree::New { class, arguments } => {
            let class = machine.fetch_class_in(class, scope, scope)?;
            machine.construct(class, arguments, scope).map(Value::Object)
        }
        Tree::Property { object, name, nullsafe } => {
            property_of_case(machine, object, name, *nullsafe, scope)
        }
        Tree::Closure(function) => machine.new_constant_closure(*function, scope).map(Value::Object),
        Tree::FunctionClosure(path) => function_closure(machine, path),
        Tree::MethodClosure { class, name } => method_closure(machine, class, name, scope),
        Tree::Attributes(_) => Ok(Value::Null),
    }
}

/// `array[key]`. A quiet one is to the left of `??`.
fn evaluate_element(
    machine: &mut dyn Machine,
    array: &Literal,
    key: &Literal,
    is_quiet: bool,
    scope: Scope,
) -> Flow<Value> {
    let container =
        if is_quiet { evaluate_quietly(machine, array, scope) } else { machine.evaluate(array, scope) }?;
    if machine.hold(container) == Value::Null && is_nullsafe_chain(array) {
        return Ok(Value::Null);
    }
    match (container, operand(machine, key, scope)?) {
        (Value::Array(array), key) => match machine.to_key(key, KeyUse::Access)? {
            Some(key) if let Some(slot) = machine.heap.get(array, key) => Ok(machine.heap.copy_value(slot)),
            Some(key) if !is_quiet && !machine.heap.is_boxed() => {
                machine.report_undefined_key(key).map(|()| Value::Null)
            }
            _ if is_quiet => Ok(Value::Null),
            _ => Err(machine.not_modelled("a missing element in a constant expression")),
        },
        (Value::String(string), Value::Int(offset)) if machine.byte_at(string, offset).is_some() => {
            machine.read_string_offset(string, offset)
        }
        (Value::Object(_), _) => Err(machine.error(&ELEMENT_OF_CONSTANT_OBJECT, &[])),
        _ if is_quiet => Ok(Value::Null),
        (Value::String(_), _) => Err(machine.not_modelled("a missing element in a constant expression")),
        (other, _) => {
            let names = [machine.type_name(other).as_bytes(), &machine.value_name(other)].map(Vec::from);
            machine.report(&OFFSET_ON_SCALAR, &[&names[0], &names[1]]).map(|()| Value::Null)
        }
    }
}

fn evaluate_quietly(machine: &mut dyn Machine, literal: &Literal, scope: Scope) -> Flow<Value> {
    match literal {
        Literal::Expression(tree) if let ConstantExpression::Element { array, key } = &**tree => {
            machine.nested(|machine| evaluate_element(machine, array, key, true, scope))
        }
        _ => machine.evaluate(literal, scope),
    }
}

fn evaluate_array(machine: &mut dyn Machine, elements: &[ConstantElement], scope: Scope) -> Flow<Value> {
    let mut elements: Vec<_> = elements.iter().collect();
    if machine.quirks.zvals.constant_keys_go_last {
        elements.sort_by_key(|each| matches!(each, ConstantElement::Pair(key, _) if key.needs_evaluation()));
    }
    let array = machine.heap.new_array();
    machine.keeping(Value::Array(array), |machine| {
        elements.iter().try_for_each(|element| {
            let next_index = machine.heap.array(array).next_index;
            add_constant_element(machine, array, element, scope)?;
            if machine.quirks.zvals.constant_keys_keep_next_index
                && matches!(element, ConstantElement::Pair(key, _) if key.needs_evaluation())
            {
                machine.heap.array_mut(array).next_index = next_index;
            }
            Ok(())
        })
    })
}

fn add_constant_element(
    machine: &mut dyn Machine,
    array: ArrayId,
    element: &ConstantElement,
    scope: Scope,
) -> Flow<()> {
    let entries = match element {
        ConstantElement::Value(value) => vec![(None, operand(machine, value, scope)?)],
        ConstantElement::Pair(key, value) => {
            let (key, value) = (operand(machine, key, scope)?, operand(machine, value, scope)?);
            if !machine.keeps_constant_key(key) {
                return Ok(());
            }
            if matches!(key, Value::Array(_) | Value::Object(_)) {
                machine.report(&ILLEGAL_CONSTANT_KEY, &[])?;
            }
            machine.to_key(key, KeyUse::Literal)?.map(|key| (Some(key), value)).into_iter().collect()
        }
        ConstantElement::Spread(source) => {
            let takes_names = machine.quirks.declaring.spreads_string_keys;
            let named = |key| matches!(key, Key::String(_)).then_some(key);
            match operand(machine, source, scope)? {
                Value::Array(id)
                    if takes_names
                        || machine.heap.array(id).entries().all(|(key, _)| named(key).is_none()) =>
                {
                    machine.heap.array(id).entries().map(|(key, slot)| (named(key), slot)).collect()
                }
                _ => return Err(machine.not_modelled("unpacking this value in a constant expression")),
            }
        }
    };
    for (key, value) in entries {
        let slot = machine.heap.share_value(value);
        let unused = match key {
            Some(key) => machine.heap.insert(array, key, slot),
            None => machine.heap.push(array, slot).map_or(slot, |_| Value::Undef),
        };
        machine.release(unused);
        if key.is_none() && !unused.is_undef() {
            machine.report(&ARRAY_IS_FULL, &[])?;
        }
    }
    Ok(())
}
