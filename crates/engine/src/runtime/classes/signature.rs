//! A method's signature as messages quote it: `zend_get_function_declaration`.

use bstr::join;

use super::MethodId;
use crate::heap::ClassId;
use crate::program::{ConstantExpression, Literal, Parameter, SimpleType, Type};

use crate::runtime::Runtime;
use crate::scalar::fold_string;

/// A default string is cut after this many bytes.
const QUOTED_BYTES: usize = 10;

pub(super) fn signature_text(runtime: &Runtime, method: MethodId) -> Vec<u8> {
    let (function, scope) = (runtime.signature(method), runtime.classes.method(method).owner);
    let required = function.required_arguments();
    let parameters = function.parameters.iter().enumerate();
    let parameters = parameters.map(|(index, each)| parameter_text(runtime, each, scope, index >= required));
    let mut text = if function.returns_reference { b"& ".to_vec() } else { Vec::new() };
    text.extend([&runtime.classes.method_title(method)[..], b"(", &join(", ", parameters), b")"].concat());
    if let Some(declared) = &function.return_type {
        text.extend([b": ", &runtime.classes.type_text(declared, Some(scope))[..]].concat());
    }
    text
}

fn parameter_text(runtime: &Runtime, parameter: &Parameter, scope: ClassId, is_optional: bool) -> Vec<u8> {
    let mut text = Vec::new();
    if let Some(declared) = &parameter.declared_type {
        let is_shown = |part: &&SimpleType| {
            **part != SimpleType::Null || runtime.quirks.errors.messages_spell_nullable_types
        };
        text = runtime
            .classes
            .type_text(&Type(declared.0.iter().filter(is_shown).cloned().collect()), Some(scope));
        text.push(b' ');
    }
    text.extend(parameter.by_reference.then_some(b'&'));
    text.extend_from_slice(if parameter.variadic { b"...$" } else { b"$" });
    text.extend_from_slice(&parameter.name);
    if let Some(default) = parameter.default.as_ref().filter(|_| is_optional) {
        text.extend([b" = ", &default_text(runtime, default)[..]].concat());
    }
    text
}

fn default_text(runtime: &Runtime, default: &Literal) -> Vec<u8> {
    let as_code = runtime.quirks.errors.values_are_quoted_as_code;
    match default {
        Literal::Null => if as_code { "null" } else { "NULL" }.into(),
        Literal::Bool(flag) => flag.to_string().into(),
        Literal::String(text) if text.len() > QUOTED_BYTES => [b"'", &text[..QUOTED_BYTES], b"...'"].concat(),
        Literal::String(text) => [b"'", &text[..], b"'"].concat(),
        Literal::Array(elements) if as_code => if elements.is_empty() { "[]" } else { "[...]" }.into(),
        Literal::Array(_) => "Array".into(),
        Literal::Expression(expression) => match &**expression {
            ConstantExpression::Constant { path, .. } => path.name.to_vec(),
            ConstantExpression::ClassConstant { class, name, .. } => [class, &b"::"[..], name].concat(),
            _ => "<expression>".into(),
        },
        number => fold_string(number, &runtime.quirks).unwrap_or_default(),
    }
}
