//! The operators with two operands, and `~`.

use zval_trace::CopyCause;

use super::strings::concatenate;
use crate::heap::{ArrayId, Value};
use crate::messages::operators::*;
use crate::program::Operator;
use crate::runtime::Runtime;
use crate::runtime::{Flow, Machine};
use crate::scalar::arithmetic::{self, Fault};
use crate::scalar::numeric::{self, Numeric};
use crate::scalar::{Number, text};

impl Runtime {
    /// `$target += $source` on arrays: `zend_hash_merge`. The caller must be `target`'s only holder.
    pub(crate) fn add_missing_elements(&mut self, target: ArrayId, source: ArrayId) {
        let mut from = 0;
        while let Some((position, key, slot)) = self.heap.entry_from(source, from) {
            from = position + 1;
            self.heap.meter.burn(1);
            if self.heap.find(target, key).is_none() {
                let slot = self.heap.share_slot(slot);
                self.heap.add(target, key, slot);
            }
        }
        if self.quirks.arrays.unions_reset_pointer {
            self.heap.array_mut(target).pointer = 0;
        }
    }
}

impl dyn Machine + '_ {
    /// `left operator right`: `get_binary_op`.
    pub(crate) fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Flow<Value> {
        use Operator::*;
        Ok(match operator {
            Concat => return concatenate(self, left, right),
            BoolXor => Value::Bool(self.to_bool(left)? != self.to_bool(right)?),
            IsIdentical => Value::Bool(self.is_identical(left, right)?),
            IsNotIdentical => Value::Bool(!self.is_identical(left, right)?),
            IsEqual | IsNotEqual | IsSmaller | IsSmallerOrEqual => {
                Value::Bool(self.comparison_holds(operator, left, right)?)
            }
            Spaceship => Value::Int(self.compare(left, right)? as i64),
            Add | Sub | Mul | Div | Pow => return on_numbers(self, operator, left, right),
            Mod | ShiftLeft | ShiftRight | BitOr | BitAnd | BitXor => {
                return on_integers(self, operator, left, right);
            }
        })
    }

    /// `~operand`: `bitwise_not_function`.
    pub(crate) fn bit_not(&mut self, operand: Value) -> Flow<Value> {
        match self.heap.deref(operand) {
            Value::Int(number) => Ok(Value::Int(!number)),
            Value::Float(number) => Ok(Value::Int(!self.float_to_int_implicitly(number)?)),
            Value::String(id) => {
                let bytes = text::invert(self.heap.string(id));
                Ok(bitwise_result(self, bytes))
            }
            other => self.report(&UNSUPPORTED_BIT_NOT, &[&self.value_name(other)]).map(|()| Value::Null),
        }
    }

    /// `zendi_try_convert_scalar_to_number`. It is `None` if arithmetic refuses the value.
    pub(crate) fn number_operand(&mut self, operand: Value) -> Flow<Option<Number>> {
        let is_checked = self.quirks.values.operands_are_checked;
        let number = self.quiet_number(operand);
        match self.heap.deref(operand) {
            Value::Array(_) => return Ok(None),
            Value::Object(_) | Value::Resource(_) if is_checked => return Ok(None),
            Value::Object(id) => self.report(&OBJECT_AS_OPERAND, &[&self.printed_class_name(id)])?,
            Value::String(id) => match numeric::parse(self.heap.numeral(id), &self.quirks.values) {
                Numeric::Whole(_) => {}
                Numeric::Leading(_) => self.report(&LEADING_NUMERIC_OPERAND, &[])?,
                Numeric::Not if is_checked => return Ok(None),
                Numeric::Not => self.report(&NON_NUMERIC_OPERAND, &[])?,
            },
            _ => {}
        }
        Ok(Some(number))
    }
}

fn on_numbers(machine: &mut dyn Machine, operator: Operator, left: Value, right: Value) -> Flow<Value> {
    let is_lenient_power = operator == Operator::Pow && !machine.quirks.values.operands_are_checked;
    match (machine.heap.deref(left), machine.heap.deref(right)) {
        (Value::Array(first), Value::Array(second)) if operator == Operator::Add => {
            let union = machine.heap.duplicate_array(first);
            machine.heap.note_copy(left, Value::Array(union), CopyCause::Result);
            machine.add_missing_elements(union, second);
            return Ok(Value::Array(union));
        }
        (Value::Array(_), _) if is_lenient_power => return Ok(Value::Int(0)),
        (_, Value::Array(_)) if is_lenient_power => return Ok(Value::Int(1)),
        _ => {}
    }
    let first = machine.number_operand(left)?;
    // Before PHP 8 both operands are converted, and an array is found out only after that.
    let gives_up = first.is_none() && machine.quirks.values.operands_are_checked;
    let second = if gives_up { None } else { machine.number_operand(right)? };
    let is_by_zero = operator == Operator::Div && second.is_some_and(|second| second.to_float() == 0.0);
    if is_by_zero && machine.quirks.values.zero_divisor_is_found_first {
        return after_fault(machine, Fault::DivisionByZero, f64::NAN);
    }
    let Some((first, second)) = first.zip(second) else { return unsupported(machine, operator, left, right) };
    if operator == Operator::Pow && first.to_float() == 0.0 && second.to_float() < 0.0 {
        machine.report(&NEGATIVE_POWER_OF_ZERO, &[])?;
    }
    match arithmetic::on_numbers(operator, first, second) {
        Ok(result) => Ok(result.into()),
        Err(fault) => after_fault(machine, fault, first.to_float() / second.to_float()),
    }
}

fn on_integers(machine: &mut dyn Machine, operator: Operator, left: Value, right: Value) -> Flow<Value> {
    if let (Value::String(left), Value::String(right)) = (machine.heap.deref(left), machine.heap.deref(right))
        && let Some(bytes) = text::bitwise(operator, machine.heap.string(left), machine.heap.string(right))
    {
        return Ok(bitwise_result(machine, bytes));
    }
    let Some(first) = integer_operand(machine, left)? else {
        return unsupported(machine, operator, left, right);
    };
    let Some(second) = integer_operand(machine, right)? else {
        return unsupported(machine, operator, left, right);
    };
    match arithmetic::on_integers(operator, first, second, &machine.quirks.values) {
        Ok(result) => Ok(Value::Int(result)),
        Err(fault) => after_fault(machine, fault, f64::NAN),
    }
}

fn bitwise_result(runtime: &mut Runtime, bytes: Vec<u8>) -> Value {
    Value::String(if bytes.len() == 1 {
        runtime.heap.known_string(&bytes)
    } else {
        runtime.heap.adopt_string(bytes)
    })
}

/// `zendi_try_get_long`. It is `None` if the operators on integers refuse the value.
fn integer_operand(machine: &mut dyn Machine, operand: Value) -> Flow<Option<i64>> {
    match machine.heap.deref(operand) {
        Value::Float(number) => machine.float_to_int_implicitly(number).map(Some),
        Value::String(id) => {
            let (result, text) = (machine.quiet_int(operand), machine.heap.string(id).to_vec());
            machine.heap.meter.burn_bytes(text.len());
            let number = machine.number_operand(operand)?;
            if matches!(number, Some(Number::Float(number)) if number != result as f64) {
                machine.report(&FLOAT_STRING_LOSES_PRECISION, &[&text])?;
            }
            Ok(number.map(|_| result))
        }
        Value::Array(_) | Value::Object(_) | Value::Resource(_)
            if machine.quirks.values.operands_are_checked =>
        {
            Ok(None)
        }
        _ => machine.to_int(operand).map(Some),
    }
}

/// Reports a fault, and gives what the operator returns where that is no more than a warning.
fn after_fault(machine: &mut dyn Machine, fault: Fault, quotient: f64) -> Flow<Value> {
    let message = match fault {
        Fault::DivisionByZero => &DIVISION_BY_ZERO,
        Fault::ModuloByZero => &MODULO_BY_ZERO,
        Fault::NegativeShift => &NEGATIVE_SHIFT,
    };
    machine.report(message, &[])?;
    Ok(if machine.quirks.values.zero_division_is_false { Value::Bool(false) } else { Value::Float(quotient) })
}

fn unsupported(machine: &mut dyn Machine, operator: Operator, left: Value, right: Value) -> Flow<Value> {
    let (left, right) = (machine.type_or_class_name(left), machine.type_or_class_name(right));
    machine.report(&UNSUPPORTED_OPERANDS, &[&left, symbol(operator).as_bytes(), &right]).map(|()| Value::Null)
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Sub => "-",
        Operator::Mul => "*",
        Operator::Div => "/",
        Operator::Mod => "%",
        Operator::Pow => "**",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::BitOr => "|",
        Operator::BitAnd => "&",
        _ => "^",
    }
}
