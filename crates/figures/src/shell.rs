//! Puts the parts of a figure together, as an element, a page or a picture.

use serde::Serialize;

use crate::code::{self, Stretch};
use crate::panel::{self, Panel};
use crate::reel::{Footage, Still};
use crate::templates::render;
use crate::verification::{self, Verdict};
use crate::{Error, Figure, SCRIPT, STYLESHEET, production, views};

#[derive(Serialize)]
struct Shell<'a> {
    title: Option<&'a str>,
    editable: Option<&'a str>,
    stretches: Vec<Stretch>,
    net_width: usize,
    steps_by_line: bool,
    steps_by_opcode: bool,
    panels: Vec<Panel<'a>>,
    views: Vec<String>,
    verdicts: Vec<Verdict>,
    /// Whether any of its versions is `8.5-opcache`.
    uses_opcache: bool,
    production: Option<production::Footer<'a>>,
}

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    figure: String,
    stylesheet: &'a str,
    script: &'a str,
}

#[derive(Serialize)]
struct Picture<'a> {
    still: Still,
    stylesheet: &'a str,
}

pub(crate) fn element(figure: &Figure) -> Result<String, Error> {
    let panels = panel::panels(figure)?;
    let stretches = code::stretches(figure);
    let shell = Shell {
        title: figure.title.as_deref(),
        editable: figure.editable.as_deref(),
        net_width: code::net_width(&stretches),
        stretches,
        steps_by_line: panels.iter().any(Panel::steps_by_line)
            || figure.runs.iter().any(|run| views::memory::has_own_stops(figure, &run.trace)),
        steps_by_opcode: panels.iter().any(Panel::steps_by_opcode)
            || (figure.offers_opcode_steps && panels.iter().any(Panel::steps_by_line)),
        panels,
        views: views::of_figure(figure)?,
        verdicts: verification::verdicts(figure),
        uses_opcache: figure.runs.iter().any(|run| run.trace.version.uses_opcache()),
        production: production::footer(figure)?,
    };
    // A line break would end the HTML block that Markdown sees.
    Ok(render("figure.html", &shell)?.replace('\n', "&#10;").replace('\r', "&#13;"))
}

pub(crate) fn page(figure: &Figure) -> Result<String, Error> {
    let title = figure.title.as_deref().unwrap_or("Zval by Zval");
    render("page.html", &Page { title, figure: crate::html(figure)?, stylesheet: STYLESHEET, script: SCRIPT })
}

pub(crate) fn picture(figure: &Figure) -> Result<String, Error> {
    let trace = figure.runs.first().map(|run| &run.trace);
    let still = trace.and_then(|trace| Footage::new(figure, trace, &trace.steps).stills().pop()).ok_or_else(
        || Error::NothingToShow {
            version: trace.map(|trace| trace.version).unwrap_or_default(),
            line: None,
            reason: "no statement ran to its end, so there is no heap to draw".to_owned(),
        },
    )?;
    let stylesheet =
        concat!(include_str!("../assets/css/colours.css"), include_str!("../assets/css/heap.css"));
    render("picture.html", &Picture { still, stylesheet })
}
