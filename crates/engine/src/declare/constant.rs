//! The initial value of a declaration: `zend_const_expr_to_zval`. What cannot be folded now stays a tree.

use std::rc::Rc;

use zval_syntax::ast::{self, BinaryOp, Expr, ExprKind, MagicConstant, UnaryOp};

use super::{Compiled, Declarer, operator_of};
use crate::limits::with_stack;
use crate::messages::declarations::*;
use crate::program::{ConstantElement, ConstantExpression, Literal, Operator};

/// Where a constant expression stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstantPlace {
    /// In a property, a class constant or an enum case, which may not use `new`.
    Member,
    Parameter,
    /// In a `static` or a `const` statement.
    Statement,
}

impl Declarer<'_> {
    /// The literal for a constant expression. Any string in it is not interned yet.
    ///
    /// Before constant trees, an array that names a constant is a [`Literal::Array`] with expressions
    /// among its values, as long as its keys are known.
    pub(crate) fn constant(&mut self, expr: &Expr, place: ConstantPlace) -> Compiled<Literal> {
        let outer = std::mem::replace(&mut self.substitutes_constants, place != ConstantPlace::Parameter);
        let literal = self.constant_part(expr, place);
        self.substitutes_constants = outer;
        let literal = literal?;
        // PHP 5.6 works out anything that names no constant at once, whatever that has to say.
        if self.quirks.declaring.checked_while_parsing
            && matches!(literal, Literal::Expression(_))
            && !names_constant(&literal)
        {
            return Err(self.not_modelled("a constant expression that raises a message while it is compiled"));
        }
        Ok(literal)
    }

    pub(super) fn constant_part(&mut self, expr: &Expr, place: ConstantPlace) -> Compiled<Literal> {
        if let Some(value) = self.fold(expr)? {
            return Ok(value);
        }
        if let Some(branch) = self.surviving_branch(expr) {
            return with_stack(|| self.constant_part(branch, place));
        }
        let tree = with_stack(|| self.tree(expr.without_parens(), place))?;
        if !self.quirks.declaring.constant_trees {
            match tree {
                ConstantExpression::Binary(_, operand, Literal::Int(1)) => return Ok(operand),
                ConstantExpression::Binary(..) => return Err(self.fatal(&UNSUPPORTED_CONSTANT_OPERANDS, &[])),
                ConstantExpression::Array(ref elements) => {
                    if let Some(array) = self.array(elements)? {
                        return Ok(array);
                    }
                }
                _ => {}
            }
        }
        Ok(Literal::Expression(Rc::new(tree)))
    }

    fn tree(&mut self, expr: &Expr, place: ConstantPlace) -> Compiled<ConstantExpression> {
        use ConstantExpression as Tree;
        let mut part = |expr| self.constant_part(expr, place);
        Ok(match &expr.kind {
            ExprKind::Constant(name) => {
                if self.substitutes_constants && !self.quirks.declaring.checked_while_parsing {
                    self.note_unmodelled_constant(name);
                }
                Tree::Constant { path: self.constant_path(name), line: expr.span.line }
            }
            // In a trait, that is whichever class comes to use it.
            ExprKind::Magic(MagicConstant::Class) => Tree::ClassConstant {
                class: b"self"[..].into(),
                name: b"class"[..].into(),
                line: expr.span.line,
            },
            ExprKind::ClassConstant { class, name } => self.class_constant_tree(class, name)?,
            ExprKind::Array { items, .. } if !items.iter().any(|item| item.by_ref) => {
                Tree::Array(items.iter().map(|item| self.element_tree(item, place)).collect::<Compiled<_>>()?)
            }
            ExprKind::Index { base, index: Some(index), .. } => {
                Tree::Element { array: part(base)?, key: part(index)? }
            }
            ExprKind::Unary { op, operand } => match op {
                UnaryOp::Plus => Tree::Binary(Operator::Mul, part(operand)?, Literal::Int(1)),
                UnaryOp::Minus => Tree::Binary(Operator::Mul, part(operand)?, Literal::Int(-1)),
                UnaryOp::Not => Tree::Not(part(operand)?),
                UnaryOp::BitNot => Tree::BitNot(part(operand)?),
            },
            ExprKind::Binary { op, left, right } if *op != BinaryOp::Pipe => {
                let (left, right) = (part(left)?, part(right)?);
                match (op, operator_of(*op)) {
                    (_, Some((operator, false))) => Tree::Binary(operator, left, right),
                    (_, Some((operator, true))) => Tree::Binary(operator, right, left),
                    (BinaryOp::And | BinaryOp::KeywordAnd, _) => Tree::And(left, right),
                    (BinaryOp::Or | BinaryOp::KeywordOr, _) => Tree::Or(left, right),
                    _ => Tree::Coalesce(left, right),
                }
            }
            ExprKind::Ternary { condition, then, otherwise } => Tree::Conditional {
                condition: part(condition)?,
                then: then.as_deref().map(&mut part).transpose()?,
                otherwise: part(otherwise)?,
            },
            _ if !self.quirks.declaring.constant_objects => return Err(self.fatal(&NOT_CONSTANT, &[])),
            _ => self.object_tree(expr, place)?,
        })
    }

    fn element_tree(&mut self, item: &ast::ArrayItem, place: ConstantPlace) -> Compiled<ConstantElement> {
        let value = self.constant_part(&item.value, place)?;
        Ok(match &item.key {
            Some(key) => ConstantElement::Pair(self.constant_part(key, place)?, value),
            None if item.spread => ConstantElement::Spread(value),
            None => ConstantElement::Value(value),
        })
    }
}

/// Whether anything in a constant expression has to be looked up.
fn names_constant(literal: &Literal) -> bool {
    use ConstantExpression as Tree;
    let Literal::Expression(tree) = literal else { return false };
    with_stack(|| match &**tree {
        Tree::Not(operand) | Tree::BitNot(operand) => names_constant(operand),
        Tree::Binary(_, left, right)
        | Tree::And(left, right)
        | Tree::Or(left, right)
        | Tree::Coalesce(left, right)
        | Tree::Element { array: left, key: right } => names_constant(left) || names_constant(right),
        Tree::Conditional { condition, then, otherwise } => {
            [condition, otherwise].into_iter().chain(then).any(names_constant)
        }
        Tree::Array(elements) => elements.iter().any(|element| match element {
            ConstantElement::Value(value) | ConstantElement::Spread(value) => names_constant(value),
            ConstantElement::Pair(key, value) => names_constant(key) || names_constant(value),
        }),
        _ => true,
    })
}
