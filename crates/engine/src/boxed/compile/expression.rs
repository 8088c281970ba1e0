//! Expressions: each compiles to the operand that will hold its value.

use zval_syntax::Span;
use zval_syntax::ast::{Anchor, ArrayItem, Expr, ExprKind, Name, UnaryOp};

use super::emit::{NONE, one};
use super::fetch::Access;
use super::{Compiler, Result};
use crate::boxed::Opcode;
use crate::boxed::opcode::Question;
use crate::program::ConstantExpression;

use crate::declare::{operator_of, persistent_constant};
use crate::limits::with_stack;
use crate::program::{CastType, CompileError, Literal, Operand, Operator};
use crate::quirks::boxed_code::Tightness;
use crate::scalar::fold_key;

impl Compiler<'_> {
    /// An expression that the parser looks past, in case an operator follows.
    pub(super) fn operand(&mut self, expr: &Expr) -> Result<Operand> {
        let value = self.expression(expr)?;
        self.cursor.look_past(expr.span);
        Ok(value)
    }

    pub(super) fn optional_expression(&mut self, expr: Option<&Expr>) -> Result<Operand> {
        expr.map_or(Ok(Operand::Unused), |expr| self.operand(expr))
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Operand> {
        with_stack(|| self.dispatch_expression(expr))
    }

    fn dispatch_expression(&mut self, expr: &Expr) -> Result<Operand> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Int(number) => Ok(self.literal(Literal::Int(*number))),
            ExprKind::Float(number) => Ok(self.literal(Literal::Float(*number))),
            ExprKind::String { value, .. } => Ok(self.string(value)),
            ExprKind::Interpolated { parts, .. } => self.interpolated(parts, span),
            ExprKind::Constant(name) => self.constant(name),
            ExprKind::Magic(constant) => {
                match self.on_this_line().magic_constant(*constant, span.line) {
                    Some(value) => Ok(self.literal(value)),
                    // In a trait, `__CLASS__` is looked up as the script runs.
                    None => {
                        let tree = ConstantExpression::ClassConstant {
                            class: b"self"[..].into(),
                            name: b"class"[..].into(),
                            line: span.line,
                        };
                        let name = self.literal(Literal::Expression(tree.into()));
                        Ok(self.emit_tmp(
                            Opcode::FetchConstant { qualified: false },
                            [Operand::Unused, name],
                            span,
                        ))
                    }
                }
            }
            ExprKind::ClassConstant { class, name } => self.class_constant(class, name, span),
            ExprKind::Array { items, .. } => self.array(items, span),
            ExprKind::Paren(inner) => self.operand(inner),
            ExprKind::Variable(_)
            | ExprKind::VariableVariable { .. }
            | ExprKind::Index { .. }
            | ExprKind::Property { .. }
            | ExprKind::StaticProperty { .. } => self.fetch_variable(expr, Access::Read),

            ExprKind::Call { callee, args } => self.call(callee, args, span),
            ExprKind::MethodCall { object, name, args, .. } => self.method_call(object, name, args, span),
            ExprKind::StaticCall { class, name, args } => self.static_call(class, name, args, span),
            ExprKind::New { class, args } => {
                let class = self.class_to_instantiate(class)?;
                self.instantiate(class, args.as_ref(), span)
            }
            ExprKind::Clone(object) => {
                let object = self.last_operand(object, Tightness::Clone)?;
                Ok(self.emit_var(Opcode::Clone, one(object), span))
            }
            ExprKind::Closure(function) => self.closure(function, span),

            ExprKind::Assign { target, value } => self.assignment(target, value, span),
            ExprKind::AssignRef { target, source } => self.reference_assignment(target, source, span),
            ExprKind::AssignOp { op, target, value } => {
                let (operator, _) = operator_of(*op).ok_or_else(|| self.too_new())?;
                self.compound_assignment(operator, target, value, span)
            }
            ExprKind::IncDec { op, target } => self.increment(*op, target, span),
            ExprKind::Unary { op: UnaryOp::Plus, operand } => self.sign(Operator::Add, operand, span),
            ExprKind::Unary { op: UnaryOp::Minus, operand } => self.sign(Operator::Sub, operand, span),
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.unary(Opcode::BoolNot, operand, span),
            ExprKind::Unary { op: UnaryOp::BitNot, operand } => self.unary(Opcode::BwNot, operand, span),
            ExprKind::Binary { .. } => self.run_of_operators(expr),
            ExprKind::Ternary { condition, then, otherwise } => {
                self.ternary(condition, then.as_deref(), otherwise, span)
            }
            ExprKind::Cast { to, operand } => {
                let to = CastType::of(*to).ok_or_else(|| self.too_new())?;
                self.unary(Opcode::Cast(to), operand, span)
            }
            ExprKind::InstanceOf { value, class } => self.instanceof(value, class, span),
            ExprKind::Silence(inner) => self.silence(inner, span),

            ExprKind::Isset(variables) => self.isset(variables, span),
            ExprKind::Empty(variable) => self.test_variable(variable, Question::Empty),
            ExprKind::Print(value) => self.unary(Opcode::Print, value, span),
            ExprKind::Exit(status) => {
                let status = self.optional_expression(status.as_deref())?;
                self.cursor.read(span);
                self.emit(Opcode::Exit, one(status), span);
                Ok(self.literal(Literal::Bool(true)))
            }
            ExprKind::Yield { key, value } => self.yield_value(key.as_deref(), value.as_deref(), span),
            ExprKind::List { .. }
            | ExprKind::DynamicClassConstant { .. }
            | ExprKind::NewAnonymous { .. }
            | ExprKind::Throw(_)
            | ExprKind::YieldFrom(_)
            | ExprKind::Match { .. } => Err(self.too_new()),
        }
    }

    /// For what the parser gives only to later versions.
    pub(super) fn too_new(&mut self) -> CompileError {
        self.not_modelled("this syntax before PHP 7")
    }

    /// `zend_do_fetch_constant`.
    fn constant(&mut self, name: &Name) -> Result<Operand> {
        self.cursor.look_past(name.span);
        let path = self.declarer.constant_path(name);
        let value = match self.quirks.inlines_builtin_constants {
            true => persistent_constant(&path.name, self.declarer.version),
            false => self.declarer.known_constant(&path),
        };
        if let Some(value) = value {
            return Ok(self.literal(value));
        }
        if self.quirks.inlines_builtin_constants {
            self.declarer.note_unmodelled_constant(name);
        }
        let text = self.string(&path.name);
        // An import does not count.
        let qualified = name.anchor != Anchor::None || name.text.contains(&b'\\');
        // op1 is kept for a class from the version that has class constants.
        let inputs = if self.has_method_instructions() { [Operand::Unused, text] } else { one(text) };
        Ok(self.emit_tmp(Opcode::FetchConstant { qualified }, inputs, name.span))
    }

    /// An array is built each time the code runs, even if every element is a literal.
    fn array(&mut self, items: &[ArrayItem], span: Span) -> Result<Operand> {
        let array = Operand::Tmp(self.new_slot());
        for (position, item) in items.iter().enumerate() {
            let key = self.optional_expression(item.key.as_ref())?;
            let by_reference = item.by_ref;
            let value = if by_reference {
                self.fetch_writable(&item.value, Access::Write)?
            } else {
                self.operand(&item.value)?
            };
            let opcode = match position {
                0 => Opcode::InitArray { by_reference },
                _ => Opcode::AddArrayElement { by_reference },
            };
            let key = self.array_key(key);
            self.emit_into(array, opcode, [value, key], item.span);
        }
        self.cursor.read(span);
        if items.is_empty() {
            self.emit_into(array, Opcode::InitArray { by_reference: false }, NONE, span);
        }
        Ok(array)
    }

    /// Turns the key `'1'` into 1, in the versions that do.
    pub(super) fn array_key(&mut self, key: Operand) -> Operand {
        let text = self
            .known(key)
            .filter(|key| self.quirks.normalizes_literals && matches!(key, Literal::String(_)));
        match text.and_then(|text| fold_key(text, &self.declarer.quirks)) {
            Some(number @ Literal::Int(_)) => self.literal(number),
            _ => key,
        }
    }
}
