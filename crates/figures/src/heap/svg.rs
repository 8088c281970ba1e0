//! Writes shapes as SVG elements. A reel has hundreds, and a template is too slow for that at each keystroke.

use std::io::{self, Write};

use serde::{Serializer, ser};
use tera::escape_html;

use super::shape::{Names, Shape};

/// Hands a template the finished markup. All that comes from a script is escaped here.
pub(super) fn serialize<S: Serializer>(shapes: &[Shape], serializer: S) -> Result<S::Ok, S::Error> {
    let mut markup = Vec::new();
    shapes.iter().try_for_each(|shape| element(&mut markup, shape)).map_err(ser::Error::custom)?;
    serializer.serialize_str(str::from_utf8(&markup).map_err(ser::Error::custom)?)
}

fn element(out: &mut Vec<u8>, shape: &Shape) -> io::Result<()> {
    let gap = |tone: &str| if tone.is_empty() { "" } else { " " };
    match shape {
        Shape::Rect { class, tone, x, y, width, height, names: Names { node, variable } } => {
            write!(out, r#"<rect class="{class}{}{tone}" x="{x}" y="{y}""#, gap(tone))?;
            write!(out, r#" width="{width}" height="{height}" rx="4""#)?;
            if let Some(node) = node {
                write!(out, r#" data-node="{node}""#)?;
            }
            if let Some(variable) = variable {
                attribute(out, "data-variable", variable)?;
            }
            write!(out, "/>")
        }
        Shape::Text { class, tone, x, y, text } => {
            write!(out, r#"<text class="{class}{}{tone}" x="{x}" y="{y}">"#, gap(tone))?;
            escape_html(text, out)?;
            write!(out, "</text>")
        }
        Shape::Path { class, path, links } => {
            write!(out, r#"<path class="{class}" d="{path}""#)?;
            if !links.is_empty() {
                attribute(out, "data-links", links)?;
            }
            write!(out, "/>")
        }
    }
}

fn attribute(out: &mut Vec<u8>, name: &str, value: &str) -> io::Result<()> {
    write!(out, " {name}=\"")?;
    escape_html(value, out)?;
    write!(out, "\"")
}
