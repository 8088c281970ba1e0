//! PHP's notices, warnings and errors, word for word.
//!
//! A [`Message`] is a little table. Each row holds from its version until the next row, and the first
//! row also holds for anything older. `{0}` and `{1}` stand for the arguments. As in C, an argument
//! ends at a NUL, unless it is written `{0*}`.
//!
//! ```text
//! const UNDEFINED_VARIABLE: Message = Message(&[
//!     (Php43, Notice, "Undefined variable:  {0}"),
//!     (Php51, Notice, "Undefined variable: {0}"),
//!     (Php85, Warning, "Undefined variable ${0}"),
//! ]);
//! ```

/// A message that is fatal before PHP 7 and an `Error` from then on. PHP 8 may have words of its own.
macro_rules! error {
    ($text:expr $(, $modern:expr)?) => {
        Message(&[(Php43, Fatal, $text), (Php74, Throw("Error"), $text) $(, (Php85, Throw("Error"), $modern))?])
    };
}

/// A message that is always fatal.
macro_rules! fatal {
    ($text:expr) => {
        Message(&[(Php43, Fatal, $text)])
    };
}

/// An exception that every version words alike.
macro_rules! throws {
    ($class:literal, $text:literal) => {
        Message(&[(Php43, Throw($class), $text)])
    };
}

pub(crate) mod arguments;
pub(crate) mod attributes;
pub(crate) mod boxed_compiler;
pub(crate) mod callees;
pub(crate) mod classes;
pub(crate) mod containers;
pub(crate) mod declarations;
pub(crate) mod execution;
pub(crate) mod generators;
pub(crate) mod hooks;
pub(crate) mod inline_compiler;
pub(crate) mod inline_executor;
pub(crate) mod language;
pub(crate) mod library;
pub(crate) mod members;
pub(crate) mod memory;
pub(crate) mod namespaces;
pub(crate) mod objects;
pub(crate) mod offsets;
pub(crate) mod operators;
pub(crate) mod strings;
pub(crate) mod traits;

use zval_syntax::Version;

/// What every file of messages needs in scope.
pub(crate) mod prelude {
    pub(crate) use zval_syntax::Version::{Php43, Php51, Php56, Php74, Php85};

    pub(crate) use super::Message;
    pub(crate) use super::Severity::*;
}

/// What PHP does about a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// Nothing: this version does not mind.
    Silent,
    Strict,
    Deprecated,
    Notice,
    Warning,
    /// A warning that no error handler sees.
    CompileWarning,
    /// Fatal, unless an error handler takes it.
    Recoverable,
    Fatal,
    /// Throws an object of this built-in class.
    Throw(&'static str),
}

impl Severity {
    /// The word that starts the message.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Strict => "Strict Standards",
            Self::Deprecated => "Deprecated",
            Self::Silent | Self::Notice => "Notice",
            Self::Warning | Self::CompileWarning => "Warning",
            Self::Recoverable | Self::Fatal | Self::Throw(_) => "Fatal error",
        }
    }
}

/// A message as PHP prints it.
pub(crate) fn display(label: &str, text: &[u8], script_name: &str, line: u32) -> Vec<u8> {
    [format!("\n{label}: ").as_bytes(), text, format!(" in {script_name} on line {line}\n").as_bytes()]
        .concat()
}

/// One problem, as each version words it.
#[derive(Debug)]
pub(crate) struct Message(pub(crate) &'static [(Version, Severity, &'static str)]);

impl Message {
    fn row(&self, version: Version) -> &(Version, Severity, &'static str) {
        self.0.iter().rfind(|(since, ..)| *since <= version).unwrap_or(&self.0[0])
    }

    pub(crate) fn severity(&self, version: Version) -> Severity {
        self.row(version).1
    }

    /// The text with its arguments filled in. It is bytes, as names and keys need not be UTF-8.
    pub(crate) fn text(&self, version: Version, arguments: &[&[u8]]) -> Vec<u8> {
        let mut text = Vec::new();
        let argument = |digit: &u8| arguments.get(usize::from(digit - b'0')).copied().unwrap_or_default();
        let mut rest = self.row(version).2.as_bytes();
        loop {
            rest = match rest {
                [b'{', digit @ b'0'..=b'9', b'}', tail @ ..] => {
                    text.extend(argument(digit).iter().take_while(|&&byte| byte != 0));
                    tail
                }
                [b'{', digit @ b'0'..=b'9', b'*', b'}', tail @ ..] => {
                    text.extend_from_slice(argument(digit));
                    tail
                }
                [byte, tail @ ..] => {
                    text.push(*byte);
                    tail
                }
                [] => return text,
            };
        }
    }
}

/// A message that the compiler has already worded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) text: Vec<u8>,
    pub(crate) line: u32,
}
