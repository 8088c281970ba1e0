//! A glimpse leaves steps blank, and says nothing that the whole figure does not.

use zval_figures::{Figure, Shown, View};
use zval_trace::Version::{self, Php51, Php56, Php74, Php85};

use crate::{between, figure, html, tabs, text_of};

const CODE: &str =
    "$o = new stdClass;\n$a = array($o, str_repeat('ab', 2));\n$b = $a;\n$b[] = 1;\nunset($o, $a, $b);";

/// The markup of a glimpse and of the whole draft.
fn both(mut figure: Figure) -> [String; 2] {
    figure.runs.iter_mut().for_each(|run| run.trace.opcode_steps.clear());
    [true, false].map(|is_glimpse| html(&Figure { is_draft: true, is_glimpse, ..figure.clone() }))
}

fn sentences(html: &str) -> Vec<String> {
    between(html, "<p class=\"zv-sentence\"", "</p>").map(|rest| text_of(&format!("<{rest}"))).collect()
}

/// Which strokes share a path depends on the other steps, so each is taken alone.
fn strokes(shape: &str) -> Vec<String> {
    let Some((opening, path)) = shape.split_once(" d=\"") else { return vec![shape.to_owned()] };
    path.trim_end_matches("\"/>").split('M').skip(1).map(|stroke| format!("{opening} {stroke}")).collect()
}

fn shapes_at(html: &str, step: usize) -> Vec<String> {
    let includes_step = |run: &str| {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        (first.parse().unwrap()..=last.parse().unwrap()).contains(&step)
    };
    let mut shapes: Vec<_> = between(html, "<g data-steps=\"", "</g>")
        .map(|group| group.split_once("\">").unwrap())
        .filter(|(runs, _)| runs.split(',').any(includes_step))
        .flat_map(|(_, shapes)| shapes.split('<').filter(|shape| !shape.is_empty()))
        .flat_map(strokes)
        .collect();
    shapes.sort_unstable();
    shapes
}

#[test]
fn the_shown_step_is_as_in_the_whole_figure_and_the_rest_are_blank() {
    for &version in Version::ALL {
        for (shown, step) in [(vec![Shown { line: 3, place: None }], 2), (Vec::new(), 4)] {
            let [glimpse, whole] = both(Figure { shown, ..figure(CODE, &[version]) });
            let mut expected = vec![String::new(); 5];
            expected[step].clone_from(&sentences(&whole)[step]);
            assert_eq!(sentences(&glimpse), expected);
            assert_eq!(shapes_at(&glimpse, step), shapes_at(&whole, step));
            assert!(!shapes_at(&glimpse, step).is_empty() && shapes_at(&glimpse, 1).is_empty());
        }
    }
}

#[test]
fn a_draft_lists_the_code_only_beside_opcodes() {
    let draft = |views| html(&Figure { is_draft: true, views, ..figure("$a = 1;\n$b = 2;", &[Php85]) });
    assert!(draft(vec![View::Heap]).contains(r#"<div data-line="2"></div>"#));
    assert!(draft(vec![View::Heap, View::Opcodes]).contains(r#"<div data-line="2"><span"#));
}

#[test]
fn the_diagram_has_room_for_the_blank_steps() {
    let shown = vec![Shown { line: 1, place: None }];
    let [glimpse, whole] = both(Figure { shown, ..figure("$n = 1;\n$o = new stdClass;", &[Php85]) });
    let size = |html| between(html, "<svg class=\"zv-heap\"", ">").collect::<Vec<_>>();
    assert_eq!(size(&glimpse), size(&whole));
}

#[test]
fn versions_that_differ_only_in_a_blank_step_keep_their_own_tabs() {
    let code = "$a = PHP_VERSION > '8' ? 1 : 2;\n$a = 3;\n$a = 4;";
    for html in both(figure(code, &[Php51, Php56, Php74, Php85])) {
        assert_eq!(tabs(&html), ["PHP 5.1, 5.6", "PHP 7.4", "PHP 8.5", "Side by side"]);
    }
}
