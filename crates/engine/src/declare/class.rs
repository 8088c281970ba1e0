//! A class's heading, and its end: `zend_compile_class_decl`.

use zval_syntax::ast::{self, MemberKind, SymbolKind};

use super::attributes::Target;
use super::{Compiled, Declarer, Scope, is_reserved_class_name, lower_case};
use crate::messages::attributes::OVERRIDES_NO_METHOD;
use crate::messages::classes::ABSTRACT_METHODS_LEFT;
use crate::messages::members::*;
use crate::messages::traits::{TRAIT_WITH_INTERFACE, TRAIT_WITH_PARENT};
use crate::program::{
    ClassDeclaration, ClassIndex, ClassKind, FunctionId, MethodDeclaration, Modifiers, Name, SimpleType,
    Visibility,
};

impl From<ast::Visibility> for Visibility {
    fn from(written: ast::Visibility) -> Self {
        match written {
            ast::Visibility::Public => Self::Public,
            ast::Visibility::Protected => Self::Protected,
            ast::Visibility::Private => Self::Private,
        }
    }
}

impl From<ast::Modifiers> for Modifiers {
    fn from(written: ast::Modifiers) -> Self {
        let ast::Modifiers { visibility, set_visibility, is_static, is_abstract, is_final, is_readonly } =
            written;
        let (visibility, set_visibility) =
            (visibility.map(Into::into).unwrap_or_default(), set_visibility.map(Into::into));
        Self { visibility, set_visibility, is_static, is_abstract, is_final, is_readonly }
    }
}

impl Declarer<'_> {
    /// Declares a class, still without members, and enters it. It is not bound: see [`Self::hoist_class`].
    pub(crate) fn begin_class(&mut self, tree: &ast::Class) -> Compiled<ClassIndex> {
        if !self.quirks.declaring.checked_while_parsing {
            self.line = tree.span.line;
        }
        let name = match &tree.name {
            Some(name) => self.declared_class_name(name, tree.kind)?,
            None => self.anonymous_class_name(tree)?,
        };
        let interfaces = tree.interfaces.iter();
        let class = ClassDeclaration {
            name,
            span: tree.span,
            line: tree.span.line,
            modifiers: tree.modifiers.into(),
            parent: tree.parent.as_ref().map(|parent| self.ancestor_name(parent, b"class")).transpose()?,
            interfaces: interfaces
                .map(|each| self.ancestor_name(each, b"interface"))
                .collect::<Compiled<_>>()?,
            kind: self.class_kind(tree)?,
            ..ClassDeclaration::default()
        };
        if class.kind == ClassKind::Trait {
            self.report_if(class.parent.is_some(), &TRAIT_WITH_PARENT, &[&class.name])?;
            if let Some(interface) = tree.interfaces.first() {
                self.report(&TRAIT_WITH_INTERFACE, &[&interface.text, &class.name])?;
            }
        }
        let index = ClassIndex(self.declarations.classes.len() as u32);
        self.declarations.classes.push(class);
        self.enter(Scope { class: Some(index), ..self.scope });
        self.own_class_mut().attributes = self.attributes(&tree.attributes, &[Target::Class])?;
        Ok(index)
    }

    /// Declares a member of the current class. A method is entered and given back, to be compiled and
    /// then left with [`Self::end_function`].
    pub(crate) fn member<'t>(
        &mut self,
        member: &'t ast::Member,
    ) -> Compiled<Option<(FunctionId, &'t ast::Function)>> {
        self.line = member.span.line;
        match &member.kind {
            MemberKind::Method(tree) => return Ok(Some((self.begin_method(tree, member)?, tree))),
            MemberKind::Properties(declared, list) => {
                list.iter().try_for_each(|binding| self.property(member, declared.as_ref(), binding, None))?
            }
            MemberKind::HookedProperty(declared, binding, hooks) => {
                self.property(member, declared.as_ref(), binding, Some(hooks))?
            }
            MemberKind::Constants(declared, list) => self.constants(member, declared.as_ref(), list)?,
            MemberKind::Case(case) => self.enum_case(member, case)?,
            MemberKind::Traits(traits, rules) => {
                traits.iter().try_for_each(|name| self.use_trait(name).map(drop))?;
                rules.iter().try_for_each(|rule| self.trait_rule(rule))?;
            }
        }
        Ok(None)
    }

    /// Leaves a class once all its members are declared.
    pub(crate) fn end_class(&mut self) -> Compiled<()> {
        self.blame(self.own_class().span);
        self.check_lifecycle_methods()?;
        self.check_abstract_methods()?;
        self.check_nothing_overrides()?;
        self.leave();
        Ok(())
    }

    pub(super) fn own_class(&self) -> &ClassDeclaration {
        self.class_at(self.scope.class.unwrap_or_default())
    }

    pub(super) fn own_class_mut(&mut self) -> &mut ClassDeclaration {
        self.class_at_mut(self.scope.class.unwrap_or_default())
    }

    pub(super) fn own_method(&self, name: &[u8]) -> Option<&MethodDeclaration> {
        self.find_method(self.scope.class?, name)
    }

    /// The current class's name in a message.
    pub(super) fn shown_class_name(&self) -> Name {
        self.own_class().shown_name().into()
    }

    fn declared_class_name(&mut self, name: &ast::Name, kind: ast::ClassKind) -> Compiled<Name> {
        self.report_if(self.class().is_some(), &NESTED_CLASS, &[])?;
        let noun: &[u8] = match kind {
            ast::ClassKind::Class => b"a class",
            ast::ClassKind::Interface => b"an interface",
            ast::ClassKind::Trait => b"a trait",
            ast::ClassKind::Enum => b"an enum",
        };
        self.report_if(
            is_reserved_class_name(&name.text, &self.quirks),
            &RESERVED_CLASS_NAME,
            &[&name.text, noun],
        )?;
        self.report_if(name.is("_"), &UNDERSCORE_CLASS_NAME, &[noun])?;
        self.declared_name(SymbolKind::Class, name)
    }

    fn anonymous_class_name(&mut self, tree: &ast::Class) -> Compiled<Name> {
        let ancestor = tree.parent.as_ref().or(tree.interfaces.first());
        let ancestor = ancestor.filter(|_| self.quirks.declaring.anonymous_classes_name_their_parent);
        let ancestor = ancestor.map(|name| self.class_path(name)).transpose()?;
        let place =
            format!("@anonymous\0{}:{}${:x}", self.script_name, tree.span.line, self.declaration_keys);
        self.declaration_keys += 1;
        Ok([ancestor.as_deref().unwrap_or(b"class"), place.as_bytes()].concat().into())
    }

    /// The whole name of a parent, an interface or a trait.
    pub(super) fn ancestor_name(&mut self, name: &ast::Name, noun: &[u8]) -> Compiled<Name> {
        let whole = self.class_path(name)?;
        let is_folded = self.quirks.declaring.checked_while_parsing && noun == b"class";
        let shown = if is_folded { lower_case(&whole) } else { whole.clone() };
        self.report_if(self.is_class_keyword(&whole), &RESERVED_ANCESTOR_NAME, &[&shown, noun])?;
        Ok(self.stored_name(&whole))
    }

    fn class_kind(&mut self, tree: &ast::Class) -> Compiled<ClassKind> {
        Ok(match tree.kind {
            ast::ClassKind::Class if tree.name.is_none() => ClassKind::Anonymous,
            ast::ClassKind::Class => ClassKind::Class,
            ast::ClassKind::Trait => ClassKind::Trait,
            ast::ClassKind::Interface => ClassKind::Interface,
            ast::ClassKind::Enum => {
                let backing = self.declared_type(tree.backing_type.as_ref())?;
                if let Some(backing) = &backing {
                    let is_valid = matches!(backing.0[..], [SimpleType::Int | SimpleType::String]);
                    self.report_if(!is_valid, &BACKING_TYPE, &[&backing.spelling()])?;
                }
                ClassKind::Enum { backing }
            }
        })
    }

    /// A class that stands alone is checked for `#[Override]` now, wherever it is declared.
    fn check_nothing_overrides(&mut self) -> Compiled<()> {
        let class = self.own_class();
        let stands_alone = class.parent.is_none() && class.interfaces.is_empty() && class.traits.is_empty();
        let mut methods =
            class.methods.iter().map(|method| &self.declarations.functions[method.function.index()]);
        let culprit = methods.find(|method| method.attributes.overrides);
        let Some(method) = culprit
            .filter(|_| stands_alone && !matches!(class.kind, ClassKind::Trait | ClassKind::Enum { .. }))
        else {
            return Ok(());
        };
        let (title, line) = ([class.shown_name(), b"::", &method.name].concat(), method.line);
        self.line = line;
        self.report(&OVERRIDES_NO_METHOD, &[&title])
    }

    /// `zend_verify_abstract_class`, for the methods that the class itself declares.
    fn check_abstract_methods(&mut self) -> Compiled<()> {
        const MOST_SHOWN: usize = 3;
        let (class, name) = (self.own_class(), self.shown_class_name());
        let hooks = class.properties.iter().flat_map(|property| property.hooks.iter().flatten());
        let methods = class.methods.iter().chain(hooks).filter(|method| method.modifiers.is_abstract);
        let names = methods.map(|method| &self.declarations.functions[method.function.index()].name);
        let mut names: Vec<_> = names.map(|method| [&name[..], b"::", method].concat()).collect();
        let count = names.len();
        if count == 0
            || class.modifiers.is_abstract
            || matches!(class.kind, ClassKind::Interface | ClassKind::Trait)
        {
            return Ok(());
        }
        if count > MOST_SHOWN {
            names.splice(MOST_SHOWN.., [b"...".to_vec()]);
        }
        let plural: &[u8] = if count == 1 { b"" } else { b"s" };
        self.report(
            &ABSTRACT_METHODS_LEFT,
            &[&name, count.to_string().as_bytes(), plural, &names.join(&b", "[..])],
        )
    }
}
