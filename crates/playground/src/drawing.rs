//! Draws what a reader has typed, as the preprocessor would draw it in a chapter.

use serde::{Deserialize, Serialize};
use zval_engine::Settings;
use zval_example::{Options, Problem, ProblemKind, Script};
use zval_figures::Run;
use zval_trace::{Outcome, RefusalKind, Trace, Version};

#[derive(Deserialize)]
struct Request {
    code: String,
    /// As on a block's fence.
    options: String,
    /// Where opcodes link to.
    reference: Option<String>,
    /// Steps by opcode are most of the work, so they are taken only for a reader who has asked for them.
    #[serde(default)]
    by_opcode: bool,
    #[serde(default)]
    has_wide_screen: bool,
}

#[derive(Default, Serialize)]
pub(crate) struct Reply {
    html: Option<String>,
    errors: Vec<Error>,
    /// Whether any version got as far as running the code.
    compiles: bool,
    /// For each byte that the figure's spans count, its index in the typed code as JavaScript counts.
    indices: Vec<usize>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Error {
    line: Option<u32>,
    message: String,
}

pub(crate) fn draw(request: &[u8]) -> Reply {
    let failed = |problems: Vec<Problem>| Reply { errors: errors(problems, &[]), ..Reply::default() };
    let request: Request = match serde_json::from_slice(request) {
        Ok(request) => request,
        Err(error) => return failed(vec![Problem::new(error.to_string())]),
    };
    let options = match Options::parse(&request.options, &[Version::default()]) {
        Ok(options) => options,
        Err(problems) => return failed(problems),
    };
    let script = Script::typed(request.code.as_bytes(), &options.versions);
    let run = |opcode_steps| {
        let mut settings = Settings::new(Version::default());
        settings.opcode_steps = opcode_steps;
        zval_example::run(&script, &options, &settings, None)
    };
    let mut report = run(request.by_opcode);
    // Where no statement ran to its end, there is nothing else to step through.
    let stopped_at_once = |Run { trace, .. }: &Run| has_compiled(trace) && trace.steps.is_empty();
    if !request.by_opcode && report.figure.runs.iter().any(stopped_at_once) {
        report = run(true);
    }
    report.figure.offers_opcode_steps = !request.by_opcode;
    report.figure.is_for_wide_screen = request.has_wide_screen;
    report.figure.opcode_reference = request.reference;
    report.figure.notes_empty_views = true;

    let html = zval_figures::html(&report.figure);
    report.problems.extend(html.as_ref().err().map(|error| script.problem_drawing(error)));
    let traces: Vec<_> = report.figure.runs.iter().map(|run| &run.trace).collect();
    Reply {
        html: html.ok(),
        errors: errors(report.problems, &traces),
        compiles: traces.iter().any(|trace| has_compiled(trace)),
        indices: indices(&script, &request.code),
    }
}

fn has_compiled(trace: &Trace) -> bool {
    !trace.listing.functions.is_empty()
}

fn indices(script: &Script, code: &str) -> Vec<usize> {
    let (mut of_typed_byte, mut units) = (Vec::new(), 0);
    for character in code.chars() {
        // A span that ends with this character must take in its last UTF-16 unit.
        of_typed_byte.push(units);
        units += character.len_utf16();
        of_typed_byte.extend((1..character.len_utf8()).map(|_| units - 1));
    }
    let index = |offset| of_typed_byte.get(script.offset_as_typed(offset)).copied().unwrap_or(units);
    (0..script.source().len()).map(index).collect()
}

/// What several versions say alike is said once, as in "PHP 5.6, 8.5: …".
fn errors(problems: Vec<Problem>, traces: &[&Trace]) -> Vec<Error> {
    let mut merged: Vec<(Option<u32>, Vec<&str>, String)> = Vec::new();
    for problem in &problems {
        let words = match advice(problem, traces) {
            Some(advice) => format!("{}; {advice}", problem.message),
            None => problem.message.clone(),
        };
        let version = problem.version.map(Version::name);
        match merged.iter_mut().find(|(line, _, earlier)| *line == problem.line && *earlier == words) {
            Some((_, versions, _)) => versions.extend(version),
            None => merged.push((problem.line, version.into_iter().collect(), words)),
        }
    }
    let error = |(line, versions, words): (_, Vec<&str>, String)| Error {
        line,
        message: if versions.is_empty() { words } else { format!("PHP {}: {words}", versions.join(", ")) },
    };
    merged.into_iter().map(error).collect()
}

fn advice<'a>(problem: &'a Problem, traces: &[&Trace]) -> Option<&'a str> {
    let ran_into_a_limit = |trace: &&Trace| {
        let is_limit =
            matches!(&trace.outcome, Outcome::Refused(refusal) if refusal.kind == RefusalKind::Limit);
        Some(trace.version) == problem.version && has_compiled(trace) && is_limit
    };
    match problem.kind {
        // Their help is on a fence's options, which only an author has.
        ProblemKind::PhpError | ProblemKind::Corruption => None,
        ProblemKind::Refusal if traces.iter().any(ran_into_a_limit) => {
            Some("is there an endless loop, or an endless recursion?")
        }
        _ => problem.help.as_deref(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(options: &str, code: &str) -> Reply {
        draw(serde_json::json!({ "options": options, "code": code }).to_string().as_bytes())
    }

    #[test]
    fn sound_code_gives_a_figure_with_no_tick() {
        let Reply { html, errors, compiles, .. } = reply("php=4.3,8.5", "$a = 1;");
        assert!(html.is_some_and(|html| html.contains("zval-example") && !html.contains('✓')));
        assert_eq!((errors, compiles), (Vec::new(), true));
    }

    #[test]
    fn steps_by_opcode_are_offered_and_taken_when_asked_for() {
        let html = |by_opcode: bool| {
            let request = serde_json::json!({ "options": "", "code": "$a = 1;", "by_opcode": by_opcode });
            draw(request.to_string().as_bytes()).html.unwrap()
        };
        let (plain, stepped) = (html(false), html(true));
        assert!(plain.contains(r#"data-mode="opcode""#) && !plain.contains(r#"data-reel="opcode""#));
        assert!(stepped.contains(r#"data-reel="opcode""#));
    }

    #[test]
    fn only_a_screen_that_may_be_narrow_gets_the_narrow_form() {
        let has_narrow_form = |is_wide: bool| {
            let code = "$a = [[str_repeat('a', 20)]]; $b = $a[0][0];";
            let request = serde_json::json!({ "options": "", "code": code, "has_wide_screen": is_wide });
            draw(request.to_string().as_bytes()).html.unwrap().contains(r#"data-form="narrow""#)
        };
        assert!(has_narrow_form(false) && !has_narrow_form(true));
    }

    #[test]
    fn a_script_that_stops_in_its_first_statement_has_its_steps_by_opcode() {
        let html = reply("", "echo str_repeat('a', 2) . missing();").html.unwrap();
        assert!(html.contains(r#"data-reel="opcode""#) && !html.contains(r#"data-reel="line""#));
    }

    #[test]
    fn an_empty_view_has_a_note_and_hides_nothing() {
        let Reply { html, errors, .. } = reply("show=heap,buckets,opcodes", "$a = 1;");
        let html = html.unwrap();
        assert!(["Nothing to draw", "zv-heap", "ASSIGN"].iter().all(|part| html.contains(part)), "{html}");
        assert_eq!(errors, []);
    }

    #[test]
    fn only_a_limit_met_while_running_suggests_an_endless_loop() {
        let suggests = |code: &str| reply("", code).errors[0].message.contains("endless");
        assert!(suggests("function f() { f(); } f();"));
        assert!(!suggests("unlink('a');"));
        assert!(!suggests(&format!("{}1{};", "(".repeat(5000), ")".repeat(5000))));
    }

    #[test]
    fn bytes_are_turned_into_utf_16_indices() {
        let Reply { indices, .. } = reply("", "$é😀;");
        assert_eq!(indices["<?php ".len()..], [0, 1, 1, 2, 3, 3, 3, 4, 5]);
    }

    #[test]
    fn an_error_has_its_line_and_its_version() {
        let Reply { errors, compiles, .. } = reply("php=4.3,5.1,8.5", "$a = 1;\n$b = [];");
        assert!(compiles && !reply("php=4.3", "$b = [];").compiles);
        assert!(
            matches!(&errors[..], [Error { line: Some(2), message }] if message.starts_with("PHP 4.3, 5.1: "))
        );
        assert!(!errors[0].message.contains("fails"));
    }

    #[test]
    fn a_bad_request_is_answered() {
        assert!(reply("php=6", "").errors[0].message.starts_with("unknown PHP version"));
        assert_eq!(draw(b"{").errors.len(), 1);
    }
}
