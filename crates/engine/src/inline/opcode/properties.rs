//! What can be asked of any opcode.

use super::{Opcode, Scope};
use crate::program::{self, Operator};

impl program::Opcode for Opcode {
    fn name(self) -> &'static str {
        self.into()
    }

    fn detail(self) -> Option<&'static str> {
        match self {
            Self::AssignOp { operator }
            | Self::AssignDimOp { operator }
            | Self::AssignObjOp { operator }
            | Self::AssignStaticPropOp { operator, .. } => Some(operator.into()),
            Self::Cast { to } => Some(to.into()),
            Self::FetchR { scope }
            | Self::FetchW { scope }
            | Self::FetchRw { scope }
            | Self::FetchIs { scope }
            | Self::FetchUnset { scope }
            | Self::FetchFuncArg { scope } => (scope != Scope::Local).then_some("global"),
            Self::FramelessIcall1 { function }
            | Self::FramelessIcall2 { function }
            | Self::FramelessIcall3 { function } => Some(function.name()),
            _ => None,
        }
    }

    fn extra_jump(mut self) -> Option<u32> {
        self.extra_jump_mut().copied()
    }

    fn result_slots(self) -> u32 {
        if let Self::RopeInit { pieces } = self { pieces } else { 1 }
    }
}

impl Opcode {
    /// The jump that is in neither operand.
    pub(crate) fn extra_jump_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::SwitchLong { default } | Self::SwitchString { default } | Self::Match { default } => {
                Some(default)
            }
            Self::FeFetchR { exit } | Self::FeFetchRw { exit } => Some(exit),
            _ => None,
        }
    }
}

/// Pairs each binary operator with its opcode, in both directions.
macro_rules! binary_opcodes {
    ($($operator:ident = $opcode:ident),*) => {
        impl From<Operator> for Opcode {
            fn from(operator: Operator) -> Self {
                match operator {
                    $(Operator::$operator => Self::$opcode,)*
                }
            }
        }

        impl Opcode {
            /// The operator that this applies to op1 and op2, if that is all it does.
            pub(crate) fn operator(self) -> Option<Operator> {
                match self {
                    $(Self::$opcode => Some(Operator::$operator),)*
                    _ => None,
                }
            }
        }
    };
}

binary_opcodes! {
    Add = Add, Sub = Sub, Mul = Mul, Div = Div, Mod = Mod, Pow = Pow, ShiftLeft = Sl, ShiftRight = Sr,
    Concat = Concat, BitOr = BwOr, BitAnd = BwAnd, BitXor = BwXor, BoolXor = BoolXor,
    IsIdentical = IsIdentical, IsNotIdentical = IsNotIdentical, IsEqual = IsEqual, IsNotEqual = IsNotEqual,
    IsSmaller = IsSmaller, IsSmallerOrEqual = IsSmallerOrEqual, Spaceship = Spaceship
}
