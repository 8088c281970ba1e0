//! What the compiler says about a class and its members, before the class is linked.

use super::prelude::*;

pub(crate) const NESTED_CLASS: Message = Message(&[(Php43, Fatal, "Class declarations may not be nested")]);
pub(crate) const RESERVED_CLASS_NAME: Message = Message(&[
    (Php43, Silent, ""),
    (Php51, Fatal, "Cannot use '{0}' as class name as it is reserved"),
    (Php85, Fatal, r#"Cannot use "{0}" as {1} name as it is reserved"#),
]);
pub(crate) const RESERVED_ANCESTOR_NAME: Message = Message(&[
    (Php43, Silent, ""),
    (Php51, Fatal, "Cannot use '{0}' as {1} name as it is reserved"),
    (Php85, Fatal, r#"Cannot use "{0}" as {1} name, as it is reserved"#),
]);
pub(crate) const UNDERSCORE_CLASS_NAME: Message =
    Message(&[(Php43, Silent, ""), (Php85, Deprecated, r#"Using "_" as {0} name is deprecated since 8.4"#)]);

pub(crate) const REDECLARED_PROPERTY: Message =
    Message(&[(Php43, Silent, ""), (Php51, Fatal, "Cannot redeclare {0}::${1}")]);
pub(crate) const INTERFACE_PROPERTY: Message = Message(&[
    (Php51, Fatal, "Interfaces may not include member variables"),
    (Php85, Fatal, "Interfaces may only include hooked properties"),
]);
pub(crate) const ENUM_PROPERTY: Message = Message(&[(Php85, Fatal, "Enum {0} cannot include properties")]);
pub(crate) const ABSTRACT_PROPERTY: Message = Message(&[
    (Php51, Fatal, "Properties cannot be declared abstract"),
    (Php85, Fatal, "Only hooked properties may be declared abstract"),
]);
pub(crate) const FINAL_PROPERTY: Message = Message(&[
    (Php51, Fatal, "Cannot declare property {0}::${1} final, the final modifier is allowed only for methods"),
    (
        Php56,
        Fatal,
        "Cannot declare property {0}::${1} final, the final modifier is allowed only for methods and classes",
    ),
    (Php85, Silent, ""),
]);
pub(crate) const FINAL_PRIVATE_PROPERTY: Message =
    Message(&[(Php85, Fatal, "Property cannot be both final and private")]);
pub(crate) const PROPERTY_TYPE: Message = Message(&[
    (Php74, Fatal, "Property {0}::${1} cannot have type {3}"),
    (Php85, Fatal, "Property {0}::${1} cannot have type {2}"),
]);
pub(crate) const NULL_PROPERTY_DEFAULT: Message = Message(&[(
    Php74,
    Fatal,
    "Default value for property of type {0} may not be null. Use the nullable type {1} to allow null default value",
)]);
pub(crate) const PROPERTY_DEFAULT: Message = Message(&[
    (Php74, Silent, ""),
    (Php85, Fatal, "Cannot use {0} as default value for property {1}::${2} of type {3}"),
]);
pub(crate) const CLASS_PROPERTY_DEFAULT: Message =
    Message(&[(Php74, Fatal, "Property of type {0} may not have default value")]);
pub(crate) const SIMPLE_PROPERTY_DEFAULT: Message =
    Message(&[(Php74, Fatal, "Default value for property of type {0} can only be {1}")]);
pub(crate) const UNTYPED_READONLY: Message =
    Message(&[(Php85, Fatal, "Readonly property {0}::${1} must have type")]);
pub(crate) const READONLY_DEFAULT: Message =
    Message(&[(Php85, Fatal, "Readonly property {0}::${1} cannot have default value")]);
pub(crate) const STATIC_READONLY: Message =
    Message(&[(Php85, Fatal, "Static property {0}::${1} cannot be readonly")]);
pub(crate) const PROMOTED_OUTSIDE_CONSTRUCTOR: Message =
    Message(&[(Php85, Fatal, "Cannot declare promoted property outside a constructor")]);
pub(crate) const PROMOTED_IN_ABSTRACT: Message =
    Message(&[(Php85, Fatal, "Cannot declare promoted property in an abstract constructor")]);
pub(crate) const PROMOTED_VARIADIC: Message =
    Message(&[(Php85, Fatal, "Cannot declare variadic promoted property")]);

pub(crate) const REDEFINED_CONSTANT: Message =
    Message(&[(Php51, Fatal, "Cannot redefine class constant {0}::{1}")]);
pub(crate) const CONSTANT_NAMED_CLASS: Message = Message(&[(
    Php74,
    Fatal,
    "A class constant must not be called 'class'; it is reserved for class name fetching",
)]);
pub(crate) const ARRAY_CONSTANT: Message =
    Message(&[(Php51, Fatal, "Arrays are not allowed in class constants"), (Php56, Silent, "")]);
pub(crate) const CONSTANT_MODIFIER: Message =
    Message(&[(Php74, Fatal, "Cannot use '{0}' as constant modifier")]);
pub(crate) const FINAL_CONSTANT: Message =
    Message(&[(Php74, Fatal, "Cannot use 'final' as constant modifier"), (Php85, Silent, "")]);
pub(crate) const FINAL_PRIVATE_CONSTANT: Message = Message(&[(
    Php85,
    Fatal,
    "Private constant {0}::{1} cannot be final as it is not visible to other classes",
)]);
pub(crate) const HIDDEN_INTERFACE_CONSTANT: Message =
    Message(&[(Php74, Fatal, "Access type for interface constant {0}::{1} must be public")]);
pub(crate) const CONSTANT_TYPE: Message =
    Message(&[(Php85, Fatal, "Class constant {0}::{1} cannot have type {2}")]);
pub(crate) const CONSTANT_VALUE: Message =
    Message(&[(Php85, Fatal, "Cannot use {0} as value for class constant {1}::{2} of type {3}")]);
pub(crate) const BACKING_TYPE: Message =
    Message(&[(Php85, Fatal, "Enum backing type must be int or string, {0} given")]);
pub(crate) const CASE_OUTSIDE_ENUM: Message = Message(&[(Php85, Fatal, "Case can only be used in enums")]);
pub(crate) const CASE_WITHOUT_VALUE: Message =
    Message(&[(Php85, Fatal, "Case {1} of backed enum {0} must have a value")]);
pub(crate) const CASE_WITH_VALUE: Message =
    Message(&[(Php85, Fatal, "Case {1} of non-backed enum {0} must not have a value")]);

pub(crate) const REDECLARED_METHOD: Message =
    Message(&[(Php43, Fatal, "Cannot redeclare {1}()"), (Php51, Fatal, "Cannot redeclare {0}::{1}()")]);
pub(crate) const HIDDEN_INTERFACE_METHOD: Message = Message(&[
    (Php51, Fatal, "Access type for interface method {0}::{1}() must be omitted"),
    (Php85, Fatal, "Access type for interface method {0}::{1}() must be public"),
]);
pub(crate) const INTERFACE_METHOD_MODIFIER: Message = Message(&[
    (Php51, Fatal, "Access type for interface method {0}::{1}() must be omitted"),
    (Php85, Fatal, "Interface method {0}::{1}() must not be {2}"),
]);
pub(crate) const FINAL_PRIVATE_METHOD: Message = Message(&[
    (Php51, Silent, ""),
    (Php85, CompileWarning, "Private methods cannot be final as they are never overridden by other classes"),
]);
pub(crate) const STATIC_ABSTRACT_METHOD: Message = Message(&[
    (Php51, Silent, ""),
    (Php56, Strict, "Static function {0}::{1}() should not be abstract"),
    (Php74, Silent, ""),
]);
pub(crate) const ABSTRACT_IN_CONCRETE_CLASS: Message = Message(&[
    (Php51, Silent, ""),
    (Php85, Fatal, "Class {0} declares abstract method {1}() and must therefore be declared abstract"),
]);
pub(crate) const ABSTRACT_IN_ANONYMOUS_CLASS: Message =
    Message(&[(Php74, Silent, ""), (Php85, Fatal, "Anonymous class method {1}() must not be abstract")]);
pub(crate) const ABSTRACT_IN_ENUM: Message =
    Message(&[(Php85, Fatal, "Enum method {0}::{1}() must not be abstract")]);
pub(crate) const PRIVATE_ABSTRACT_METHOD: Message =
    Message(&[(Php51, Fatal, "{2} function {0}::{1}() cannot be declared private")]);
pub(crate) const ABSTRACT_METHOD_WITH_BODY: Message =
    Message(&[(Php51, Fatal, "{2} function {0}::{1}() cannot contain body")]);
pub(crate) const METHOD_WITHOUT_BODY: Message =
    Message(&[(Php51, Fatal, "Non-abstract method {0}::{1}() must contain body")]);

pub(crate) const NEW_CONSTRUCTOR_AFTER_OLD: Message = Message(&[
    (Php43, Silent, ""),
    (Php51, Strict, "Redefining already defined constructor for class {0}"),
    (Php74, Silent, ""),
]);
pub(crate) const OLD_CONSTRUCTOR_AFTER_NEW: Message = Message(&[
    (Php43, Silent, ""),
    (Php51, Strict, "Redefining already defined constructor for class {0}"),
    (Php56, Silent, ""),
]);
pub(crate) const OLD_CONSTRUCTOR: Message = Message(&[
    (Php43, Silent, ""),
    (
        Php74,
        Deprecated,
        "Methods with the same name as their class will not be constructors in a future version of PHP; {0} has a deprecated constructor",
    ),
]);
pub(crate) const STATIC_LIFECYCLE_METHOD: Message =
    Message(&[(Php51, Fatal, "{2} {0}::{1}() cannot be static")]);
pub(crate) const TYPED_LIFECYCLE_METHOD: Message =
    Message(&[(Php74, Fatal, "{2} {0}::{1}() cannot declare a return type"), (Php85, Silent, "")]);

// The arguments of these are the class, the method as written, its proper name, that name in lower case, and more.
pub(crate) const DESTRUCTOR_ARGUMENTS: Message = Message(&[
    (Php51, Fatal, "Destuctor {0}::{3}() cannot take arguments"),
    (Php56, Fatal, "Destructor {0}::{3}() cannot take arguments"),
    (Php85, Fatal, "Method {0}::{1}() cannot take arguments"),
]);
pub(crate) const CLONE_ARGUMENTS: Message = Message(&[
    (Php51, Fatal, "Method {0}::{3}() cannot accept any arguments"),
    (Php85, Fatal, "Method {0}::{1}() cannot take arguments"),
]);
pub(crate) const MAGIC_TAKES_NOTHING: Message = Message(&[
    (Php51, Fatal, "Method {0}::{3}() cannot take arguments"),
    (Php85, Fatal, "Method {0}::{1}() cannot take arguments"),
]);
pub(crate) const MAGIC_ARGUMENT_COUNT: Message = Message(&[
    (Php51, Fatal, "Method {0}::{3}() must take exactly {4}"),
    (Php74, Fatal, "Method {0}::{2}() must take exactly {4}"),
    (Php85, Fatal, "Method {0}::{1}() must take exactly {4}"),
]);
pub(crate) const MAGIC_BY_REFERENCE: Message = Message(&[
    (Php51, Silent, ""),
    (Php56, Fatal, "Method {0}::{3}() cannot take arguments by reference"),
    (Php74, Fatal, "Method {0}::{2}() cannot take arguments by reference"),
    (Php85, Fatal, "Method {0}::{1}() cannot take arguments by reference"),
]);
pub(crate) const MAGIC_MODIFIERS: Message = Message(&[
    (Php51, Silent, ""),
    (Php56, Warning, "The magic method {2}() must have public visibility and {4} static"),
    (Php85, Silent, ""),
]);
pub(crate) const MAGIC_STATIC: Message =
    Message(&[(Php51, Silent, ""), (Php85, Fatal, "Method {0}::{1}() {4} be static")]);
pub(crate) const MAGIC_VISIBILITY: Message = Message(&[
    (Php51, Silent, ""),
    (Php85, Warning, "The magic method {0}::{1}() must have public visibility"),
]);
pub(crate) const MAGIC_PARAMETER_TYPE: Message = Message(&[
    (Php51, Silent, ""),
    (Php85, Fatal, "{0}::{1}(): Parameter {4} must be of type {5} when declared"),
]);
pub(crate) const MAGIC_RETURN_TYPE: Message =
    Message(&[(Php74, Silent, ""), (Php85, Fatal, "{0}::{1}(): Return type must be {4} when declared")]);
pub(crate) const MAGIC_WITH_RETURN_TYPE: Message =
    Message(&[(Php74, Silent, ""), (Php85, Fatal, "Method {0}::{1}() cannot declare a return type")]);
