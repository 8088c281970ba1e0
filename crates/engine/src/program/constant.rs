//! Values that the compiler knows, or knows how to work out.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Attributes, CastType, FunctionId, Name, Operator, Path};

/// An entry in a function's table of literals, or the initial value of a declaration.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Literal {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Name),
    /// The elements in order, with their final keys, each an `Int` or a `String` and none twice.
    /// Before PHP 5.6 a value may be an `Expression`.
    Array(Rc<[(Literal, Literal)]>),
    /// Worked out when it is first needed, as it names a constant.
    Expression(Rc<ConstantExpression>),
    /// The key under which PHP parks a function or a class until its `DECLARE_` instruction runs.
    DeclarationKey,
}

/// The literal strings that have a refcount, such as those inside a literal array. All others are interned.
///
/// Strings are told apart by identity and not by their bytes: literals that share one `Rc` share one
/// string in PHP too. The same goes for arrays, as when the compiler puts in a class constant.
#[derive(Clone, Debug, Default)]
pub(crate) struct CountedStrings {
    strings: HashMap<*const u8, Name>,
    bytes_since_sweep: usize,
}

impl CountedStrings {
    /// Folding `'a' . 'b' . 'c'` makes a longer string at each step, and drops the one before.
    const BYTES_BETWEEN_SWEEPS: usize = 16 << 20;

    pub(crate) fn insert(&mut self, string: &Name) {
        self.bytes_since_sweep += string.len();
        if self.bytes_since_sweep > Self::BYTES_BETWEEN_SWEEPS {
            self.strings.retain(|_, each| Rc::strong_count(each) > 1);
            self.bytes_since_sweep = 0;
        }
        self.strings.insert(string.as_ptr(), string.clone());
    }

    pub(crate) fn contains(&self, string: &Name) -> bool {
        self.strings.contains_key(&string.as_ptr())
    }
}

/// An expression that PHP allows in a declaration. Its operands are literals, and so may nest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ConstantExpression {
    Constant {
        path: Path,
        line: u32,
    },
    /// The class may be `self` or `parent`, and the name may be `class`.
    ClassConstant {
        class: Name,
        name: Name,
        line: u32,
    },
    Array(Vec<ConstantElement>),
    Binary(Operator, Literal, Literal),
    Not(Literal),
    BitNot(Literal),
    And(Literal, Literal),
    Or(Literal, Literal),
    Coalesce(Literal, Literal),
    Conditional {
        condition: Literal,
        then: Option<Literal>,
        otherwise: Literal,
    },
    Element {
        array: Literal,
        key: Literal,
    },
    New {
        class: Name,
        arguments: Vec<ConstantArgument>,
    },
    /// `class::{name}`.
    DynamicClassConstant {
        class: Name,
        name: Literal,
    },
    Cast(CastType, Literal),
    /// Only an enum case's properties can be read.
    Property {
        object: Literal,
        name: Literal,
        nullsafe: bool,
    },
    /// `static function () {}`.
    Closure(FunctionId),
    /// `name(...)`.
    FunctionClosure(Path),
    /// `class::name(...)`.
    MethodClosure {
        class: Name,
        name: Name,
    },
    /// Never worked out: it carries a constant's attributes to `DECLARE_ATTRIBUTED_CONST`.
    Attributes(Attributes),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ConstantArgument {
    pub(crate) name: Option<Name>,
    pub(crate) value: Literal,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ConstantElement {
    Value(Literal),
    Pair(Literal, Literal),
    Spread(Literal),
}
