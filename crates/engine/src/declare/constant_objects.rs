//! The parts of a constant expression that have to do with classes and objects.

use std::rc::Rc;

use zval_syntax::ast::{self, Callee, ClassRef, Expr, ExprKind, MemberName};

use super::{Compiled, ConstantPlace, Declarer};
use crate::messages::Message;
use crate::messages::boxed_compiler::METHOD_NAME_NOT_STRING;
use crate::messages::declarations::*;
use crate::messages::inline_compiler::{
    CLOSURE_OF_NEW, ILLEGAL_CLASS_NAME, POSITIONAL_AFTER_NAMED, UNSET_CAST,
};
use crate::program::{CastType, ConstantArgument, ConstantExpression as Tree, Literal, Name, Path};

impl Declarer<'_> {
    pub(super) fn class_constant_tree(&mut self, class: &ClassRef, name: &ast::Name) -> Compiled<Tree> {
        let class = match name.is("class") {
            true => self.constant_class(
                class,
                [&DYNAMIC_CLASS_NAME_IN_CONSTANT, &DYNAMIC_CLASS_NAME_IN_CONSTANT, &STATIC_CLASS_IN_CONSTANT],
            ),
            false => self.constant_class(
                class,
                [&DYNAMIC_CLASS_IN_CONSTANT, &CLASS_IS_NO_STRING, &STATIC_IN_CONSTANT],
            ),
        }?;
        Ok(Tree::ClassConstant { class, name: name.text[..].into(), line: name.span.line })
    }

    /// A class that must be known by name. The messages are for one that is computed, for a
    /// value that is no string, and for `static`.
    fn constant_class(
        &mut self,
        class: &ClassRef,
        [computed, no_string, late]: [&Message; 3],
    ) -> Compiled<Name> {
        let name = match class {
            ClassRef::Name(name) => self.class_path(name)?,
            ClassRef::Expr(expr) => match self.fold(expr)? {
                Some(Literal::String(name)) => name.strip_prefix(b"\\").unwrap_or(&name).into(),
                Some(_) => return Err(self.fatal(no_string, &[])),
                None => return Err(self.fatal(computed, &[])),
            },
        };
        self.report_if(name.eq_ignore_ascii_case(b"static"), late, &[]).map(|()| name)
    }

    /// The kinds of expression that only PHP 8 allows.
    pub(super) fn object_tree(&mut self, expr: &Expr, place: ConstantPlace) -> Compiled<Tree> {
        Ok(match &expr.kind {
            ExprKind::New { .. } | ExprKind::NewAnonymous { .. } if place == ConstantPlace::Member => {
                return Err(self.fatal(&NEW_NOT_ALLOWED, &[]));
            }
            ExprKind::NewAnonymous { .. } => return Err(self.fatal(&NEW_ANONYMOUS_IN_CONSTANT, &[])),
            ExprKind::New { class, args } => self.new_tree(class, args.as_ref(), place)?,
            ExprKind::DynamicClassConstant { class, name } => Tree::DynamicClassConstant {
                class: self.constant_class(
                    class,
                    [&DYNAMIC_CLASS_IN_CONSTANT, &CLASS_IS_NO_STRING, &STATIC_IN_CONSTANT],
                )?,
                name: self.constant_part(name, place)?,
            },
            ExprKind::Cast { to, operand } if let Some(to) = CastType::of(*to) => {
                self.report_if(to == CastType::Null, &UNSET_CAST, &[])?;
                self.report_if(
                    to == CastType::Object && place == ConstantPlace::Member,
                    &OBJECT_CAST_NOT_ALLOWED,
                    &[],
                )?;
                Tree::Cast(to, self.constant_part(operand, place)?)
            }
            ExprKind::Property { object, name, nullsafe } => Tree::Property {
                object: self.constant_part(object, place)?,
                name: match name {
                    MemberName::Name(name) => Literal::String(name.text[..].into()),
                    MemberName::Expr(name) => self.constant_part(name, place)?,
                },
                nullsafe: *nullsafe,
            },
            ExprKind::Closure(function) if !matches!(function.body, ast::FunctionBody::Arrow(_)) => {
                self.closure_tree(function)?
            }
            ExprKind::Call { callee, args } if args.first_class_callable => {
                Tree::FunctionClosure(self.constant_callee(callee)?)
            }
            ExprKind::StaticCall { class, name, args } if args.first_class_callable => Tree::MethodClosure {
                class: self.constant_class(
                    class,
                    [&NEW_DYNAMIC_IN_CONSTANT, &ILLEGAL_CLASS_NAME, &NEW_STATIC_IN_CONSTANT],
                )?,
                name: self.constant_method(name)?,
            },
            _ => return Err(self.fatal(&NOT_CONSTANT, &[])),
        })
    }

    fn new_tree(
        &mut self,
        class: &ClassRef,
        args: Option<&ast::Args>,
        place: ConstantPlace,
    ) -> Compiled<Tree> {
        let class = self.constant_class(
            class,
            [&NEW_DYNAMIC_IN_CONSTANT, &ILLEGAL_CLASS_NAME, &NEW_STATIC_IN_CONSTANT],
        )?;
        self.report_if(args.is_some_and(|args| args.first_class_callable), &CLOSURE_OF_NEW, &[])?;
        let mut arguments: Vec<ConstantArgument> = Vec::new();
        for argument in args.iter().flat_map(|args| &args.list) {
            self.report_if(argument.spread, &SPREAD_IN_CONSTANT, &[])?;
            let follows_named = arguments.last().is_some_and(|last| last.name.is_some());
            self.report_if(follows_named && argument.name.is_none(), &POSITIONAL_AFTER_NAMED, &[])?;
            let name = argument.name.as_ref().map(|name| name.text[..].into());
            arguments.push(ConstantArgument { name, value: self.constant_part(&argument.value, place)? });
        }
        Ok(Tree::New { class, arguments })
    }

    fn closure_tree(&mut self, function: &Rc<ast::Function>) -> Compiled<Tree> {
        self.report_if(!function.is_static, &BOUND_CLOSURE_IN_CONSTANT, &[])?;
        self.report_if(!function.uses.is_empty(), &CAPTURE_IN_CONSTANT, &[])?;
        let id = self.begin_function(function)?;
        self.defer_body(function);
        Ok(Tree::Closure(id))
    }

    fn constant_callee(&mut self, callee: &Callee) -> Compiled<Path> {
        match callee {
            Callee::Name(name) => Ok(self.function_path(name)),
            Callee::Expr(name) => match &name.without_parens().kind {
                ExprKind::String { value, .. } => {
                    Ok(Path { name: value.strip_prefix(b"\\").unwrap_or(value).into(), is_qualified: true })
                }
                _ => Err(self.fatal(&DYNAMIC_CALLEE_IN_CONSTANT, &[b"function"])),
            },
        }
    }

    fn constant_method(&mut self, name: &MemberName) -> Compiled<Name> {
        match name {
            MemberName::Name(name) => Ok(name.text[..].into()),
            MemberName::Expr(name) => match &name.without_parens().kind {
                ExprKind::String { value, .. } => Ok(value[..].into()),
                ExprKind::Int(_) | ExprKind::Float(_) => Err(self.fatal(&METHOD_NAME_NOT_STRING, &[])),
                _ => Err(self.fatal(&DYNAMIC_CALLEE_IN_CONSTANT, &[b"method"])),
            },
        }
    }
}
