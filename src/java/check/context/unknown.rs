//! What to say of a variable, a field or a method that is not there.

use super::Context;
use crate::ir::{Name, Span};
use crate::java::symbols::{ClassRef, Link, Meaning};
use crate::java::syntax::ast::Ident;
use crate::java::typed::Local;
use crate::java::types::{STRING, Type};
use crate::java::{Rejection, advice, jdk};

impl Context<'_> {
    /// `declared` are the method's variables so far, in scope or not.
    pub fn not_a_variable(&self, meaning: Meaning, declared: &[Local], span: Span) -> Rejection {
        let path = match meaning {
            Meaning::Type(ty) => {
                let meant = declared.iter().rfind(|local| local.name.eq_ignore_ascii_case(&ty.to_string()));
                let advice = meant.map(|local| format!(": did you mean `{}`?", local.name)).unwrap_or_default();
                return Rejection::error(span, format!("`{ty}` is a type, but a value is needed here{advice}"));
            }
            Meaning::Package(path) => path,
        };
        let Some(first) = path.first().filter(|it| path.len() == 1 || !matches!(&*it.name, "java" | "javax")) else {
            return self.table.unknown_type(&path, &self.scope);
        };
        let name = &*first.name;
        if let Some(ended) = declared.iter().rfind(|local| local.name == first.name) {
            let message = format!(
                "`{name}` exists only inside the block or loop that declares it, on line {}: check where that ends, or declare it further out",
                ended.span.line
            );
            return Rejection::error(first.span, message);
        }
        if name == "IO" {
            return self.table.unknown_type(&path, &self.scope);
        }
        let is_method = self.enclosing().any(|it| !self.table.members_named(&it.class.this_type(), name).is_empty());
        let known = self.variable_names();
        let advice = match advice::nearest(name, known.iter().map(|it| &**it).chain(["true", "false", "null"])) {
            _ if is_method => format!(": to call the method, write `{name}(...)`"),
            Some(near) if advice::likely_package(name).is_none() => advice::did_you_mean(Some(near)),
            _ => advice::for_type(name, self.table.class_names(&self.scope).iter().map(|it| &**it)),
        };
        Rejection::error(first.span, format!("nothing called `{name}` is declared here{advice}"))
    }

    fn variable_names(&self) -> Vec<Name> {
        let names = |link: &Link| match link {
            Link::Local(local, _) => vec![local.name.clone()],
            Link::Class(class) => self.field_names(&Type::named(class.clone())),
            _ => Vec::new(),
        };
        self.scope.links().flat_map(names).collect()
    }

    fn field_names(&self, site: &Type) -> Vec<Name> {
        let names =
            |class: ClassRef| self.table.fields(&class).iter().map(|field| field.name.clone()).collect::<Vec<_>>();
        self.table.classes_of(site).into_iter().flat_map(names).collect()
    }

    pub fn unknown_field(&self, site: &Type, name: &Ident) -> Rejection {
        let has_method = |name: &str| !self.table.members_named(site, name).is_empty();
        let known = self.field_names(site);
        let meant = match &*name.name {
            name if has_method(name) => Some(format!("{name}()")),
            _ if site.item().is_some() => Some("length".into()),
            "length" | "Length" | "Count" if has_method("size") => Some("size()".into()),
            "size" | "Length" | "lenght" if site.is_class(STRING) => Some("length()".into()),
            name => advice::nearest(name, known.iter().map(|it| &**it)).map(String::from),
        };
        Rejection::error(
            name.span,
            format!("`{site}` has no field called `{}`{}", name.name, advice::did_you_mean(meant.as_deref())),
        )
    }

    pub fn unknown_method(&self, site: &Type, name: &Ident, is_unqualified: bool) -> Rejection {
        let has = |site: &Type, name: &str| !self.table.members_named(site, name).is_empty();
        let classes = self.table.classes_of(site);
        let release = self.table.dialect.release;
        let declares = |release, class: &ClassRef| {
            jdk::class_in(release, &class.name).is_some_and(|class| !class.methods_named(&name.name).is_empty())
        };
        if let Some(first) = release.later().find(|&later| classes.iter().any(|class| declares(later, class))) {
            return release.lacks(first, &format!("`{}`", name.name), name.span);
        }
        let known = classes.iter().flat_map(|class| self.table.methods(class)).map(|method| &*method.name);
        let (simple, is_array) = (&*name.name, site.item().is_some());
        let meant = match simple {
            "length" | "size" | "count" | "len" if is_array => {
                return Rejection::error(name.span, "an array's length is written `.length`, with no brackets");
            }
            "length" | "count" | "len" if has(site, "size") => Some("size()".into()),
            "size" | "count" | "len" if site.is_class(STRING) => Some("length()".into()),
            "get" if site.is_class(STRING) => Some("charAt".into()),
            "charAt" | "get" if is_array => Some("[...]".into()),
            "print" | "println" | "printf" if is_unqualified => Some(format!("System.out.{simple}")),
            _ if is_unqualified && has(&Type::named("java.lang.Math"), simple) => Some(format!("Math.{simple}")),
            _ if is_unqualified && self.table.resolve_path([name], &self.scope).is_ok() => {
                Some(format!("new {simple}(...)"))
            }
            _ if is_array && has(&Type::named("java.util.Arrays"), simple) => Some(format!("Arrays.{simple}(...)")),
            _ if !self.table.fields_named(site, simple).is_empty() => {
                return Rejection::error(
                    name.span,
                    format!("`{simple}` is a field, not a method, so it takes no `(...)`"),
                );
            }
            _ => advice::nearest(simple, known)
                .or(advice::keyword_near(simple).filter(|_| is_unqualified))
                .map(String::from),
        };
        let subject = if is_unqualified { "there is".into() } else { format!("`{site}` has") };
        Rejection::error(
            name.span,
            format!("{subject} no method called `{simple}`{}", advice::did_you_mean(meant.as_deref())),
        )
    }
}
