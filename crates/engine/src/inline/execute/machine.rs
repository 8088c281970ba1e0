//! What the shared code may ask of this executor.

use zval_trace::HolderKind;

use super::Executor;
use super::decode::Routine;
use super::frame::{Frame, HALT};
use super::waiting::variables_of;
use crate::heap::{ArrayId, Place, StringId, Value};
use crate::program::{LiveKind, Name};
use crate::runtime::{Flow, FramePosition, Machine, Resumed, Resumption, Root, UserCall, WaitingFrame};

impl Machine for Executor {
    fn run_main(&mut self) -> Flow<()> {
        self.run(0)
    }

    fn call_user(&mut self, call: &UserCall, arguments: &[Value]) -> Flow<Value> {
        // A frame with one slot and nothing to run receives the result.
        self.push_nothing(0);
        let (receiver, result) = (self.context.frames.len() - 1, self.pending().base);
        let outcome = self
            .prepare_callback(call, arguments)
            .and_then(|()| self.enter(Some(result - self.context.base), HALT));
        let outcome = outcome.and_then(|start| self.run(start));
        let value = if outcome.is_ok() {
            std::mem::take(&mut self.heap.stack[result as usize])
        } else {
            Value::Undef
        };
        while self.context.frames.len() > receiver {
            self.discard_call();
        }
        outcome.map(|()| value)
    }

    fn resume_frame(&mut self, frame: Box<dyn WaitingFrame>, how: Resumption) -> (Resumed, Flow<()>) {
        self.resume(frame, how)
    }

    fn depth(&self) -> usize {
        self.context.running.len()
    }

    fn position(&self, depth: usize) -> FramePosition {
        let (frame, routine) = self.frame_at(depth);
        let ip = self
            .context
            .running
            .get(depth + 1)
            .map_or(self.context.ip, |&callee| self.context.frames[callee].caller.ip);
        let (instruction, op) = ((ip - routine.start) as u32, &self.ops[ip]);
        FramePosition { serial: frame.serial, call: frame.call, instruction, line: op.line, span: op.span }
    }

    fn arguments(&self, depth: usize) -> Vec<Value> {
        let (frame, _) = self.frame_at(depth);
        (0..frame.arguments as usize).map(|index| self.heap.stack[frame.argument_address(index)]).collect()
    }

    fn named_arguments(&self, depth: usize) -> Option<ArrayId> {
        self.frame_at(depth).0.named
    }

    fn variables(&self, depth: usize) -> Vec<(Name, Value)> {
        let (frame, _) = self.frame_at(depth);
        variables_of(self, frame, &self.heap.stack[frame.base as usize..])
    }

    fn variable(&self, depth: usize, name: &[u8]) -> Value {
        match self.frame_at(depth).0.call.this {
            this if name == b"this" && !this.is_undef() => this,
            _ => self.find_variable(depth, name).map_or(Value::Undef, |place| self.heap.read(place)),
        }
    }

    fn borrows_this(&self, depth: usize) -> bool {
        !self.frame_at(depth).0.owns_this
    }

    fn temporaries(&self, depth: usize) -> Vec<(u32, Value)> {
        self.filled_temporaries(depth).filter(|&(number, _)| !self.is_loop(depth, number)).collect()
    }

    fn live_temporaries(&self, depth: usize) -> Vec<Value> {
        let (FramePosition { call, instruction, .. }, (frame, routine)) =
            (self.position(depth), self.frame_at(depth));
        let ranges = self.declarations.functions[call.function.index()].live_ranges_around(instruction);
        let mut live: Vec<_> = ranges
            .filter(|range| matches!(range.kind, LiveKind::Value | LiveKind::Loop))
            .map(|range| self.heap.stack[(frame.base + routine.variables + range.temporary) as usize])
            .collect();
        live.reverse();
        live
    }

    fn variable_place(&mut self, depth: usize, name: &[u8]) -> Place {
        let name = self.heap.intern(name);
        self.create_variable(depth, name)
    }

    fn variable_named_by(&mut self, depth: usize, name: StringId) -> Place {
        self.create_variable(depth, name)
    }

    fn symbol_table(&mut self, depth: usize) -> Option<ArrayId> {
        Some(self.build_symbols(depth))
    }

    fn unset_variable(&mut self, depth: usize, name: &[u8]) {
        if let Some(place) = self.find_variable(depth, name) {
            self.unset_place(place);
        }
    }

    fn visit_roots(&self, visit: &mut dyn FnMut(Root, Value)) {
        let mut running = self.context.running.iter().enumerate().peekable();
        for (index, frame) in self.context.frames.iter().enumerate() {
            let depth = running.next_if(|&(_, &each)| each == index).map(|(depth, _)| depth);
            let arguments = if depth.is_some() { frame.extra_arguments() } else { frame.slots() };
            let [symbols, named, this, closure] = frame.belongings();
            for &argument in self.heap.stack[arguments].iter().chain([&named]) {
                visit(Root::Hidden(HolderKind::ArgumentStack), argument);
            }
            visit(Root::Hidden(HolderKind::Call), closure);
            visit(if depth.is_some() { Root::Variable } else { Root::Hidden(HolderKind::Call) }, this);
            visit(Root::Variable, symbols);
            let Some(depth) = depth else { continue };
            for &variable in
                &self.heap.stack[frame.base as usize..][..self.frame_at(depth).1.variables as usize]
            {
                visit(Root::Variable, variable);
            }
            for (number, value) in self.filled_temporaries(depth) {
                visit(
                    if self.is_loop(depth, number) {
                        Root::Hidden(HolderKind::Foreach)
                    } else {
                        Root::Temporary
                    },
                    value,
                );
            }
        }
        self.abandoned.iter().for_each(|&value| visit(Root::Hidden(HolderKind::Engine), value));
    }
}

impl Executor {
    pub(super) fn frame_at(&self, depth: usize) -> (&Frame, &Routine) {
        let frame = &self.context.frames[self.context.running[depth]];
        (frame, &self.routines[frame.call.function.index()])
    }

    fn filled_temporaries(&self, depth: usize) -> impl Iterator<Item = (u32, Value)> + '_ {
        let (frame, routine) = self.frame_at(depth);
        let slots =
            &self.heap.stack[(frame.base + routine.variables) as usize..frame.extra_arguments().start];
        (0..).zip(slots.iter().copied()).filter(|(_, value)| !value.is_undef())
    }

    /// Whether a temporary is what a `foreach` goes through.
    fn is_loop(&self, depth: usize, temporary: u32) -> bool {
        let function = &self.declarations.functions[self.frame_at(depth).0.call.function.index()];
        function.live_ranges.iter().any(|range| range.kind == LiveKind::Loop && range.temporary == temporary)
    }
}
