//! A run step by step: what the stepper plays, and the stills that stand without it.

use serde::Serialize;
use zval_trace::{InstructionRef, Span, Step, StepKind, Trace};

use crate::heap::{Forms, Scene};
use crate::moment::{self, Moment};
use crate::narration::{self, Sentence};
use crate::opcodes::Instruction;
use crate::output::Output;
use crate::roles::Roles;
use crate::views::memory;
use crate::{Figure, View, code};

/// Every step of one sort.
#[derive(PartialEq, Serialize)]
pub(crate) struct Reel {
    steps: Vec<Caption>,
    pub(crate) diagram: Forms,
    output: Option<Output>,
}

/// What is said of one step, and where it is in the code.
#[derive(PartialEq, Serialize)]
struct Caption {
    span: Span,
    statement: u64,
    /// Side by side, versions move together through the steps of one span that have one role.
    role: Option<String>,
    /// Whether the author asked for this state.
    is_shown: bool,
    sentence: Sentence,
    /// The diagram in words.
    description: String,
    /// The bytes in use, where the figure shows memory.
    bytes: Option<String>,
    /// The instruction that has just run, when stepping by opcode.
    ran: Option<(InstructionRef, Instruction)>,
}

/// One state that the author asked for.
#[derive(PartialEq, Serialize)]
pub(crate) struct Still {
    /// "After" or, for a `return`, `yield` or `throw`, "At".
    when: &'static str,
    line: u32,
    code: String,
    sentence: Sentence,
    description: String,
    pub(crate) diagram: Forms,
}

/// One sort of a run's steps, ready to be drawn. What is folded depends on them all, even in a still.
pub(crate) struct Footage<'a> {
    figure: &'a Figure,
    trace: &'a Trace,
    steps: &'a [Step],
    moments: Vec<Moment<'a>>,
    scene: Scene,
}

impl<'a> Footage<'a> {
    pub(crate) fn new(figure: &'a Figure, trace: &'a Trace, steps: &'a [Step]) -> Self {
        let moments = Moment::series(steps, &figure.shown);
        Self { figure, trace, steps, scene: Scene::new(figure, &moments), moments }
    }

    /// The shown states. They have a layout of their own, with no room kept for the other steps.
    pub(crate) fn stills(&self) -> Vec<Still> {
        let shown = self.shown();
        let still = |(&at, diagram): (&usize, Forms)| {
            Still::new(self.figure, self.trace, self.moments[at], self.scene.describe(at), diagram)
        };
        shown.iter().zip(self.scene.stills(&shown)).map(still).collect()
    }

    pub(crate) fn by_line(self) -> Option<Reel> {
        let shown = self.shown();
        let mut reel = self.reel(|_| None)?;
        shown.into_iter().for_each(|at| reel.steps[at].is_shown = true);
        Some(reel)
    }

    pub(crate) fn by_opcode(self) -> Option<Reel> {
        self.reel(|step| step.instruction)
    }

    fn shown(&self) -> Vec<usize> {
        let mut shown: Vec<_> =
            moment::shown(&self.moments, &self.figure.shown).into_iter().map(|(at, _)| at).collect();
        shown.dedup();
        shown
    }

    fn reel(self, instruction_of: fn(&Step) -> Option<InstructionRef>) -> Option<Reel> {
        let Self { figure, trace, steps, moments, scene } = self;
        if steps.is_empty() {
            return None;
        }
        let roles = Roles::new(trace);
        let caption = |(at, &moment): (usize, &Moment)| {
            let ran = instruction_of(moment.step).and_then(|place| {
                let function = trace.listing.functions.get(place.function)?;
                Some((place, function, function.instructions.get(place.index)?))
            });
            let opcode = ran.map(|(.., listed)| listed.opcode.as_str());
            Caption {
                span: moment.step.span,
                statement: moment.step.statement,
                role: roles.of(moment.step, opcode),
                is_shown: false,
                sentence: narration::sentence(moment, &figure.source, &trace.output, opcode),
                description: scene.describe(at),
                bytes: memory::reading(figure, trace, moment.step.bytes_in_use),
                ran: ran.map(|(place, function, listed)| (place, Instruction::new(figure, function, listed))),
            }
        };
        Some(Reel {
            steps: moments.iter().enumerate().map(caption).collect(),
            diagram: scene.film(),
            output: shows_output(figure).then(|| Output::new(&trace.output, steps)),
        })
    }
}

impl Still {
    fn new(figure: &Figure, trace: &Trace, moment: Moment, description: String, diagram: Forms) -> Self {
        Self {
            when: match moment.step.kind {
                StepKind::Return | StepKind::Yield | StepKind::Throw => "At",
                _ => "After",
            },
            line: moment.step.span.line,
            code: code::heading(&figure.source, moment.step),
            sentence: narration::sentence(moment, &figure.source, &trace.output, None),
            description,
            diagram,
        }
    }
}

/// Beside a heap, an empty output is not worth its room, unless another version does print.
pub(crate) fn shows_output(figure: &Figure) -> bool {
    let is_worth_it =
        figure.views == [View::Output] || figure.runs.iter().any(|run| !run.trace.output.is_empty());
    figure.views.contains(&View::Output) && is_worth_it
}
