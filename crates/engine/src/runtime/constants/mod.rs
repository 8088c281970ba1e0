//! Constants, and the values of literals and constant expressions: `zend_constants.c`.

mod expressions;
mod literals;
mod objects;

use std::borrow::Cow;
use std::collections::HashMap;

use bstr::ByteSlice;
use zval_trace::HolderKind;

use super::{Flow, Machine, Runtime};
use crate::catalog::{NameKind, real_php_has};
use crate::declare::persistent_constant;
use crate::heap::{Pin, Value};
use crate::messages::classes::*;
use crate::messages::execution::UNDEFINED_QUALIFIED_CONSTANT;
use crate::program::{AttributeArguments, Literal, Name, Path, last_part};

/// The constants that the script has defined, and the literals that have become values.
#[derive(Default)]
pub(crate) struct Constants {
    /// By name, which is in lower case for one that ignores case.
    defined: HashMap<Name, Defined>,
    /// The value made for each literal string or array, by its address. The literal is kept so that
    /// the address stays its own. The value is not counted here.
    made: HashMap<*const u8, (Literal, Value)>,
    /// The literals that constant expressions hold on to, by address.
    shared: HashMap<*const u8, Pin>,
    /// How many constant expressions are being worked out, one inside another.
    pub(super) evaluating: u32,
}

#[derive(Clone)]
struct Defined {
    name: Name,
    pin: Pin,
    ignores_case: bool,
    deprecated: Option<AttributeArguments>,
}

/// A constant's own name keeps its case, and its namespace does not.
fn constant_key(name: &[u8]) -> Cow<'_, [u8]> {
    match name.split_at(name.len() - last_part(name).len()) {
        ([], _) => name.into(),
        (namespace, own) => [&namespace.to_ascii_lowercase(), own].concat().into(),
    }
}

impl Runtime {
    /// A bare value of the caller's own, from a constant's borrowed one.
    pub(crate) fn copy_constant(&mut self, value: Value) -> Value {
        match value {
            Value::String(id) if id.is_permanent() => value,
            _ if !self.quirks.sharing.constants_are_shared => {
                let copy = self.heap.duplicate(value);
                self.heap.note_copy(Value::Undef, copy, zval_trace::CopyCause::Literal);
                copy
            }
            _ => self.heap.retain(value),
        }
    }

    fn defined_constant(&self, name: &[u8]) -> Option<&Defined> {
        self.heap.meter.burn_bytewise(name.len());
        let defined = &self.constants.defined;
        defined
            .get(&*constant_key(name))
            .or_else(|| defined.get(name.to_ascii_lowercase().as_slice()).filter(|each| each.ignores_case))
    }

    /// Whether the script has defined a constant of this name that has nothing to say when it is fetched.
    pub(crate) fn is_own_constant(&self, name: &[u8]) -> bool {
        self.constants
            .defined
            .get(&*constant_key(name))
            .is_some_and(|each| !each.ignores_case && each.deprecated.is_none())
    }

    pub(crate) fn constant_is_built_in(&self, name: &[u8]) -> bool {
        persistent_constant(name, self.settings.version).is_some()
    }

    /// Whether real PHP would have a constant of this name by now.
    pub(crate) fn constant_exists(&self, name: &[u8]) -> bool {
        let version = self.settings.version;
        self.defined_constant(name).is_some()
            || real_php_has(NameKind::Constant, name, version)
            || persistent_constant(name, version).is_some()
    }
}

impl dyn Machine + '_ {
    /// `FETCH_CONSTANT`: a bare value of the caller's own. Old versions take an undefined name for a string.
    pub(crate) fn constant(&mut self, path: &Path) -> Flow<Value> {
        for name in std::iter::once(&path.name[..]).chain(path.fallback()) {
            if let Some(value) = self.find_constant(name)? {
                return Ok(value);
            }
        }
        let word = last_part(&path.name);
        self.report(
            if path.is_qualified { &UNDEFINED_QUALIFIED_CONSTANT } else { &UNDEFINED_CONSTANT },
            &[&path.name, word],
        )?;
        if self.constants.evaluating > 0 && self.quirks.sharing.assumed_constants_are_new_strings {
            return Ok(Value::String(self.heap.new_string(word)));
        }
        Ok(self.name_value(word))
    }

    /// A constant's bare value, for the caller to release: `zend_get_constant`.
    pub(crate) fn find_constant(&mut self, name: &[u8]) -> Flow<Option<Value>> {
        let name = name.strip_prefix(b"\\").unwrap_or(name);
        if let Some(defined) = self.defined_constant(name).cloned() {
            if last_part(&defined.name) != last_part(name) {
                self.report(&CONSTANT_CASE, &[&defined.name])?;
            }
            if let Some(arguments) = &defined.deprecated {
                self.report_deprecated(&[b"Constant ", &defined.name[..]].concat(), arguments, None)?;
            }
            let value = self.heap.pinned(defined.pin);
            return Ok(Some(self.copy_constant(value)));
        }
        if let Some(value) = (self.library.constant)(self, name) {
            return Ok(Some(value));
        }
        if name == b"E_STRICT" {
            self.report(&DEPRECATED_STRICT_LEVEL, &[])?;
        }
        match persistent_constant(name, self.settings.version) {
            Some(literal) => Ok(Some(self.literal_value(&literal))),
            None if self.constant_exists(name) => {
                Err(self.not_modelled(&format!("the constant {}", name.as_bstr())))
            }
            None => Ok(None),
        }
    }

    /// `DECLARE_CONST` and `define`: `zend_register_constant`. Takes `value`, which must be bare.
    pub(crate) fn define_constant(&mut self, name: &[u8], value: Value, ignores_case: bool) -> Flow<bool> {
        let key = if ignores_case { name.to_ascii_lowercase() } else { constant_key(name).into_owned() };
        let is_keyword = |name: &[u8]| matches!(name, b"true" | b"false" | b"null");
        let is_built_in = self.defined_constant(&key).is_none() && self.constant_exists(&key);
        if !is_keyword(&key)
            && !self.quirks.language.keyword_constants_in_any_case
            && is_keyword(&name.to_ascii_lowercase())
        {
            self.release(value);
            return Err(self.not_modelled(&format!("a constant of the script's named {}", name.as_bstr())));
        }
        let is_reserved = name == b"__COMPILER_HALT_OFFSET__" && self.quirks.language.halt_offset_is_reserved;
        if is_keyword(&key)
            || is_reserved
            || is_built_in
            || self.constants.defined.contains_key(key.as_slice())
        {
            self.release(value);
            return self.report(&CONSTANT_REDEFINED, &[&key]).map(|()| false);
        }
        let request = self.quirks.allocation.constant_bytes;
        self.heap.allocate_block(request);
        if ignores_case || name.contains(&b'\\') {
            self.heap.lasting_bytes_not_modelled("a constant whose name is put in lower case");
        }
        let pin = self.heap.pin(value, HolderKind::Constant, Some(name.to_str_lossy().into()));
        self.constants
            .defined
            .insert(key.into(), Defined { name: name.into(), pin, ignores_case, deprecated: None });
        Ok(true)
    }

    /// Notes the `#[Deprecated]` of a constant that has just been defined.
    pub(crate) fn deprecate_constant(&mut self, name: &[u8], arguments: Option<AttributeArguments>) {
        if let Some(defined) = self.constants.defined.get_mut(&*constant_key(name)) {
            defined.deprecated = arguments;
        }
    }
}
