//! Compiles many candidates as one program, after Untch, Offutt and Harrold's mutant schemata. Each place that a
//! candidate changes becomes a choice on a static field, so any set of them is tried without compiling again.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::candidates::Candidate;
use super::patch::{Change, rewritten};
use super::tree::{Id, Kind, Role, Tree, is_number};
use crate::exercise::{Solution, Task};
use crate::inspect::encloses;
use crate::ir::{FieldRef, Name, Span, Word};
use crate::java::{SourceFile, syntax};

/// The class of a file's choices is this and the file's position.
const CHOICES: &str = "Choices$";

pub struct Schema {
    pub solution: Solution,
    /// The size of its source.
    pub bytes: usize,
    /// For each candidate, the variant that it takes at each of its sites. `None` where it has to be compiled alone.
    choices: Vec<Option<Vec<Choice>>>,
}

#[derive(Clone)]
struct Choice {
    site: Span,
    field: FieldRef,
    variant: Word,
}

/// How a choice is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// Between two statements.
    Gap,
    Statement,
    /// An expression of this type.
    Value(String),
    /// An expression in the header of a `for`.
    Effect,
    /// No choice: the end of a method, which a candidate may have made reachable.
    End,
}

impl Form {
    /// A variant with a syntax error would stop the whole compilation, so it is swapped for one that only fails to check.
    fn make_parse(&self, variant: &mut String) {
        let (before, after, broken) = match self {
            Form::Value(_) => ("Object[] v = {", "};", "none$"),
            Form::Effect => ("", ";", "none$++"),
            _ => ("", "", "none$++;"),
        };
        if syntax::parse(&format!("class A {{ void f() {{ {before}{variant}{after} }} }}"), 0).is_err() {
            *variant = broken.into();
        }
    }
}

/// In the order in which they are written, outer ones first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    file: u32,
    start: u32,
    is_stretch: bool,
    end: std::cmp::Reverse<u32>,
    form: Form,
}

impl Site {
    fn new(span: Span, form: Form) -> Site {
        let Span { file, start, end, .. } = span;
        Site { file, start, is_stretch: start < end, end: std::cmp::Reverse(end), form }
    }

    fn span(&self) -> Span {
        Span { file: self.file, start: self.start, end: self.end.0, line: 0 }
    }
}

/// Whether choosing at `outer` overrides a choice at `inner`.
fn hides(outer: Span, inner: Span) -> bool {
    let is_gap_beside = inner.start == inner.end && (inner.start == outer.start || inner.end == outer.end);
    outer == inner || encloses(outer, inner) && !is_gap_beside
}

impl Schema {
    pub fn new(task: &Task, tree: &Tree, files: &[SourceFile], candidates: &[Candidate]) -> Option<Schema> {
        let mut sites: BTreeMap<Site, Vec<String>> = BTreeMap::new();
        let mut place = |candidate: &Candidate| {
            let variants = variants(tree, &candidate.patch.0)?.into_iter().map(|(site, text)| {
                let texts = sites.entry(site.clone()).or_default();
                let known = texts.iter().position(|known| *known == text);
                texts.extend(known.is_none().then_some(text));
                (site, known.map_or(texts.len(), |position| position + 1))
            });
            Some(variants.collect::<Vec<_>>())
        };
        let placed: Vec<_> = candidates.iter().map(&mut place).collect();
        for method in tree.nodes.iter().filter(|node| node.kind == Kind::Method && node.ty != "void") {
            let ends = method.children.iter().map(|&body| tree[body].span);
            sites.extend(ends.map(|body| {
                (Site::new(Span { start: body.end - 1, end: body.end - 1, ..body }, Form::End), Vec::new())
            }));
        }

        let mut sites: Vec<(Site, Vec<String>)> = sites.into_iter().collect();
        let compile = |sites: &[(Site, Vec<String>)]| {
            let source = |(file, position): (&SourceFile, u32)| SourceFile {
                name: file.name.clone(),
                text: Writer::file(&tree.texts()[position as usize], position, sites),
            };
            task.lenient_solution(&files.iter().zip(0..).map(source).collect::<Vec<_>>()).ok()
        };
        let solution = compile(&sites).or_else(|| {
            sites
                .iter_mut()
                .for_each(|(site, variants)| variants.iter_mut().for_each(|variant| site.form.make_parse(variant)));
            compile(&sites)
        })?;
        let files = solution.own.files();
        let class_of = |file: u32| -> Option<Name> {
            let wanted = format!("{CHOICES}{file}");
            solution.own.bodies().find(|(class, ..)| *class.simple_name == wanted).map(|(class, ..)| class.name.clone())
        };
        let classes: Vec<Option<Name>> = (0..files.len() as u32).map(class_of).collect();
        let choice = |(site, variant): (Site, usize)| {
            let number = sites.binary_search_by(|known| known.0.cmp(&site)).ok()?;
            let field = FieldRef { class: classes[site.file as usize].clone()?, name: format!("at{number}").into() };
            Some(Choice { site: site.span(), field, variant: variant as Word })
        };
        let choices = placed.into_iter().map(|variants| variants?.into_iter().map(choice).collect()).collect();
        Some(Schema { bytes: files.iter().map(|file| file.text.len()).sum(), solution, choices })
    }

    pub fn holds(&self, candidate: usize) -> bool {
        self.choices[candidate].is_some()
    }

    /// Whether two candidates that it holds can be chosen at once.
    pub fn go_together(&self, one: usize, other: usize) -> bool {
        let sites = |candidate: usize| self.choices[candidate].iter().flatten().map(|choice| choice.site);
        sites(one).all(|a| sites(other).all(|b| !hides(a, b) && !hides(b, a)))
    }

    /// The values of the static fields that choose these candidates.
    pub fn settings<'s>(&'s self, chosen: &'s [usize]) -> impl Iterator<Item = (&'s FieldRef, Word)> {
        let choices = chosen.iter().flat_map(|&candidate| self.choices[candidate].iter().flatten());
        choices.map(|choice| (&choice.field, choice.variant))
    }
}

/// The text of each site that the changes are in, once they are made.
fn variants(tree: &Tree, changes: &[Change]) -> Option<Vec<(Site, String)>> {
    let mut sites: Vec<Site> = changes.iter().map(|change| site_of(tree, change)).collect::<Option<_>>()?;
    sites.sort();
    sites.dedup_by(|inner, outer| hides(outer.span(), inner.span()));
    let variant = |site: Site| {
        let inside = changes.iter().filter(|change| match site.form {
            Form::Gap => change.span == site.span(),
            _ => hides(site.span(), change.span),
        });
        let text = rewritten(&tree.texts()[site.file as usize], site.span(), inside);
        (site, text)
    };
    Some(sites.into_iter().map(variant).collect())
}

/// The smallest part of the code round a change that can be made a choice.
fn site_of(tree: &Tree, change: &Change) -> Option<Site> {
    let innermost = tree.around(change.span)?;
    // A lambda or a switch expression that loses a statement may give no value, which only the compiler can tell.
    let is_nested = |id: Id| tree.ancestors(id).skip(1).any(|at| tree[at].kind == Kind::Nest);
    // A jump past a declaration leaves its variable with no value at all.
    let declares_an_object = |&at: &Id| tree[at].kind == Kind::Declaration && !is_number(&tree[at + 1].ty);
    if tree
        .ancestors(innermost)
        .any(|at| tree[at].kind == Kind::Switch && tree[at].children.iter().any(declares_an_object))
    {
        return None;
    }
    if change.span.start == change.span.end {
        let declares = change.slip == super::Slip::Declaration;
        return (!is_nested(innermost) && !declares).then(|| Site::new(change.span, Form::Gap));
    }
    for id in tree.ancestors(innermost).filter(|&id| encloses(tree[id].span, change.span)) {
        let (node, parent) = (&tree[id], tree.parent(id));
        let is_plain = |ty: &str| is_number(ty) || matches!(ty, "boolean" | "char" | "String");
        let form = match node.kind {
            Kind::Class | Kind::Method | Kind::Variable | Kind::Declaration => return None,
            kind if kind.is_statement() => match node.role {
                _ if is_nested(id) => return None,
                Role::Listed | Role::Body if !is_constructor_call(tree, id) => Form::Statement,
                Role::Other if kind == Kind::Effect => Form::Statement,
                Role::Listed => return None,
                _ => continue,
            },
            _ if tree.ancestors(id).any(|at| tree[at].role == Role::CaseLabel) => continue,
            _ if node.role == Role::Header || parent.role == Role::Header && parent.kind == Kind::Effect => {
                Form::Effect
            }
            _ if parent.kind == Kind::Variable => {
                let variable = &tree.variables[parent.variable?];
                // A constant may be needed as one.
                (!variable.is_final).then_some(())?;
                let written = tree.source(variable.written_type);
                let is_usable = written != "var" && variable.written_type.end <= parent.span.start;
                Form::Value(
                    if is_usable && !is_plain(&variable.ty) && !variable.ty.ends_with(']') {
                        written
                    } else {
                        &variable.ty
                    }
                    .to_owned(),
                )
            }
            _ if node.role == Role::Target || parent.kind == Kind::Effect || tree.text(id).contains("instanceof") => {
                continue;
            }
            _ if node.ty == "boolean" => Form::Value(node.ty.clone()),
            _ if matches!(parent.kind, Kind::Switch | Kind::ForEach) && is_plain(node.ty.trim_end_matches("[]")) => {
                Form::Value(node.ty.clone())
            }
            _ => continue,
        };
        return Some(Site::new(node.span, form));
    }
    None
}

fn is_constructor_call(tree: &Tree, id: Id) -> bool {
    tree[id].kind == Kind::OtherStatement && ["this", "super"].iter().any(|word| tree.text(id).starts_with(word))
}

struct Writer<'a> {
    text: &'a str,
    sites: &'a [(Site, Vec<String>)],
    /// The next site to write.
    next: usize,
    out: String,
}

impl Writer<'_> {
    fn file(text: &str, file: u32, sites: &[(Site, Vec<String>)]) -> String {
        let first = sites.partition_point(|(site, _)| site.file < file);
        let mut writer = Writer { text, sites, next: first, out: String::new() };
        writer.stretch(Span { file, start: 0, end: text.len() as u32, line: 0 });
        if writer.next > first {
            let fields: String = (first..writer.next).map(|number| format!(", at{number}")).collect();
            let _ = write!(writer.out, "\nclass {CHOICES}{file} {{ static int unused{fields}; }}");
        }
        writer.out
    }

    /// The original text, with the choices that are inside it.
    fn stretch(&mut self, span: Span) {
        let mut done = span.start as usize;
        while let Some((site, _)) =
            self.sites.get(self.next).filter(|(site, _)| site.file == span.file && site.start < span.end)
        {
            self.out += &self.text[done..site.start as usize];
            done = site.end.0 as usize;
            self.next += 1;
            self.choice(self.next - 1);
        }
        self.out += &self.text[done..span.end as usize];
    }

    /// Each variant is a block of its own, so that one that does not compile spoils no other.
    fn choice(&mut self, number: usize) {
        let (site, variants) = &self.sites[number];
        let selector = format!("{CHOICES}{}.at{number}", site.file);
        let (before, after) = match &site.form {
            Form::End => return self.out += " throw null; ",
            Form::Gap | Form::Statement => {
                let _ = write!(self.out, "{{if({selector}==0){{");
                self.stretch(site.span());
                self.out += "}else ";
                self.statements(&selector, variants, 1);
                return self.out += "}";
            }
            Form::Value(ty) => (format!("{ty} v${number}="), format!(";yield v${number};")),
            Form::Effect => {
                let _ = write!(self.out, "{CHOICES}{}.unused=", site.file);
                (String::new(), ";yield 0;".to_owned())
            }
        };
        let _ = write!(self.out, " switch({selector}){{");
        for (variant, text) in (1..).zip(variants) {
            let _ = write!(self.out, "case {variant}->{{{before}{text}{after}}}");
        }
        let _ = write!(self.out, "default->{{{before}");
        self.stretch(site.span());
        let _ = write!(self.out, "{after}}}}}");
    }

    /// A tree of `if`s, since a `switch` would catch a `break`.
    fn statements(&mut self, selector: &str, variants: &[String], first: usize) {
        if let [only] = variants {
            let _ = write!(self.out, "{{{only}}}");
            return;
        }
        let (low, high) = variants.split_at(variants.len() / 2);
        let _ = write!(self.out, "if({selector}<{})", first + low.len());
        self.statements(selector, low, first);
        self.out += "else ";
        self.statements(selector, high, first + low.len());
    }
}
