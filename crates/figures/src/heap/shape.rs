//! The shapes that a diagram is made of, and the merging of many steps into one diagram.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::arrangement::MOST_ROOM_KEPT;
use crate::runs::Runs;

/// A wider diagram is drawn larger in the steps that need less.
const MOST_WIDTH_KEPT: i32 = 720;
const ROOM_FOR_FOOTER: i32 = 40;

/// What is painted over what, from the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Layer {
    Regions,
    Cards,
    Slots,
    Ink,
}

/// One SVG element. Its class comes first; `heap.css` gives that a look.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Rect {
        class: &'static str,
        tone: &'static str,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        names: Names,
    },
    Text {
        class: &'static str,
        tone: &'static str,
        x: i32,
        y: i32,
        text: String,
    },
    /// `links` has a word for each stroke: `3>5` if node 3 holds node 5 by it, `>5` if a name does.
    Path {
        class: &'static str,
        path: String,
        links: String,
    },
}

/// What a box or a slot stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Names {
    /// The node that it is, or that is folded into it.
    pub(super) node: Option<u32>,
    /// A frame's id, a space, and the name of one of its variables.
    pub(super) variable: Option<String>,
}

/// The shapes of one step.
#[derive(Clone)]
pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) shapes: Vec<(Layer, Shape)>,
    /// The left, top, right and bottom of what readers should see first.
    pub(super) subject: [i32; 4],
}

/// The class and the tone of a shape.
pub(super) type Style = (&'static str, &'static str);

impl Canvas {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self { width, height, shapes: Vec::new(), subject: [0; 4] }
    }

    pub(super) fn rect(&mut self, layer: Layer, style: Style, area: [i32; 4]) {
        self.named_rect(layer, style, area, Names::default());
    }

    pub(super) fn named_rect(
        &mut self,
        layer: Layer,
        (class, tone): Style,
        [x, y, width, height]: [i32; 4],
        names: Names,
    ) {
        self.shapes.push((layer, Shape::Rect { class, tone, x, y, width, height, names }));
    }

    /// Where nothing can be chosen, names are only weight.
    pub(super) fn forget_names(&mut self) {
        for (_, shape) in &mut self.shapes {
            match shape {
                Shape::Rect { names, .. } => *names = Names::default(),
                Shape::Path { links, .. } => links.clear(),
                Shape::Text { .. } => {}
            }
        }
    }

    /// Text that starts at `x` and has `middle` half way up its letters.
    pub(super) fn text(&mut self, (class, tone): Style, x: i32, middle: i32, text: &str) {
        if !text.is_empty() {
            self.shapes
                .push((Layer::Ink, Shape::Text { class, tone, x, y: middle + 4, text: text.to_owned() }));
        }
    }

    pub(super) fn path(&mut self, class: &'static str, path: String, links: String) {
        self.shapes.push((Layer::Ink, Shape::Path { class, path, links }));
    }
}

/// One or more steps, with each distinct shape once.
#[derive(Serialize)]
pub(crate) struct Diagram {
    pub(crate) width: i32,
    height: i32,
    groups: Vec<Group>,
    /// For each step, its [`Canvas::subject`] and the width and height that it needs, with commas between.
    views: String,
    #[serde(skip)]
    looks: u64,
}

/// Shapes that come and go together.
#[derive(Serialize)]
struct Group {
    /// The steps in which they show, such as `0-3,5`.
    steps: String,
    #[serde(serialize_with = "super::svg::serialize")]
    shapes: Vec<Shape>,
}

impl Group {
    /// Paths that look alike become one, because a browser's work grows with the number of elements.
    fn add(&mut self, shape: Shape) {
        if let Shape::Path { class, path, links } = &shape {
            for known in &mut self.shapes {
                if let Shape::Path { class: known_class, path: joined, links: known_links } = known
                    && known_class == class
                {
                    known_links.push_str(links);
                    return joined.push_str(path);
                }
            }
        }
        self.shapes.push(shape);
    }
}

/// Versions number their nodes differently, so diagrams agree if they look the same.
impl PartialEq for Diagram {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height, self.looks, &self.views)
            == (other.width, other.height, other.looks, &other.views)
    }
}

impl Shape {
    /// Hashes all but its names.
    fn hash_looks(&self, looks: &mut DefaultHasher) {
        match self {
            Self::Rect { class, tone, x, y, width, height, .. } => {
                (class, tone, x, y, width, height).hash(looks)
            }
            Self::Path { class, path, .. } => (class, path).hash(looks),
            Self::Text { .. } => self.hash(looks),
        }
    }
}

impl Diagram {
    pub(super) fn new(steps: impl IntoIterator<Item = Canvas>) -> Self {
        let (mut width, mut height) = (0, 0);
        let mut seen: FxHashMap<(Layer, Shape), (usize, Runs)> = FxHashMap::default();
        let (mut views, mut looks) = (Vec::new(), DefaultHasher::new());
        for (step, canvas) in steps.into_iter().enumerate() {
            views.push((canvas.subject, canvas.width, canvas.height));
            (width, height) = (width.max(canvas.width), height.max(canvas.height));
            for shape in canvas.shapes {
                let order = seen.len();
                step.hash(&mut looks);
                shape.1.hash_looks(&mut looks);
                seen.entry(shape).or_insert((order, Runs::default())).1.add(step);
            }
        }
        let mut shapes: Vec<_> =
            seen.into_iter().map(|((layer, shape), (order, runs))| (layer, runs, order, shape)).collect();
        shapes.sort_unstable_by(|a, b| (a.0, &a.1, a.2).cmp(&(b.0, &b.1, b.2)));

        let mut groups: Vec<Group> = Vec::new();
        let mut current = None;
        for (_, runs, _, shape) in shapes {
            match groups.last_mut().filter(|_| current.as_ref() == Some(&runs)) {
                Some(group) => group.add(shape),
                None => groups.push(Group { steps: current.insert(runs).spell(), shapes: vec![shape] }),
            }
        }
        let (least_width, least_height) =
            (width.min(MOST_WIDTH_KEPT), height.min(MOST_ROOM_KEPT + ROOM_FOR_FOOTER));
        let view = |([left, top, right, bottom], width, height): ([i32; 4], i32, i32)| {
            format!("{left} {top} {right} {bottom} {} {}", width.max(least_width), height.max(least_height))
        };
        Self {
            width,
            height,
            groups,
            views: views.into_iter().map(view).collect::<Vec<_>>().join(","),
            looks: looks.finish(),
        }
    }
}
