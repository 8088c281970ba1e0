//! All markup but a diagram's shapes comes from the files in `templates/`, which escape what they are given.
//!
//! A template's line breaks and indentation are for its readers and are dropped, so a space that
//! matters must stand inside a line. Names end in `.html`, which is what turns escaping on.

use std::sync::LazyLock;

use serde::Serialize;
use tera::{Context, Tera};

use crate::Error;

macro_rules! templates {
    ($($name:literal,)*) => { [$(($name, include_str!(concat!("../templates/", $name)))),*] };
}

static TEMPLATES: LazyLock<Result<Tera, String>> = LazyLock::new(|| {
    let files = templates! {
        "buckets.html",
        "bytes.html",
        "costs.html",
        "empty.html",
        "figure.html",
        "heap.html",
        "keepers.html",
        "layout.html",
        "memory.html",
        "opcodes.html",
        "optimize.html",
        "page.html",
        "panel.html",
        "parts.html",
        "picture.html",
        "production.html",
        "stepper.html",
    };
    let unindented = files.map(|(name, text)| (name, text.lines().map(str::trim).collect::<String>()));
    let mut tera = Tera::default();
    tera.add_raw_templates(unindented).map_err(|error| error.to_string())?;
    Ok(tera)
});

/// Fills in a template from the fields of `data`.
pub(crate) fn render(name: &str, data: &impl Serialize) -> Result<String, Error> {
    let tera = TEMPLATES.as_ref().map_err(|message| Error::Template(message.clone()))?;
    let markup = Context::from_serialize(data).and_then(|context| tera.render(name, &context));
    markup.map_err(|error| Error::Template(error.to_string()))
}
