//! Heap diagrams.
//!
//! | Stage | Modules |
//! |---|---|
//! | What a step changes or names | `subject` |
//! | Which boxes and rows it draws, and which it folds | `select`, with `members` and `ways` |
//! | Its [`State`]: cards, with no positions | `cards`, with `rows`, `preview`, `holders` and `notes` |
//! | One place for each card across many states | `arrangement`: `layout` for a page, `stack` for a phone |
//! | Plain shapes, each kept once however many steps share it | `draw`, `arrows`, `region`, `footer`, `shape` |
//! | Their markup | `svg` |

mod arrangement;
mod arrows;
mod cards;
mod column;
mod describe;
mod draw;
mod footer;
mod graph;
mod holders;
mod layout;
mod members;
mod metrics;
mod notes;
mod pen;
mod preview;
mod region;
mod rows;
mod select;
mod shape;
mod stack;
mod state;
mod subject;
mod svg;
mod ways;

use serde::Serialize;

use crate::moment::Moment;
use crate::{Figure, View};
use arrangement::{Showing, canvases};
use layout::Layout;
use select::{Selection, Survey};
use shape::{Canvas, Diagram};
use stack::Stack;
use state::State;

/// A wider diagram would be hard to read on a phone, and gets a narrow form too.
const WIDEST_FOR_A_PHONE: i32 = 380;

/// The same heap, drawn for different needs.
#[derive(PartialEq, Serialize)]
pub(crate) struct Forms {
    pub(crate) wide: Diagram,
    narrow: Option<Diagram>,
    /// With nothing folded, if anything is.
    unfolded: Option<Diagram>,
}

/// Every step of a run.
pub(crate) struct Scene {
    folded: Vec<State>,
    unfolded: Vec<State>,
    /// Whether readers can choose a box, to see who keeps it alive.
    names_nodes: bool,
    is_for_wide_screen: bool,
}

impl Scene {
    pub(crate) fn new(figure: &Figure, moments: &[Moment]) -> Self {
        let surveys: Vec<_> = moments.iter().map(|&moment| Survey::new(moment, &figure.source)).collect();
        let states = |selections: Vec<Selection>| {
            let state = |at: usize| {
                cards::state(
                    &surveys[at],
                    &selections[at],
                    at.checked_sub(1).map(|before| &selections[before]),
                    figure.views.contains(&View::Memory),
                )
            };
            (0..surveys.len()).map(state).collect()
        };
        Self {
            folded: states(select::folded(&surveys, &figure.focus)),
            unfolded: states(surveys.iter().map(Survey::unfolded).collect()),
            names_nodes: moments.iter().any(|moment| moment.after().retention.is_some()),
            is_for_wide_screen: figure.is_for_wide_screen,
        }
    }

    /// The states in one diagram, each shape with the steps in which it shows.
    pub(crate) fn film(mut self) -> Forms {
        let folds = self.folded.iter().zip(&self.unfolded).any(|(folded, whole)| folded.has_less_than(whole));
        state::hold_rows_still(&mut self.folded);
        state::hold_rows_still(&mut self.unfolded);
        let wide = self.diagram(canvases::<Layout>(&self.folded, Showing::Film));
        Forms {
            narrow: self.narrower(&wide, || self.diagram(canvases::<Stack>(&self.folded, Showing::Film))),
            unfolded: folds.then(|| self.diagram(canvases::<Layout>(&self.unfolded, Showing::WholeFilm))),
            wide,
        }
    }

    /// Some of the states, laid out with no room kept for the others.
    pub(crate) fn stills(&self, steps: &[usize]) -> Vec<Forms> {
        let mut states: Vec<_> = steps.iter().map(|&at| self.folded[at].clone()).collect();
        state::hold_rows_still(&mut states);
        let mut narrow = None;
        let forms = |(at, wide): (usize, Canvas)| {
            let wide = unnamed(vec![wide]);
            let stacked = || {
                let all = narrow.get_or_insert_with(|| canvases::<Stack>(&states, Showing::Stills));
                unnamed(vec![all[at].clone()])
            };
            Forms { narrow: self.narrower(&wide, stacked), unfolded: None, wide }
        };
        canvases::<Layout>(&states, Showing::Stills).into_iter().enumerate().map(forms).collect()
    }

    /// The form for a phone, if one is needed and does any good.
    fn narrower(&self, wide: &Diagram, narrow: impl FnOnce() -> Diagram) -> Option<Diagram> {
        let is_needed = !self.is_for_wide_screen && wide.width > WIDEST_FOR_A_PHONE;
        is_needed.then(narrow).filter(|narrow| narrow.width < wide.width)
    }

    fn diagram(&self, canvases: Vec<Canvas>) -> Diagram {
        if self.names_nodes { Diagram::new(canvases) } else { unnamed(canvases) }
    }

    /// One state in words.
    pub(crate) fn describe(&self, at: usize) -> String {
        describe::state(&self.folded[at])
    }
}

fn unnamed(mut canvases: Vec<Canvas>) -> Diagram {
    canvases.iter_mut().for_each(Canvas::forget_names);
    Diagram::new(canvases)
}
