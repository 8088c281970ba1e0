//! Finding `$container[$key]` to write to it: `zend_fetch_dimension_address`. This is where arrays separate.

use super::Executor;
use super::decode::{Kind, Op, Slot};
use crate::heap::{ArrayId, Counted, Place, Value};
use crate::inline::Opcode;
use crate::inline::opcode::WritePurpose;
use crate::messages::Message;
use crate::messages::execution::*;
use crate::messages::inline_executor::*;
use crate::runtime::{Access, Flow, KeyUse};
use crate::scalar::Number;
use crate::scalar::numeric::{self, Numeric};

/// What op1 has turned out to be.
pub(super) enum Container {
    /// It has one holder, so it may be changed.
    Array(ArrayId),
    Object(Value),
    /// Where the bare string is.
    String(Place),
    /// PHP 7's `$GLOBALS`.
    Globals,
    /// There is nothing in it to unset, or an error handler has taken the new array away.
    Empty,
    /// A warning has said that it has no elements.
    Unusable,
}

impl Executor {
    /// Gets op1 ready for a write: an array separates, and null becomes an array.
    #[inline(always)]
    pub(super) fn container(&mut self, op: &Op, access: Access) -> Flow<Container> {
        let Some(variable) = self.place(op.op1).filter(|_| !op.is_on_globals) else {
            return Ok(if op.is_on_globals { Container::Globals } else { Container::Unusable });
        };
        let place = self.through_reference(variable);
        match self.heap.read(place) {
            Value::Array(array) => Ok(Container::Array(self.separate(place, array))),
            Value::String(_) => Ok(Container::String(place)),
            object @ Value::Object(_) => Ok(Container::Object(object)),
            other => self.scalar_container(op, variable, other, access),
        }
    }

    /// `SEPARATE_ARRAY` on the array at a place.
    #[inline(always)]
    pub(super) fn separate(&mut self, place: Place, array: ArrayId) -> ArrayId {
        let own = self.heap.separate_array(array);
        if own != array {
            self.heap.write(place, Value::Array(own));
        }
        own
    }

    fn scalar_container(
        &mut self,
        op: &Op,
        variable: Place,
        value: Value,
        access: Access,
    ) -> Flow<Container> {
        if !matches!(value, Value::Undef | Value::Null | Value::Bool(false)) {
            let message = match op.opcode {
                Opcode::UnsetDim => &UNSET_OF_SCALAR_ELEMENT,
                _ if access == Access::Unset => &UNSET_IN_SCALAR,
                _ => &SCALAR_AS_ARRAY,
            };
            return self.report(message, &[]).map(|()| Container::Unusable);
        }
        if value.is_undef() && access != Access::Write {
            self.undefined(op.op1)?;
        }
        // PHP forgets the deprecation when a fetch goes through a reference.
        let is_reference = matches!(self.heap.read(variable), Value::Cell(_));
        let is_fetch = !op.data.is_used() && op.opcode != Opcode::UnsetDim;
        let was_false = value == Value::Bool(false) && !(is_reference && is_fetch);
        if access == Access::Unset {
            if was_false {
                self.report(&FALSE_TO_ARRAY, &[])?;
            }
            return Ok(Container::Empty);
        }
        if is_reference {
            self.shared().check_auto_array(variable)?;
        }
        let (place, array) = (self.through_reference(variable), self.heap.new_array());
        let old = self.heap.replace(place, Value::Array(array));
        self.release(old);
        let survives =
            !was_false || self.unless_disturbed(array, |this| this.report(&FALSE_TO_ARRAY, &[]))?.is_some();
        Ok(if survives { Container::Array(array) } else { Container::Empty })
    }

    /// Does work that may call an error handler. If that throws, or frees or shares the array, the write is given up.
    pub(super) fn unless_disturbed<T>(
        &mut self,
        array: ArrayId,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<Option<T>> {
        self.while_held(Value::Array(array), |this| {
            let result = work(this)?;
            Ok((this.heap.holders(Counted::Array(array)) == 2 && this.deferred.is_none()).then_some(result))
        })
    }

    /// An element, created as null if need be: `zend_fetch_dimension_address_inner`.
    #[inline]
    pub(super) fn element_place(&mut self, array: ArrayId, key: Slot, access: Access) -> Flow<Option<Place>> {
        if !key.is_used() {
            return self.append_element(array, Value::Null);
        }
        let key = match self.plain_key(key) {
            None => self.unless_disturbed(array, |this| this.key(key, KeyUse::Access))?.flatten(),
            plain => plain,
        };
        let Some(key) = key else { return Ok(None) };
        if let Some(position) = self.heap.find(array, key) {
            return Ok(Some(Place::Element(array, position)));
        }
        let add = |this: &mut Self| Place::Element(array, this.heap.add(array, key, Value::Null));
        match access {
            Access::Unset => Ok(None),
            Access::Update => self.while_held(key.into(), |this| {
                Ok(this.unless_disturbed(array, |this| this.report_undefined_key(key))?.map(|()| add(this)))
            }),
            _ => Ok(Some(add(self))),
        }
    }

    /// Takes `value`.
    #[inline(always)]
    pub(super) fn append_element(&mut self, array: ArrayId, value: Value) -> Flow<Option<Place>> {
        if let Some(position) = self.heap.push(array, value) {
            return Ok(Some(Place::Element(array, position)));
        }
        self.release(value);
        self.report(&ARRAY_IS_FULL, &[]).map(|()| None)
    }

    /// `FETCH_DIM_W`, `FETCH_DIM_RW` and `FETCH_DIM_UNSET`.
    pub(super) fn fetch_element_place(&mut self, op: &Op, access: Access, purpose: WritePurpose) -> Flow<()> {
        self.find_element(op, access, purpose)?;
        self.free(op.op2);
        self.free_container(op);
        Ok(())
    }

    /// `FETCH_DIM_FUNC_ARG`.
    pub(super) fn fetch_element_argument(&mut self, op: &Op, purpose: WritePurpose) -> Flow<()> {
        match (self.pending().sends_by_reference, op.op1.kind) {
            (true, Kind::Literal | Kind::Tmp) => self.report(&TEMPORARY_IN_WRITE_CONTEXT, &[]),
            (true, _) => self.fetch_element_place(op, Access::Write, purpose),
            (false, _) if op.op2.is_used() => self.fetch_element(op, Access::Read),
            (false, _) => self.report(&APPEND_FOR_READING, &[]),
        }
    }

    /// `FETCH_LIST_W`.
    pub(super) fn fetch_list_place(&mut self, op: &Op) -> Flow<()> {
        if op.op1.kind == Kind::Var && !matches!(self.peek(op.op1), Value::Undef | Value::Cell(_)) {
            self.report(&LIST_REFERENCE_TO_VALUE, &[])?;
            return self.fetch_list_element(op);
        }
        self.find_element(op, Access::Write, WritePurpose::Reference)?;
        self.free(op.op2);
        Ok(())
    }

    fn find_element(&mut self, op: &Op, access: Access, purpose: WritePurpose) -> Flow<()> {
        let place = match self.container(op, access)? {
            Container::Array(array) => self.element_place(array, op.op2, access)?,
            Container::Globals => self.global_element(op, access)?,
            Container::String(_) => {
                return self.misuse_string_offset(op, self.string_offset_misuse(op, purpose));
            }
            Container::Object(object) => {
                let offset = self.offset_for_object(op.op2)?;
                let place =
                    self.with_object(object, |machine| machine.dimension_place(object, offset, access))?;
                if place.is_some() {
                    self.give_place(op.result, place);
                    return Ok(());
                }
                let element =
                    self.with_object(object, |machine| machine.read_dimension(object, offset, access))?;
                let element = self.unwrap_lone_reference(element);
                self.put(op.result, element);
                return Ok(());
            }
            Container::Empty => self.read_if_used(op.op2).map(|_| None)?,
            Container::Unusable => None,
        };
        match place {
            None if access == Access::Unset => self.put(op.result, Value::Null),
            _ => self.give_place(op.result, place),
        }
        Ok(())
    }

    /// `zend_wrong_string_offset`. PHP 7 tells the uses apart by the instruction that wants the result.
    fn string_offset_misuse(&self, op: &Op, purpose: WritePurpose) -> &'static Message {
        match (self.user_of(op.result), purpose) {
            (Some(Opcode::UnsetDim), _) => &STRING_OFFSET_UNSET_ELEMENT,
            (Some(Opcode::UnsetObj), _) => &STRING_OFFSET_UNSET_PROPERTY,
            (Some(Opcode::ReturnByRef { .. } | Opcode::VerifyReturnType), _) => {
                &STRING_OFFSET_RETURNED_BY_REFERENCE
            }
            (Some(Opcode::SendRef | Opcode::SendVarEx | Opcode::SendFuncArg), _) => &STRING_OFFSET_PASSED,
            (Some(Opcode::FeResetRw), _) => &STRING_OFFSET_ITERATED,
            (_, WritePurpose::Plain | WritePurpose::Element) => &STRING_OFFSET_AS_ARRAY,
            (_, WritePurpose::Property) => &STRING_OFFSET_AS_OBJECT,
            (_, WritePurpose::IncDec) => &STRING_OFFSET_STEPPED,
            (_, WritePurpose::Reference) => &REFERENCE_TO_STRING_OFFSET,
        }
    }

    pub(super) fn misuse_string_offset(&mut self, op: &Op, message: &Message) -> Flow<()> {
        let text = match op.op2.is_used().then(|| self.read_quietly(op.op2)) {
            Some(Value::String(id)) => Some(numeric::parse(self.heap.string(id), &self.quirks.values)),
            _ => None,
        };
        match (op.opcode, text) {
            (
                Opcode::FetchDimUnset { .. },
                Some(Numeric::Whole(Number::Int(_)) | Numeric::Leading(Number::Int(_))),
            ) => {}
            (Opcode::FetchDimUnset { .. }, Some(_)) => self.report(&TEXT_OFFSET_UNSET, &[])?,
            _ => _ = self.string_offset(op)?,
        }
        self.report(message, &[])
    }

    pub(super) fn string_offset(&mut self, op: &Op) -> Flow<i64> {
        match self.read_if_used(op.op2)? {
            Some(offset) => self.shared().to_string_offset(offset),
            None => Err(self.shared().error(&APPEND_TO_STRING, &[])),
        }
    }
}
