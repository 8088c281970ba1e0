//! What stands under one tab. Versions whose panels would be the same share one.

use serde::Serialize;
use zval_trace::{BYTES_AT_START, Outcome, RefusalKind, StepKind, Trace};

use crate::keepers::Answers;
use crate::opcodes::{self, Table};
use crate::output::Output;
use crate::reel::{self, Footage, Reel, Still};
use crate::verification::confirming_build;
use crate::{Error, Figure, Run, View, text, views};

#[derive(Serialize)]
pub(crate) struct Panel<'a> {
    versions: Vec<Label<'a>>,
    /// The width of its widest diagram, for deciding whether panels fit side by side.
    width: i32,
    content: Content,
    /// Opcodes nearly always differ, so this is only of the last of the versions.
    by_opcode: Option<Reel>,
    /// A word on where stepping by opcode gives out, if it does.
    opcodes_kept: Option<String>,
    /// Sizes differ where diagrams do not, so these too are of the last version.
    keepers_by_line: Option<Answers>,
    keepers_by_opcode: Option<Answers>,
    #[serde(skip)]
    last: &'a Run,
}

#[derive(Serialize)]
struct Label<'a> {
    name: &'static str,
    verified: Option<&'a str>,
}

/// All that has to agree for two versions to share a tab.
#[derive(PartialEq, Serialize)]
struct Content {
    notices: Vec<Notice>,
    stills: Vec<Still>,
    by_line: Option<Reel>,
    output: Option<Output>,
    opcodes: Vec<Table>,
    views: Vec<String>,
}

/// Something that readers must know before they trust the rest.
#[derive(PartialEq, Serialize)]
struct Notice {
    class: &'static str,
    /// The line at which the run ended.
    line: Option<u32>,
    lead: String,
    text: String,
}

pub(crate) fn panels(figure: &Figure) -> Result<Vec<Panel<'_>>, Error> {
    let mut panels: Vec<Panel> = Vec::new();
    for run in &figure.runs {
        let content = Content::new(figure, run)?;
        let label = Label { name: run.trace.version.name(), verified: confirming_build(figure, run) };
        if let Some(agreeing) = panels.iter_mut().find(|panel| panel.content == content) {
            agreeing.versions.push(label);
            (agreeing.last, agreeing.content) = (run, content);
        } else {
            let width = content.by_line.as_ref().map_or(0, |reel| reel.diagram.wide.width);
            panels.push(Panel {
                versions: vec![label],
                width,
                content,
                by_opcode: None,
                opcodes_kept: None,
                keepers_by_line: None,
                keepers_by_opcode: None,
                last: run,
            });
        }
    }
    for panel in panels.iter_mut().filter(|_| figure.views.contains(&View::Heap)) {
        let trace = &panel.last.trace;
        panel.by_opcode = Footage::new(figure, trace, &trace.opcode_steps).by_opcode();
        panel.keepers_by_line = Answers::new(figure, &trace.steps);
        panel.keepers_by_opcode = Answers::new(figure, &trace.opcode_steps);
        let reached = trace.opcode_steps.last().map_or(0, |step| step.statement + 1);
        panel.opcodes_kept =
            (reached < trace.statements_run).then(|| text::number(trace.opcode_steps.len() as u64));
    }
    Ok(panels)
}

impl Panel<'_> {
    pub(crate) fn steps_by_line(&self) -> bool {
        self.content.by_line.is_some()
    }

    pub(crate) fn steps_by_opcode(&self) -> bool {
        self.by_opcode.is_some()
    }
}

impl Content {
    fn new(figure: &Figure, run: &Run) -> Result<Self, Error> {
        let trace = &run.trace;
        let has_heap = figure.views.contains(&View::Heap);
        // With the optimizer on, its own table has the listing twice already.
        let has_opcodes = figure.views.contains(&View::Opcodes)
            && run.optimized.is_none()
            && run.real_optimizer().is_none();
        let footage = has_heap.then(|| Footage::new(figure, trace, &trace.steps));
        Ok(Self {
            notices: ending(trace)
                .into_iter()
                .chain(gaps(trace).filter(|_| has_heap))
                .chain(readings(trace))
                .chain(missing_optimizer(run))
                .collect(),
            stills: footage.as_ref().map(Footage::stills).unwrap_or_default(),
            by_line: footage.and_then(Footage::by_line),
            output: reel::shows_output(figure).then(|| Output::new(&trace.output, &[])),
            opcodes: if has_opcodes { opcodes::tables(figure, &trace.listing) } else { Vec::new() },
            views: views::of_run(figure, run)?,
        })
    }
}

/// How the run ended, unless it simply ended.
fn ending(trace: &Trace) -> Option<Notice> {
    let (line, lead, message) = match &trace.outcome {
        Outcome::Failed { message, line } => (*line, "PHP stops with an error", message),
        Outcome::Refused(refusal) => {
            let lead = match refusal.kind {
                RefusalKind::Corruption => "Real PHP corrupts its memory, so the model stops",
                RefusalKind::EngineFault => "The model caught a mistake of its own and stops",
                _ => "Real PHP would go on, but the model stops",
            };
            (refusal.line, lead, &refusal.message)
        }
        _ => return None,
    };
    let line = Some(line).filter(|&line| line > 0);
    let first_line = message.lines().next().unwrap_or_default();
    Some(Notice {
        class: "stopped",
        line,
        lead: line.map_or_else(|| format!("{lead}:"), |line| format!("{lead} on line {line}:")),
        text: text::shortened(first_line.as_bytes(), 400),
    })
}

/// That a reading of the bytes in use is not what a real build would give.
fn readings(trace: &Trace) -> Option<Notice> {
    let start = text::number(BYTES_AT_START as u64);
    trace.reads_memory.then(|| Notice {
        class: "partial",
        line: None,
        lead: "Only differences are exact:".to_owned(),
        text: format!(
            "the count of bytes starts at {start} here, and in real PHP that depends on the build."
        ),
    })
}

/// That `optimize` has nothing to show.
fn missing_optimizer(run: &Run) -> Option<Notice> {
    let has_compiled = !run.trace.listing.functions.is_empty();
    (run.shows_real_optimizer && has_compiled && run.real_optimizer().is_none()).then(|| Notice {
        class: "partial",
        line: None,
        lead: "The optimizer is not shown:".to_owned(),
        text: "its listing comes from a recording of real PHP, and this code has none. These are the compiler’s opcodes."
            .to_owned(),
    })
}

/// What the steps leave out.
fn gaps(trace: &Trace) -> Option<Notice> {
    let kept = trace.steps.iter().filter(|step| step.kind == StepKind::Statement).count() as u64;
    let (lead, text) = if kept < trace.statements_run {
        let (all, kept) = (text::number(trace.statements_run), text::number(kept));
        ("Steps are left out:", format!("the script ran {all} statements, and {kept} of them are kept."))
    } else if trace.lacks_passages {
        (
            "Steps are left out:",
            format!("only the first {} are kept.", text::number(trace.steps.len() as u64)),
        )
    } else if trace.steps.is_empty() && matches!(trace.outcome, Outcome::Exited { .. }) {
        ("There is no heap to draw:", "no statement ran to its end.".to_owned())
    } else {
        return None;
    };
    Some(Notice { class: "partial", line: None, lead: lead.to_owned(), text })
}
