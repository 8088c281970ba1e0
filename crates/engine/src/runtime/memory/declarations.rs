//! What PHP allocates and frees when it finishes, at run time, what its compiler began.

use super::overheads::Once;
use crate::heap::{ClassId, Key, Value, block_for, hash_block, string_request};
use crate::program::{
    ClassIndex, ClassKind, ConstantElement, ConstantExpression, Literal, Operator, SimpleType,
};
use crate::runtime::{Property, Runtime};

/// A `zend_ast_ref`, which comes before a tree's nodes.
const TREE_HEADER: usize = 8;
/// A `zend_ast_zval`.
const LEAF: usize = 24;
/// A `zend_ast_list`, before its children.
const LIST_HEADER: usize = 16;

/// A `zend_ast` with this many children.
const fn node(children: usize) -> usize {
    8 + 8 * children
}

/// The measure of a constant expression's tree. All its nodes are in one block.
#[derive(Default)]
struct Tree<'a> {
    nodes: usize,
    /// The blocks of its names.
    strings: usize,
    /// The values in its leaves.
    literals: Vec<&'a Literal>,
    splits_class_constants: bool,
}

impl<'a> Tree<'a> {
    fn string(&mut self, len: usize) {
        self.nodes += LEAF;
        self.strings += if len > 1 { block_for(string_request(len)) } else { 0 };
    }

    /// It gives `None` for a tree that is not modelled.
    fn add(&mut self, literal: &'a Literal) -> Option<()> {
        if let Literal::Expression(expression) = literal {
            return crate::limits::with_stack(|| self.add_expression(expression));
        }
        self.nodes += LEAF;
        self.literals.push(literal);
        Some(())
    }

    fn add_expression(&mut self, expression: &'a ConstantExpression) -> Option<()> {
        match expression {
            ConstantExpression::Constant { path, .. } if !path.name.contains(&b'\\') => {
                self.string(path.name.len())
            }
            ConstantExpression::ClassConstant { class, name, .. }
                if !class.contains(&b'\\') && **name != *b"class" =>
            {
                if self.splits_class_constants {
                    self.nodes += node(2);
                    self.string(class.len());
                    self.string(name.len());
                } else {
                    self.string(class.len() + 2 + name.len());
                }
            }
            // A sign has been compiled to this, and has another node in PHP.
            ConstantExpression::Binary(Operator::Mul, Literal::Int(-1 | 1), _)
            | ConstantExpression::Binary(Operator::Mul, _, Literal::Int(-1 | 1)) => return None,
            ConstantExpression::Binary(_, left, right) => {
                self.nodes += node(2);
                self.add(left).and(self.add(right))?;
            }
            ConstantExpression::Not(operand) | ConstantExpression::BitNot(operand) => {
                self.nodes += node(1);
                self.add(operand)?;
            }
            ConstantExpression::Array(elements) => {
                self.nodes += LIST_HEADER + elements.len() * (8 + node(2));
                elements.iter().try_for_each(|element| match element {
                    ConstantElement::Value(value) => self.add(value),
                    ConstantElement::Pair(key, value) => self.add(key).and(self.add(value)),
                    ConstantElement::Spread(_) => None,
                })?;
            }
            _ => return None,
        }
        Some(())
    }
}

impl Runtime {
    /// Notes that linking a class has made or extended its tables.
    pub(in crate::runtime) fn count_linking(&mut self, _: ClassIndex, id: ClassId) {
        let class = self.classes.class(id);
        if class.parent.is_some() || !class.interfaces.is_empty() || !class.traits.is_empty() {
            self.heap.lasting_bytes_not_modelled("a class that is linked at run time");
        }
    }

    /// Frees the tree of a constant expression whose value has taken its place, unless it is in shared memory.
    pub(in crate::runtime) fn free_constant_tree(&mut self, literal: &Literal, is_enum_case: bool) {
        if self.quirks.opcache.script_is_shared {
            return;
        }
        let splits_class_constants = self.quirks.allocation.class_constants_are_trees;
        let mut tree = Tree { splits_class_constants, ..Tree::default() };
        let measured = match literal {
            Literal::Null if is_enum_case => Some(()),
            _ if is_enum_case || literal.needs_evaluation() => tree.add(literal),
            _ => return,
        };
        // A case's tree also has the names of its class and of itself.
        tree.nodes += if is_enum_case { node(3) + 2 * LEAF } else { 0 };
        tree.literals.iter().for_each(|literal| self.unshare_literal(literal));
        match measured {
            Some(()) => self.heap.count_blocks(block_for(TREE_HEADER + tree.nodes) + tree.strings, 0),
            None => self.heap.lasting_bytes_not_modelled("such a constant expression"),
        }
    }

    /// A class in shared memory cannot take a constant's value, so the request gets a copy of its table of
    /// constants: `zend_separate_class_constants_table`.
    pub(in crate::runtime) fn count_constants_table(&mut self, owner: ClassId) {
        if !self.quirks.opcache.script_is_shared || !self.memory.counted.insert(Once::ConstantsTable(owner)) {
            return;
        }
        let class = self.classes.class(owner);
        // An enum gains built-in methods when it is linked, and so stays out of shared memory.
        if matches!(class.kind, ClassKind::Enum { .. }) {
            return;
        }
        let inherits = class.constants.values().any(|constant| constant.owner != owner);
        if inherits || class.kind == ClassKind::Interface || self.classes.has_heirs(owner) {
            self.heap.lasting_bytes_not_modelled("an inherited constant that is worked out under OPcache");
        } else {
            self.heap.count_blocks(0, hash_block(class.constants.len()));
        }
    }

    /// As [`Self::free_constant_tree`], for a property's default, whose tree a class shares with its heirs.
    pub(in crate::runtime) fn free_default_tree(
        &mut self,
        literal: &Literal,
        owner: ClassId,
        is_static: bool,
    ) {
        if self.classes.has_heirs(owner) {
            self.heap.lasting_bytes_not_modelled("an inherited default that names a constant");
        } else if !(is_static && self.quirks.allocation.static_properties_are_copied) {
            self.free_constant_tree(literal, false);
        }
    }

    /// Frees the name in a property's class type, where the class takes its place at the first check.
    #[inline]
    pub(in crate::runtime) fn free_type_name(&mut self, property: &Property, value: Value) {
        if !self.quirks.allocation.property_types_resolve_in_place || self.class_of(value).is_none() {
            return;
        }
        let mut parts = property.declared_type.iter().flat_map(|declared| &declared.0);
        let Some(SimpleType::Class(name)) = parts.find(|part| matches!(part, SimpleType::Class(_))) else {
            return;
        };
        if self.memory.counted.insert(Once::PropertyType(property.owner, property.mangled)) {
            match name.contains(&b'\\') {
                true => self.heap.lasting_bytes_not_modelled("the first check of a property's class type"),
                false => self.heap.free_block(if name.len() > 1 {
                    block_for(string_request(name.len()))
                } else {
                    0
                }),
            }
        }
    }

    /// Counts the table from each of a backed enum's values, borrowed, to its case.
    pub(in crate::runtime) fn count_enum_table(&mut self, values: &[Value]) {
        let table = self.heap.new_array();
        self.heap.meter.discount_allocation();
        for &value in values {
            let key = if let Value::String(name) = value {
                Key::String(name)
            } else {
                Key::Int(self.quiet_int(value))
            };
            _ = self.heap.insert(table, key, Value::Null);
        }
        for &key in values.iter().filter(|value| value.counted().is_some()) {
            let held = self.heap.retain(key);
            self.heap.pin(held, zval_trace::HolderKind::Engine, None);
        }
        self.heap.free_keeping_blocks(table);
    }
}
