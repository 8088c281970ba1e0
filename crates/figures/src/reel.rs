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

/// The shown states, and every step by line. What is folded depends on the whole run, so they share a scene.
pub(crate) fn by_line(figure: &Figure, trace: &Trace) -> (Vec<Still>, Option<Reel>) {
    let moments = Moment::series(&trace.steps, &figure.shown);
    let mut shown: Vec<_> = moment::shown(&moments, &figure.shown).into_iter().map(|(at, _)| at).collect();
    shown.dedup();
    let scene = Scene::new(figure, &moments);
    let still =
        |(&at, diagram): (&usize, Forms)| Still::new(figure, trace, moments[at], scene.describe(at), diagram);
    let stills = shown.iter().zip(scene.stills(&shown)).map(still).collect();
    let mut reel = Reel::new(figure, trace, &trace.steps, scene, |_| None);
    if let Some(reel) = &mut reel {
        shown.iter().for_each(|&at| reel.steps[at].is_shown = true);
    }
    (stills, reel)
}

pub(crate) fn by_opcode(figure: &Figure, trace: &Trace) -> Option<Reel> {
    let scene = Scene::new(figure, &Moment::series(&trace.opcode_steps, &figure.shown));
    Reel::new(figure, trace, &trace.opcode_steps, scene, |step| step.instruction)
}

impl Reel {
    fn new(
        figure: &Figure,
        trace: &Trace,
        steps: &[Step],
        scene: Scene,
        instruction_of: fn(&Step) -> Option<InstructionRef>,
    ) -> Option<Self> {
        if steps.is_empty() {
            return None;
        }
        let moments = Moment::series(steps, &figure.shown);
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
        Some(Self {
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
