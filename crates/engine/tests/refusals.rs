//! Where the engine cannot know what PHP does, it says so.

use zval_engine::Settings;
use zval_trace::{Outcome, Trace, Version};

fn refusal(trace: Trace) -> String {
    match trace.outcome {
        Outcome::Refused(refusal) => refusal.message,
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn the_shared_null_is_given_no_count() {
    let trace = zval_engine::run(b"<?php debug_zval_dump(array(@$missing));", &Settings::new(Version::Php56));
    assert!(refusal(trace).contains("the null that undefined values share"));
}

#[test]
fn an_extensions_constant_is_not_taken_for_undefined() {
    let trace = zval_engine::run(b"<?php echo U_ZERO_ERROR;", &Settings::new(Version::Php85));
    assert_eq!(refusal(trace), "not modelled: the constant U_ZERO_ERROR");
}

#[test]
fn a_listing_does_not_guess_where_a_named_argument_goes() {
    let trace = zval_engine::compile(b"<?php date(format: 'Y');", &Settings::new(Version::Php85));
    assert!(trace.listing.to_string().contains("SEND_VAL_EX[not modelled]"), "{}", trace.listing);
}

#[test]
fn a_step_that_the_opcodes_cannot_tell_is_not_traced() {
    let source = b"<?php switch ('b') { case 'a': 1; case 'b': echo 'ran'; }";
    let settings = Settings::new(Version::Php85);
    assert!(refusal(zval_engine::trace(source, &settings)).contains("a statement that compiles to nothing"));
    assert_eq!(&zval_engine::run(source, &settings).output[..], b"ran");
}
