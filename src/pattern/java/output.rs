//! Writes a tree in the syntaxes of `regex` and `fancy-regex`.

use regex_syntax::ast::parse::ParserBuilder;

use super::case::Case;
use super::problem::Problem;
use super::set::{self, Set};
use super::tree::{Anchor, Count, Node};

/// `fancy-regex` stops at 64 levels of groups, and the caller and the anchors add some.
/// `regex` takes at least as many.
const SAFE_DEPTH: usize = 60;
/// The default limit of `regex`, less the levels of the caller's wrapping.
const REGULAR_NEST_LIMIT: u32 = 248;
const NO_CHARACTER: &str = r"[^\s\S]";

/// The text for `regex`, and the one for `fancy-regex` if the first is only a superset.
pub(super) fn write(mut tree: Node) -> Result<(String, Option<String>), Problem> {
    drop_outer_anchors(&mut tree, Side::Front);
    drop_outer_anchors(&mut tree, Side::Back);
    let regular = Writer::write(&tree, false);
    let backtracking = tree.has(&needs_backtracking).then(|| Writer::write(&tree, true));
    let too_deep = match &backtracking {
        Some(writer) => writer.deepest > SAFE_DEPTH,
        None if regular.deepest <= SAFE_DEPTH => false,
        None => {
            let mut parser = ParserBuilder::new().nest_limit(REGULAR_NEST_LIMIT).build();
            parser.parse(&regular.text).is_err()
        }
    };
    if too_deep {
        return Err(Problem::TooDeep);
    }
    Ok((regular.text, backtracking.map(|writer| writer.text)))
}

fn needs_backtracking(node: &Node) -> bool {
    use Anchor::{LastLineEnd, LineEnd, LineStart};
    match node {
        Node::Anchor(LineStart { .. } | LineEnd { .. } | LastLineEnd { .. }) => true,
        _ => matches!(node, Node::Atomic(_) | Node::Look { .. } | Node::BackReference { .. }),
    }
}

#[derive(Clone, Copy)]
enum Side {
    Front,
    Back,
}

/// Removes the anchors that hold anyway, because a filter covers the whole name.
/// Tells whether that leaves `node` empty.
fn drop_outer_anchors(node: &mut Node, side: Side) -> bool {
    use Anchor::{End, LastLineEnd, LineEnd, LineStart, Start};
    match (&mut *node, side) {
        (Node::Anchor(Start | LineStart { .. }), Side::Front)
        | (Node::Anchor(End | LineEnd { .. } | LastLineEnd { .. }), Side::Back) => {
            *node = Node::EMPTY;
            return true;
        }
        (Node::Sequence(nodes), _) => {
            let vanishes = |node| drop_outer_anchors(node, side);
            return match side {
                Side::Front => nodes.iter_mut().all(vanishes),
                Side::Back => nodes.iter_mut().rev().all(vanishes),
            };
        }
        (Node::Choice(branches), _) => {
            for branch in branches {
                drop_outer_anchors(branch, side);
            }
        }
        (Node::Capture { body, .. } | Node::Repeat { count: Count::OPTIONAL, body, .. }, _) => {
            drop_outer_anchors(body, side);
        }
        _ => {}
    }
    false
}

#[derive(Default)]
struct Writer {
    text: String,
    /// Whether to write for `fancy-regex`. If not, what needs it is widened.
    backtracks: bool,
    depth: usize,
    deepest: usize,
}

impl Writer {
    fn write(tree: &Node, backtracks: bool) -> Writer {
        let mut writer = Writer { backtracks, ..Writer::default() };
        writer.branches(tree);
        writer
    }

    /// Writes `node` where a `|` needs no parentheses.
    fn branches(&mut self, node: &Node) {
        match node {
            Node::Choice(branches) if branches.is_empty() => self.text += NO_CHARACTER,
            Node::Choice(branches) => {
                for (index, branch) in branches.iter().enumerate() {
                    self.text.extend((index > 0).then_some('|'));
                    self.node(branch);
                }
            }
            _ => self.node(node),
        }
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Set(set) => self.text += &class(set),
            Node::LineBreak => self.text += r"(?:\r\n|[\n-\r\x{85}\x{2028}\x{2029}])",
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.node(node)),
            Node::Choice(_) => self.group("(?:", node),
            Node::Capture { name, body } => self.group(&capture_opener(name.as_deref()), body),
            Node::Repeat { count, lazy, body } => self.repeat(*count, *lazy, body),
            _ if !self.backtracks && needs_backtracking(node) => self.widened(node),
            Node::Anchor(anchor) => self.text += &assertion(*anchor),
            Node::Atomic(body) => self.group("(?>", body),
            Node::Look { behind, negated, body } => {
                let direction = if *behind { "<" } else { "" };
                self.group(&format!("(?{direction}{}", if *negated { '!' } else { '=' }), body);
            }
            Node::BackReference { group, case, .. } => {
                let flag = if *case == Case::Exact { "" } else { "i" };
                self.text += &format!(r"(?{flag}:\k<{group}>)");
            }
        }
    }

    fn widened(&mut self, node: &Node) {
        match node {
            Node::Atomic(body) => self.node(body),
            Node::BackReference { .. } => self.node(&Node::any_run_of(set::everything())),
            _ => self.empty_captures(node),
        }
    }

    /// Keeps the numbers and names of the groups in a node that is left out.
    fn empty_captures(&mut self, node: &Node) {
        if let Node::Capture { name, .. } = node {
            self.group(&capture_opener(name.as_deref()), &Node::EMPTY);
        }
        node.children().iter().for_each(|child| self.empty_captures(child));
    }

    fn group(&mut self, opener: &str, body: &Node) {
        self.enclose(opener, |writer| writer.branches(body));
    }

    fn enclose(&mut self, opener: &str, write_inside: impl FnOnce(&mut Self)) {
        self.text += opener;
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        write_inside(self);
        self.depth -= 1;
        self.text.push(')');
    }

    fn repeat(&mut self, count: Count, lazy: bool, body: &Node) {
        let takes_text = |node: &Node| {
            matches!(node, Node::Set(_) | Node::LineBreak | Node::BackReference { .. })
        };
        if count.max == Some(0) {
            // `regex` would forget the groups in `x{0}`.
            self.enclose("(?:|", |writer| {
                writer.text += NO_CHARACTER;
                writer.empty_captures(body);
            });
        } else if body.has_in_line(&takes_text) {
            self.operand(body);
            self.text += &quantifier(count);
            self.text.extend(lazy.then_some('?'));
        } else if count.min > 0 {
            // `fancy-regex` will not repeat an assertion, and once is as good as many times.
            self.node(body);
        } else {
            self.enclose(if lazy { "(?:|" } else { "(?:" }, |writer| {
                writer.branches(body);
                writer.text.extend((!lazy).then_some('|'));
            });
        }
    }

    /// Writes `node` so that a quantifier applies to all of it.
    fn operand(&mut self, node: &Node) {
        match node {
            Node::Sequence(nodes) if nodes.len() == 1 => self.operand(&nodes[0]),
            Node::Set(_) | Node::Capture { .. } => self.node(node),
            _ => self.group("(?:", node),
        }
    }
}

fn capture_opener(name: Option<&str>) -> String {
    name.map_or_else(|| "(".into(), |name| format!("(?<{name}>"))
}

fn quantifier(count: Count) -> String {
    match count {
        Count::OPTIONAL => "?".into(),
        Count::ANY => "*".into(),
        Count::SOME => "+".into(),
        Count { min, max: None } => format!("{{{min},}}"),
        Count { min, .. } if count.is_fixed() => format!("{{{min}}}"),
        Count { min, max: Some(max) } => format!("{{{min},{max}}}"),
    }
}

fn assertion(anchor: Anchor) -> String {
    // Where CR ends a line, CR LF is a single line end, with no place inside it.
    let with_ends = |ends: &str, template: &str| {
        let (pair, guard) =
            if ends.contains('\r') { (r"\r\n|", r"(?!(?<=\r)\n)") } else { ("", "") };
        let line_end = class(&set::of(ends.chars()));
        template.replace("END", &line_end).replace("PAIR", pair) + guard
    };
    match anchor {
        Anchor::Start => r"\A".into(),
        Anchor::End => r"\z".into(),
        Anchor::WordEdge => r"\b".into(),
        Anchor::NoWordEdge => r"\B".into(),
        Anchor::LineStart { ends } => with_ends(ends, r"(?:\A|(?<=END))(?!\z)"),
        Anchor::LineEnd { ends } => with_ends(ends, r"(?=END|\z)"),
        Anchor::LastLineEnd { ends } => with_ends(ends, r"(?=(?:PAIREND)?\z)"),
    }
}

fn class(set: &Set) -> String {
    let members = |set: &Set| -> String {
        let member = |(first, last)| match first == last {
            true => literal(first),
            false => format!("{}-{}", literal(first), literal(last)),
        };
        set.iter().map(|range| member((range.start(), range.end()))).collect()
    };
    match set.ranges() {
        [] => NO_CHARACTER.into(),
        [only] if only.start() == only.end() => literal(only.start()),
        [.., last] if last.end() == char::MAX => match members(&set::complement(set)).as_str() {
            "" => "(?s:.)".into(),
            excluded => format!("[^{excluded}]"),
        },
        _ => format!("[{}]", members(set)),
    }
}

fn literal(c: char) -> String {
    if regex_syntax::is_meta_character(c) {
        format!(r"\{c}")
    } else if c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric() {
        c.into()
    } else {
        format!(r"\x{{{:X}}}", u32::from(c))
    }
}
