//! Runs tree-sitter on a skeleton.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use tree_sitter::{Language, LogType, ParseOptions, ParseState, Parser, Tree};

use super::MAX_DEPTH;
use super::skeleton::Skeleton;

/// A named node of tree-sitter's, or an empty statement.
pub struct Node {
    pub kind: &'static str,
    /// Its role in its parent, or empty.
    pub field: &'static str,
    /// Its first and last tokens.
    pub first: usize,
    pub last: usize,
    pub children: Vec<Node>,
}

impl Node {
    pub fn field(&self, field: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.field == field)
    }

    pub fn fields(&self, field: &'static str) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.field == field)
    }

    pub fn child(&self, kind: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.kind == kind)
    }

    /// The children of the child of this kind, if there is one.
    pub fn children_of(&self, kind: &str) -> &[Node] {
        self.child(kind).map_or(&[], |child| &child.children)
    }
}

pub enum Failure {
    Syntax,
    TooDeep { token: usize },
}

static JAVA: LazyLock<Language> = LazyLock::new(|| tree_sitter_java::LANGUAGE.into());

/// The names of node kinds and of fields, by their ids. Asking each node would measure a C string each time.
static NAMES: LazyLock<[Vec<&str>; 2]> = LazyLock::new(|| {
    let kinds = (0..JAVA.node_kind_count() as u16).map(|id| JAVA.node_kind_for_id(id).unwrap_or_default());
    let fields = (0..=JAVA.field_count() as u16).map(|id| JAVA.field_name_for_id(id).unwrap_or_default());
    [kinds.collect(), fields.collect()]
});

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(new_parser());
    /// Most edits that a hint tries, and most copies of a program, leave its skeleton as it was.
    static RECENT: RefCell<FxHashMap<Skeleton, Rc<Node>>> = RefCell::default();
}

fn new_parser() -> Parser {
    let mut parser = Parser::new();
    parser.set_language(&JAVA).expect("the grammar suits this version of tree-sitter");
    parser
}

/// Gives up at the first error, since recovering from errors can take tree-sitter quadratic time.
fn run(parser: &mut Parser, text: &str) -> Option<Tree> {
    let mut progress =
        |state: &ParseState| if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let tree = parser.parse_with_options(
        &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
        None,
        Some(options),
    );
    parser.reset();
    tree.filter(|tree| !tree.root_node().has_error())
}

pub fn parse(skeleton: &Skeleton) -> Result<Rc<Node>, Failure> {
    const MOST_RECENT: usize = 256;
    const LONGEST_RECENT: usize = 4_000;
    RECENT.with_borrow_mut(|recent| {
        if let Some(root) = recent.get(skeleton) {
            return Ok(root.clone());
        }
        let root = Rc::new(parse_anew(skeleton)?);
        if recent.len() == MOST_RECENT {
            recent.clear();
        }
        if skeleton.text.len() <= LONGEST_RECENT {
            recent.insert(skeleton.clone(), root.clone());
        }
        Ok(root)
    })
}

fn parse_anew(skeleton: &Skeleton) -> Result<Node, Failure> {
    let tree = PARSER.with_borrow_mut(|parser| run(parser, &skeleton.text)).ok_or(Failure::Syntax)?;
    let [kinds, fields] = &*NAMES;
    let mut cursor = tree.walk();
    let mut open: Vec<Node> = Vec::new();
    loop {
        let node = cursor.node();
        let (kind, range) = (kinds[usize::from(node.kind_id())], node.byte_range());
        let field = cursor.field_id().map_or("", |id| fields[usize::from(id.get())]);
        let (first, last) = (skeleton.token_at(range.start), skeleton.token_at(range.end.saturating_sub(1)));
        // Each `[]` of a type is one more level of our tree, though not of this one.
        let levels = if kind == "dimensions" {
            (last - first) / 2
        } else {
            usize::from(kind == "array_creation_expression") * node.child_count()
        };
        if open.len() + levels > MAX_DEPTH {
            return Err(Failure::TooDeep { token: first });
        }
        // Where a keyword makes no sense, tree-sitter reads it as a name.
        if matches!(kind, "identifier" | "type_identifier") && range.len() > 1 {
            return Err(Failure::Syntax);
        }
        let mut is_kept =
            node.is_named() || kind == ";" && (!field.is_empty() || open.last().is_some_and(holds_statements));
        if is_kept {
            open.push(Node { kind, field, first, last, children: Vec::new() });
            if cursor.goto_first_child() {
                continue;
            }
        }
        loop {
            if is_kept && let Some(done) = open.pop() {
                let Some(parent) = open.last_mut() else { return Ok(done) };
                parent.children.push(done);
            }
            if cursor.goto_next_sibling() {
                break;
            }
            is_kept = cursor.goto_parent();
        }
    }
}

fn holds_statements(node: &Node) -> bool {
    matches!(node.kind, "block" | "constructor_body" | "labeled_statement" | "switch_block_statement_group")
}

/// The offset of the first token that no program could have there, or the text's length.
///
/// A tree shows only where tree-sitter chose to recover, so this follows its log.
pub fn first_error(text: &str) -> usize {
    let trace = Rc::new(RefCell::new(Trace::default()));
    let (mut parser, written) = (new_parser(), Rc::clone(&trace));
    parser.set_logger(Some(Box::new(move |kind, line| {
        if kind == LogType::Parse {
            written.borrow_mut().read(line);
        }
    })));
    let is_valid = run(&mut parser, text).is_some();
    let mut trace = trace.take();
    let start = |position: usize| text.len() - text[position.min(text.len())..].trim_start().len();
    trace.keywords.sort_unstable();
    let misplaced = trace.names.iter().filter(|position| trace.keywords.binary_search(position).is_err());
    let keyword = misplaced.map(|&position| start(position)).filter(|&offset| !text[offset..].starts_with('x')).min();
    let stuck = if is_valid { text.len() } else { start(trace.furthest) };
    keyword.map_or(stuck, |keyword| keyword.min(stuck))
}

/// What tree-sitter did until all its versions of the parse had failed. A position is the end of the previous token.
#[derive(Default)]
struct Trace {
    position: usize,
    furthest: usize,
    /// Where some version read a name.
    names: Vec<usize>,
    /// Where some version read anything else.
    keywords: Vec<usize>,
    has_failed: bool,
}

impl Trace {
    fn read(&mut self, line: &str) {
        self.has_failed |= line.starts_with("resume version");
        if self.has_failed {
            return;
        }
        if let Some((_, column)) = line.strip_prefix("process version").and_then(|rest| rest.rsplit_once("col:")) {
            self.position = column.parse().unwrap_or(self.position);
            self.furthest = self.furthest.max(self.position);
        } else if line.starts_with("lexed_lookahead sym:identifier,") {
            self.names.push(self.position);
        } else if line.starts_with("lexed_lookahead") {
            self.keywords.push(self.position);
        } else if line.starts_with("switch from_keyword") {
            self.keywords.retain(|&position| position != self.position);
            self.names.push(self.position);
        }
    }
}
