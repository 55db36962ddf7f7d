//! What a filter means, with flags and case already applied.

use std::ops::Range;

use super::case::Case;
use super::set::Set;

#[derive(Clone, Debug)]
pub(super) enum Node {
    /// One character.
    Set(Set),
    /// `\R`
    LineBreak,
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Capture {
        name: Option<String>,
        body: Box<Node>,
    },
    Atomic(Box<Node>),
    Look {
        behind: bool,
        negated: bool,
        body: Box<Node>,
    },
    Repeat {
        count: Count,
        lazy: bool,
        body: Box<Node>,
    },
    BackReference {
        group: usize,
        case: Case,
        span: Range<usize>,
    },
}

/// The fields called `ends` hold the characters that end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    End,
    LineStart {
        ends: &'static str,
    },
    LineEnd {
        ends: &'static str,
    },
    /// The end of the name, or the place before a line end that finishes it.
    LastLineEnd {
        ends: &'static str,
    },
    WordEdge,
    NoWordEdge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub min: u32,
    pub max: Option<u32>,
}

impl Count {
    pub const OPTIONAL: Count = Count { min: 0, max: Some(1) };
    pub const ANY: Count = Count { min: 0, max: None };
    pub const SOME: Count = Count { min: 1, max: None };

    pub fn is_fixed(self) -> bool {
        self.max == Some(self.min)
    }

    pub fn loops(self) -> bool {
        self.max.is_none_or(|max| max > 1)
    }
}

impl Node {
    pub const EMPTY: Node = Node::Sequence(Vec::new());

    pub fn any_run_of(set: Set) -> Node {
        Node::Repeat { count: Count::ANY, lazy: false, body: Box::new(Node::Set(set)) }
    }

    pub fn children(&self) -> &[Node] {
        match self {
            Node::Sequence(nodes) | Node::Choice(nodes) => nodes,
            Node::Capture { body, .. }
            | Node::Atomic(body)
            | Node::Look { body, .. }
            | Node::Repeat { body, .. } => std::slice::from_ref(body),
            _ => &[],
        }
    }

    /// Whether `test` holds for this node or one below it.
    pub fn has(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.has(test))
    }

    /// The same as [`Node::has`], but blind to the insides of look-arounds.
    pub fn has_in_line(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(self)
            || !matches!(self, Node::Look { .. })
                && self.children().iter().any(|child| child.has_in_line(test))
    }

    /// The fewest characters this can match.
    pub fn min_length(&self) -> u32 {
        let lengths = self.children().iter().map(Node::min_length);
        match self {
            Node::Set(_) | Node::LineBreak => 1,
            Node::Look { .. } => 0,
            Node::Repeat { count, body, .. } => body.min_length().saturating_mul(count.min),
            Node::Choice(_) => lengths.min().unwrap_or(0),
            _ => lengths.fold(0, u32::saturating_add),
        }
    }

    pub fn can_be_empty(&self) -> bool {
        self.min_length() == 0
    }

    /// Whether there is more than one way to match. Java repeats the two kinds differently.
    pub fn has_choices(&self) -> bool {
        self.has_in_line(&|node| match node {
            Node::Repeat { count, .. } => !count.is_fixed(),
            _ => matches!(node, Node::Choice(_)),
        })
    }
}
