//! What shared code needs from an executor.
//!
//! Classes, operators, errors and built-in functions are written once, as methods on `dyn Machine`.
//! A machine dereferences to its [`Runtime`], so `machine.heap` and `machine.quirks` work too.

use std::ops::DerefMut;

use zval_syntax::Span;
use zval_trace::HolderKind;

use super::{Flow, Resumed, Resumption, Runtime, WaitingFrame};
use crate::heap::{ArrayId, ClassId, ObjectId, Place, StringId, Value};
use crate::program::{FunctionId, Name};

/// An executor of either generation.
pub(crate) trait Machine: DerefMut<Target = Runtime> {
    /// Runs the script's top level. Its variables outlive it, for shutdown functions and destructors.
    fn run_main(&mut self) -> Flow<()>;

    /// Runs a function of the script to its end: `zend_call_function`. The result may be a cell.
    ///
    /// `arguments` are borrowed and are slots or bare values. Reach it through `call_nested`, which
    /// guards Rust's stack.
    fn call_user(&mut self, call: &UserCall, arguments: &[Value]) -> Flow<Value>;

    /// Puts a generator's frame back, and runs it until it yields or ends.
    fn resume_frame(&mut self, frame: Box<dyn WaitingFrame>, how: Resumption) -> (Resumed, Flow<()>);

    /// The number of frames, the top level included.
    fn depth(&self) -> usize;

    /// Where the frame at this depth stands; 0 is the top level.
    fn position(&self, depth: usize) -> FramePosition;

    /// The arguments of a frame, as `func_get_args` would see them, borrowed.
    fn arguments(&self, depth: usize) -> Vec<Value>;

    /// The named arguments that a variadic parameter has collected.
    fn named_arguments(&self, _depth: usize) -> Option<ArrayId> {
        None
    }

    /// Gives the running built-in function an argument of its own, if others share it by value before
    /// PHP 7: `SEPARATE_ZVAL_IF_NOT_REF` on a slot of the stack. Both are borrowed.
    fn separate_argument(&mut self, argument: Value) -> Value {
        argument
    }

    /// The running frame's own symbol table, borrowed, if an error handler gets that and not a copy.
    fn table_for_error_handler(&self) -> Option<ArrayId> {
        None
    }

    /// Readies the arguments of every frame to be listed in a stack trace.
    fn prepare_trace(&mut self) {}

    /// The variables of a frame that are set, in symbol table order and borrowed. `$this` is one;
    /// `$GLOBALS` and the other predefined variables are not.
    fn variables(&self, depth: usize) -> Vec<(Name, Value)>;

    /// One of them, found by its name; `Undef` if it is not set.
    fn variable(&self, depth: usize, name: &[u8]) -> Value;

    /// Whether a frame's `$this` relies on its caller's count, and has none of its own.
    fn borrows_this(&self, _depth: usize) -> bool {
        false
    }

    /// The temporaries of a frame that [`Self::visit_roots`] reports as [`Root::Temporary`], by number.
    fn temporaries(&self, depth: usize) -> Vec<(u32, Value)>;

    /// The values and loops' subjects that outlast a frame's instruction, where PHP keeps live ranges.
    fn live_temporaries(&self, _depth: usize) -> Vec<Value> {
        Vec::new()
    }

    /// The number or boolean in a TMP that is about to be read, if [`Self::temporaries`] leaves those out.
    fn plain_temporary(&self, _number: u32) -> Option<Value> {
        None
    }

    /// Where a frame keeps a variable, which is created as null if it is not set.
    fn variable_place(&mut self, depth: usize, name: &[u8]) -> Place;

    /// The same. From PHP 7, a variable that the compiler did not know of holds this very string as its name.
    fn variable_named_by(&mut self, depth: usize, name: StringId) -> Place {
        let name = self.heap.string(name).to_vec();
        self.variable_place(depth, &name)
    }

    /// From PHP 7, gives a frame the symbol table that PHP builds to find a variable by its name. It is borrowed.
    fn symbol_table(&mut self, _depth: usize) -> Option<ArrayId> {
        None
    }

    /// Unsets a frame's variable.
    fn unset_variable(&mut self, depth: usize, name: &[u8]);

    /// Calls `visit` once for each count that the executor holds. Pins are not its to report.
    fn visit_roots(&self, visit: &mut dyn FnMut(Root, Value));
}

/// A function of the script, with what it is called on. It holds no counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UserCall {
    pub(crate) function: FunctionId,
    /// `Undef` if there is none. Before PHP 7, the zval that `$this` shares, where there is one.
    pub(crate) this: Value,
    /// What `self` means, and whose private members can be seen.
    pub(crate) scope: Option<ClassId>,
    /// What `static` means.
    pub(crate) static_class: Option<ClassId>,
    /// The class in whose table the method was found, which may have its own copy of the statics.
    pub(crate) found_in: Option<ClassId>,
    /// Tells apart the copies of a trait's method, which all have one `function`.
    pub(crate) method: Option<super::MethodId>,
    /// The closure that is running. `static_variable` finds what it has captured.
    pub(crate) closure: Option<ObjectId>,
}

/// A frame, and how far it has got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FramePosition {
    /// Different for every call of the run; 0 for the top level.
    pub(crate) serial: u64,
    pub(crate) call: UserCall,
    /// The instruction that is running, or, during a checkpoint, about to run.
    pub(crate) instruction: u32,
    pub(crate) line: u32,
    pub(crate) span: Span,
}

/// What sort of holder an executor's count is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Root {
    /// One of [`Machine::variables`], or a symbol table that holds them.
    Variable,
    /// One of [`Machine::temporaries`].
    Temporary,
    /// Anything else: an argument, a pending call's object, a `foreach`'s array.
    Hidden(HolderKind),
}

impl dyn Machine + '_ {
    /// Where the innermost frame stands.
    pub(crate) fn here(&self) -> FramePosition {
        self.depth().checked_sub(1).map_or_else(FramePosition::default, |depth| self.position(depth))
    }
}
