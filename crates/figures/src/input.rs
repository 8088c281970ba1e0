//! What a caller hands over to be drawn.

use std::ops::RangeInclusive;

use zval_codec::Encoding;
use zval_trace::{FunctionListing, Listing, Passage, Place, Trace, Version};

use crate::{Production, Verified};

/// One example: its code, what it did on each version, and what to show of that.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// The script that ran, with any annotations overwritten by spaces so that spans still hold.
    pub source: Vec<u8>,
    /// Whether the source starts with a `<?php` and one space or line break that readers should
    /// not see. Lines keep PHP's numbers, so a space lets the author's first line be line 1.
    pub implied_open_tag: bool,
    /// The caption.
    pub title: Option<String>,
    /// The views to draw.
    pub views: Vec<View>,
    /// What [`View::Bytes`] compares. It reads the string as the first of them; UTF-8 if empty.
    pub encodings: Vec<Encoding>,
    /// The states that stand without a script and in print. If empty, the last state.
    pub shown: Vec<Shown>,
    /// One run for each version, in the order of the tabs.
    pub runs: Vec<Run>,
    /// The variables, without their `$`, whose values are all that a diagram draws at first. If empty, all.
    pub focus: Vec<String>,
    /// The lines of code that are folded away.
    pub hidden_lines: Vec<RangeInclusive<u32>>,
    /// The opcodes that readers should notice, in upper case.
    pub marked_opcodes: Vec<String>,
    /// The only function whose opcodes are listed, as a [`Listing`] names it, in any letter case.
    pub listed_function: Option<String>,
    /// Where opcodes are explained, such as `../opcodes.html#`. The name in lower case is appended.
    pub opcode_reference: Option<String>,
    /// Whatever an editor needs to reopen the example. It becomes the `data-example` attribute.
    pub editable: Option<String>,
    /// Whether a view with nothing to draw says so in its place, instead of being an [`Error`].
    pub notes_empty_views: bool,
    /// Whether to offer stepping by opcode even if the runs have no such steps, which an editor then adds.
    pub offers_opcode_steps: bool,
    /// Whether the screen is known to be no phone's, so that a wide diagram needs no narrow form.
    pub is_for_wide_screen: bool,
}

impl Figure {
    /// Whether a function's opcodes are to be listed. Its namespace need not have been given.
    pub fn lists(&self, function: &FunctionListing) -> bool {
        self.listed_function.as_ref().is_none_or(|wanted| {
            let unqualified = function.name.rsplit('\\').next().unwrap_or_default();
            [&function.name, unqualified].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
    }
}

/// A way to look at a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// Names, boxes and arrows, step by step.
    Heap,
    /// What the script printed.
    Output,
    /// The compiled instructions.
    Opcodes,
    /// The work that each version did.
    Costs,
    /// A string's bytes, bit by bit.
    Bytes,
    /// An array's hash slots and buckets.
    Buckets,
    /// The C structs behind a value.
    Layout,
    /// The bytes in use over the run, each line's change, and each box's size.
    Memory,
}

/// A state that the author asked for: the moment after a line's statement, each time up to four.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    /// The line on which the statement starts.
    pub line: u32,
    /// What is meant on that line, if it is not a statement.
    pub passage: Option<Passage>,
    /// The value for bytes, buckets and layout. If `None`, the one just assigned.
    pub place: Option<Place>,
}

/// What one version did with the script.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The run, without the optimizer. If it has `opcode_steps`, readers can step by opcode.
    pub trace: Trace,
    /// The listing after our model of an optimizer, to be shown beside the trace's own.
    pub optimized: Option<Listing>,
    /// Whether to show the listing in `production` beside the trace's own, or else say that there is none.
    pub shows_real_optimizer: bool,
    /// What real PHP did with OPcache's default settings, if that is recorded.
    pub production: Option<Production>,
    /// The real build whose recording this run matched, and in what.
    pub verified: Option<Verified>,
}

impl Run {
    /// The real optimizer's listing and the build that gave it, if it is asked for and recorded.
    pub(crate) fn real_optimizer(&self) -> Option<(&Listing, &str)> {
        let production = self.production.as_ref().filter(|_| self.shows_real_optimizer)?;
        Some((production.listing.as_ref()?, &production.build))
    }
}

/// Why a figure cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A view has no value of its kind to draw, such as `buckets` where there is no array.
    #[error("PHP {version}: {reason}")]
    NothingToShow {
        /// The version in which the value is missing.
        version: Version,
        /// The line of the shown state, if there is one.
        line: Option<u32>,
        /// What was looked for, and what was there.
        reason: String,
    },
    /// One of this crate's own templates is at fault.
    #[error("a figure's template failed: {0}")]
    Template(String),
}
