//! Finds the variables of enclosing methods that each class and lambda must carry: those that its own code uses, and
//! those that it must hand on to the objects that it makes and to its superclass.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::Name;
use crate::java::typed::{ExprKind, Local};
use crate::java::visit::{Node, VariableKey, key};

#[derive(Default)]
pub struct Captures<'a> {
    /// The first is the code round everything else.
    scopes: Vec<Scope<'a>>,
    by_class: FxHashMap<&'a str, usize>,
}

#[derive(Default)]
struct Scope<'a> {
    /// What it declares or already captures.
    known: FxHashSet<VariableKey>,
    captured: Vec<&'a Local>,
    /// The classes whose captured variables it fills in.
    supplies: Vec<&'a Name>,
    needs_this: bool,
}

impl<'a> Scope<'a> {
    fn need(&mut self, variable: &'a Local) -> bool {
        let is_new = self.known.insert(key(variable));
        self.captured.extend(is_new.then_some(variable));
        is_new
    }
}

impl<'a> Captures<'a> {
    pub fn of(roots: impl FnOnce(&mut dyn FnMut(Node<'a>))) -> Captures<'a> {
        let mut captures = Captures { scopes: vec![Scope::default()], ..Captures::default() };
        roots(&mut |root| captures.collect(root, 0));
        while captures.hand_on() {}
        captures
    }

    fn collect(&mut self, node: Node<'a>, outer: usize) {
        let mut scope = outer;
        match node {
            Node::Class(class) => {
                scope = self.open(&class.name);
                self.scopes[scope].supplies.extend(&class.superclass);
            }
            Node::Lambda(lambda) => {
                self.scopes[outer].supplies.push(&lambda.class);
                scope = self.open(&lambda.class);
            }
            Node::Declaration(variable) => _ = self.scopes[scope].known.insert(key(variable)),
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Local(variable) => _ = self.scopes[scope].need(variable),
                ExprKind::This => self.scopes[scope].needs_this = true,
                ExprKind::New(new) => self.scopes[scope].supplies.push(&new.constructor.callee.class),
                _ => {}
            },
            Node::Stmt(_) => {}
        }
        node.each_part(&mut |part| self.collect(part, scope));
        if matches!(node, Node::Lambda(_)) && self.scopes[scope].needs_this {
            self.scopes[outer].needs_this = true;
        }
    }

    fn open(&mut self, class: &'a str) -> usize {
        self.by_class.insert(class, self.scopes.len());
        self.scopes.push(Scope::default());
        self.scopes.len() - 1
    }

    /// Makes each scope capture what those that it supplies do, and says whether that changed anything.
    fn hand_on(&mut self) -> bool {
        let mut has_changed = false;
        for scope in (0..self.scopes.len()).rev() {
            let supplied = self.scopes[scope].supplies.iter().filter_map(|class| self.scope(class));
            let needed: Vec<&Local> = supplied.flat_map(|supplied| supplied.captured.iter().copied()).collect();
            for variable in needed {
                has_changed |= self.scopes[scope].need(variable);
            }
        }
        has_changed
    }

    fn scope(&self, class: &str) -> Option<&Scope<'a>> {
        self.by_class.get(class).map(|&scope| &self.scopes[scope])
    }

    /// Each variable that `class` captures, with the name of the field that holds it.
    pub fn fields(&self, class: &str) -> impl Iterator<Item = (&'a Local, Name)> + use<'_, 'a> {
        let captured = self.scope(class).map_or(&[][..], |scope| &scope.captured);
        captured
            .iter()
            .enumerate()
            .map(|(index, &variable)| (variable, format!("val${}${index}", variable.name).into()))
    }

    pub fn needs_this(&self, lambda: &str) -> bool {
        self.scope(lambda).is_some_and(|scope| scope.needs_this)
    }
}
