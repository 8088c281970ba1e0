//! Storing into a place, whatever found it: `=`, `=&`, `+=` and `++`.

use super::Executor;
use super::arithmetic::quick_arithmetic;
use super::decode::{Kind, Op, Slot};
use crate::heap::{Counted, Place, Value};
use crate::inline::opcode::RefSource;
use crate::messages::callees::PROPERTY_TYPE;
use crate::messages::execution::*;
use crate::messages::inline_executor::*;
use crate::program::Operator;
use crate::runtime::{Flow, Machine};

/// One of `++$a`, `--$a`, `$a++` and `$a--`.
#[derive(Clone, Copy)]
pub(super) struct Step {
    is_increment: bool,
    pub(super) gives_old: bool,
}

impl Step {
    pub(super) const PRE_INC: Self = Self { is_increment: true, gives_old: false };
    pub(super) const PRE_DEC: Self = Self { is_increment: false, gives_old: false };
    pub(super) const POST_INC: Self = Self { is_increment: true, gives_old: true };
    pub(super) const POST_DEC: Self = Self { is_increment: false, gives_old: true };

    #[inline(always)]
    fn on_int(self, number: i64) -> Option<i64> {
        number.checked_add(if self.is_increment { 1 } else { -1 })
    }

    pub(super) fn apply(self, machine: &mut dyn Machine, value: Value) -> Flow<Value> {
        if self.is_increment { machine.increment(value) } else { machine.decrement(value) }
    }
}

impl Executor {
    /// `ASSIGN`.
    #[inline(always)]
    pub(super) fn assign(&mut self, op: &Op) -> Flow<()> {
        let value = self.take(op.op2)?;
        if op.op1.kind == Kind::Cv {
            return self.assign_variable(op.op1, value, op.result);
        }
        self.store_if_found(self.place(op.op1), value, op.result)?;
        self.free_operands(op)
    }

    /// [`Self::store`] for a compiled variable. Takes `value`.
    #[inline(always)]
    pub(super) fn assign_variable(&mut self, variable: Slot, value: Value, result: Slot) -> Flow<()> {
        let old = self.peek(variable);
        if let Value::Cell(reference) = old {
            return self.store(Place::Inside(reference), value, result);
        }
        self.put(variable, value);
        self.give_shared(result, value);
        self.release(old);
        Ok(())
    }

    /// [`Self::store`], unless the fetch failed. Takes `value`.
    pub(super) fn store_if_found(&mut self, place: Option<Place>, value: Value, result: Slot) -> Flow<()> {
        if let Some(place) = place {
            return self.store(place, value, result);
        }
        self.release(value);
        self.give(result, Value::Null);
        Ok(())
    }

    /// `zend_assign_to_variable`. Takes `value`. The old value goes last, as its destructor may look.
    #[inline]
    pub(super) fn store(&mut self, place: Place, mut value: Value, result: Slot) -> Flow<()> {
        let coerced = self.shared().coerce_for_place(place, value).inspect_err(|_| self.release(value))?;
        if let Some(coerced) = coerced {
            self.release(std::mem::replace(&mut value, coerced));
        }
        let place = self.through_reference(place);
        let old = self.heap.replace(place, value);
        self.give_shared(result, value);
        self.release(old);
        Ok(())
    }

    /// `ASSIGN_REF`.
    pub(super) fn assign_reference(&mut self, op: &Op, source: RefSource) -> Flow<()> {
        if op.op1.kind == Kind::Var && !self.peek(op.op1).is_undef() {
            return self.report(&REFERENCE_INTO_OVERLOADED_ELEMENT, &[]);
        }
        self.bind_to_operand(self.place(op.op1), op.op2, source, op.result)?;
        self.free_operands(op)
    }

    /// Binds a place to an operand's variable: `zend_assign_to_variable_reference`.
    pub(super) fn bind_to_operand(
        &mut self,
        target: Option<Place>,
        operand: Slot,
        source: RefSource,
        result: Slot,
    ) -> Flow<()> {
        let (Some(target), Some(variable)) = (target, self.place(operand)) else {
            self.give(result, Value::Null);
            return Ok(());
        };
        if source == RefSource::Call && !matches!(self.heap.read(variable), Value::Cell(_)) {
            self.report(&ONLY_VARIABLES_ASSIGNED_BY_REFERENCE, &[])?;
            if self.deferred.is_some() {
                return Ok(());
            }
            let value = self.take(operand)?;
            return self.store(target, value, result);
        }
        if self.heap.read(variable).is_undef() {
            self.heap.write(variable, Value::Null);
        }
        self.shared().check_reference_for(target, variable, &PROPERTY_TYPE)?;
        // Binding a reference to itself lets go of nothing, and so makes no possible root.
        if let own @ Value::Cell(_) = self.heap.read(variable)
            && target == variable
        {
            self.give_shared(result, own);
            return Ok(());
        }
        let reference = self.share_reference(variable);
        self.give_shared(result, reference);
        self.bind(target, reference);
        Ok(())
    }

    /// Puts a reference at a place, in place of whatever is there. Takes `reference`.
    #[inline]
    pub(super) fn bind(&mut self, place: Place, reference: Value) {
        let old = self.heap.replace(place, reference);
        self.note_typed_reference(place);
        self.release(old);
    }

    /// `MAKE_REF`.
    pub(super) fn make_reference(&mut self, op: &Op) {
        let is_value = op.op1.kind == Kind::Var && !self.peek(op.op1).is_undef();
        match self.place(op.op1) {
            Some(_) if is_value => {
                let value = self.vacate(op.op1);
                self.put(op.result, value);
            }
            Some(place) => {
                let reference = self.share_reference(place);
                self.put(op.result, reference);
            }
            None => self.give_place(op.result, None),
        }
    }

    /// `SEPARATE`.
    pub(super) fn separate_result(&mut self, op: &Op) {
        let value = self.vacate(op.op1);
        let value = self.unwrap_lone_reference(value);
        self.put(op.op1, value);
    }

    /// Unwraps a reference that nothing else holds: `ZVAL_UNREF`. Takes `slot`.
    pub(super) fn unwrap_lone_reference(&mut self, slot: Value) -> Value {
        match slot {
            Value::Cell(id) if self.heap.holders(Counted::Cell(id)) == 1 => self.heap.unwrap_cell(id),
            _ => slot,
        }
    }

    /// `ASSIGN_OP`.
    #[inline(always)]
    pub(super) fn update_variable(&mut self, op: &Op, operator: Operator) -> Flow<()> {
        if op.op1.kind == Kind::Cv
            && let Some(new) = quick_arithmetic(operator, self.peek(op.op1), self.peek(op.op2))
        {
            self.forget(op.op2);
            self.put(op.op1, new);
            self.give(op.result, new);
            return Ok(());
        }
        self.update_any_variable(op, operator)
    }

    fn update_any_variable(&mut self, op: &Op, operator: Operator) -> Flow<()> {
        self.read(op.op2)?;
        match self.place_to_update(op.op1)? {
            Some(place) => self.update(place, operator, self.read_quietly(op.op2), op.result)?,
            None => self.give(op.result, Value::Null),
        }
        self.free_operands(op)
    }

    /// Applies an operator to what is at a place and a borrowed operand. Strings and arrays change in place.
    #[inline]
    pub(super) fn update(
        &mut self,
        place: Place,
        operator: Operator,
        operand: Value,
        result: Slot,
    ) -> Flow<()> {
        let inner = self.through_reference(place);
        match (self.heap.read(inner), operand) {
            (Value::String(head), Value::String(tail)) if operator == Operator::Concat => {
                self.append(inner, head, tail)?
            }
            (head @ Value::String(_), _) if operator == Operator::Concat => {
                // An error handler or a `__toString` may overwrite the variable, and that is undone.
                let tail = self.while_held(head, |this| {
                    let tail = Value::String(this.shared().to_printable(operand)?);
                    if this.heap.read(inner) != head {
                        this.heap.retain(head);
                        this.shared().overwrite(inner, head);
                    }
                    Ok(tail)
                })?;
                let outcome = self.update(place, operator, tail, result);
                self.release(tail);
                return outcome;
            }
            (Value::Array(target), Value::Array(source)) if operator == Operator::Add => {
                if target != source {
                    let target = self.separate(inner, target);
                    self.shared().add_missing_elements(target, source);
                }
            }
            (old, _) => {
                let new = match quick_arithmetic(operator, old, operand) {
                    Some(new) => new,
                    None => self.shared().binary(operator, old, operand)?,
                };
                return self.store(place, new, result);
            }
        }
        self.give_shared(result, self.heap.read(inner));
        Ok(())
    }

    /// `PRE_INC` and its three siblings.
    #[inline(always)]
    pub(super) fn step_variable(&mut self, op: &Op, step: Step) -> Flow<()> {
        if let (Kind::Cv, Value::Int(old)) = (op.op1.kind, self.peek(op.op1))
            && let Some(new) = step.on_int(old)
        {
            self.put(op.op1, Value::Int(new));
            self.give(op.result, Value::Int(if step.gives_old { old } else { new }));
            return Ok(());
        }
        self.step_any_variable(op, step)
    }

    fn step_any_variable(&mut self, op: &Op, step: Step) -> Flow<()> {
        match self.place_to_update(op.op1)? {
            Some(place) => self.step(place, step, op.result)?,
            None => self.give(op.result, Value::Null),
        }
        self.free_operands(op)
    }

    /// Increments or decrements what is at a place.
    pub(super) fn step(&mut self, place: Place, step: Step, result: Slot) -> Flow<()> {
        let old = self.heap.deref(self.heap.read(place));
        if step.gives_old {
            self.give_shared(result, old);
        }
        if matches!(old, Value::Int(number) if step.on_int(number).is_none()) {
            self.shared().check_overflow(place, step.is_increment)?;
        }
        let new = step.apply(self, old)?;
        self.store(place, new, if step.gives_old { Slot::default() } else { result })
    }
}
