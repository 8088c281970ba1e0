//! How classes stand to each other, and so who may see what.

use crate::heap::{ClassId, Value};
use crate::program::Visibility;
use crate::runtime::Runtime;
use crate::runtime::classes::Classes;

impl Classes {
    /// A class, its parent, and so on.
    pub(crate) fn lineage(&self, id: ClassId) -> impl Iterator<Item = ClassId> + '_ {
        std::iter::successors(Some(id), |&id| {
            self.class(id).parent.inspect(|_| self.unpaid_steps.update(|steps| steps + 1))
        })
    }

    /// Whether a class is, extends or implements another: `instanceof_function`.
    pub(crate) fn is_a(&self, class: ClassId, wanted: ClassId) -> bool {
        self.lineage(class).any(|id| id == wanted) || self.class(class).interfaces.contains(&wanted)
    }

    pub(crate) fn is_a_named(&self, class: ClassId, name: &[u8]) -> bool {
        let name = name.strip_prefix(b"\\").unwrap_or(name);
        let mut supertypes = self.lineage(class).chain(self.class(class).interfaces.iter().copied());
        supertypes.any(|id| self.class(id).full_name.eq_ignore_ascii_case(name))
            || (self.has_aliases && self.linked_class(name).is_some_and(|wanted| self.is_a(class, wanted)))
    }

    /// Whether code in `scope` may use a member of `owner`, first declared by `root`.
    pub(crate) fn can_see(
        &self,
        visibility: Visibility,
        owner: ClassId,
        root: ClassId,
        scope: Option<ClassId>,
    ) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Protected => {
                scope.is_some_and(|scope| self.is_a(scope, root) || self.is_a(root, scope))
            }
            Visibility::Private => scope == Some(owner),
        }
    }

    /// Whether code in `scope` may write a property that it can see: `private(set)` and `protected(set)`.
    #[inline]
    pub(crate) fn can_set(&self, property: &super::Property, scope: Option<ClassId>) -> bool {
        property
            .modifiers
            .set_visibility
            .is_none_or(|visibility| self.can_see(visibility, property.owner, property.root, scope))
    }
}

impl Runtime {
    /// Whether a slot holds an instance of the class with this name. It loads no class.
    pub(crate) fn is_instance(&self, slot: Value, name: &[u8]) -> bool {
        self.class_of(slot).is_some_and(|class| self.classes.is_a_named(class, name))
    }

    /// Whether a slot holds an object that `foreach` asks for an iterator.
    pub(crate) fn is_traversable(&self, slot: Value) -> bool {
        self.class_of(slot).is_some_and(|class| self.classes.class(class).is_traversable())
    }
}
