//! What an HTML page holds, as far as it bears on an index.

use html5gum::{DefaultEmitter, StartTag, State, Token, Tokenizer};

#[derive(Default)]
pub(super) struct Page {
    pub base: Option<Vec<u8>>,
    pub links: Vec<Link>,
    /// The texts of `<title>` and `<h1>`.
    pub headings: Vec<Vec<u8>>,
    pub asks_for_password: bool,
    pub has_next_page: bool,
    pub opens_html: bool,
    pub closes_html: bool,
}

pub(super) struct Link {
    pub target: Vec<u8>,
    pub label: Vec<u8>,
}

/// The elements whose text is being collected.
#[derive(Default)]
struct Inside {
    link: bool,
    heading: bool,
}

impl Page {
    pub fn parse(html: &[u8]) -> Self {
        let mut emitter = DefaultEmitter::default();
        // So that the content of `<script>` and its like is text.
        emitter.naively_switch_states(true);
        let (mut page, mut inside) = (Page::default(), Inside::default());
        let mut tokens = Tokenizer::new_with_emitter(html, emitter);
        while let Some(Ok(token)) = tokens.next() {
            match token {
                // No script is run, so what the page offers in its place counts.
                Token::StartTag(tag) if tag.name[..] == *b"noscript" => {
                    tokens.set_state(State::Data)
                }
                Token::StartTag(tag) => page.open(&tag, &mut inside),
                Token::EndTag(tag) => match &tag.name[..] {
                    b"a" => inside.link = false,
                    b"title" | b"h1" => inside.heading = false,
                    b"html" => page.closes_html = true,
                    _ => {}
                },
                Token::String(text) => {
                    let label = page.links.last_mut().filter(|_| inside.link);
                    let heading = page.headings.last_mut().filter(|_| inside.heading);
                    for collected in label.map(|link| &mut link.label).into_iter().chain(heading) {
                        collected.extend_from_slice(&text);
                    }
                }
                _ => {}
            }
        }
        page
    }

    fn open(&mut self, tag: &StartTag<()>, inside: &mut Inside) {
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| &value[..]);
        let has_word = |name, word: &str| {
            let mut words = attribute(name).unwrap_or_default().split(u8::is_ascii_whitespace);
            words.any(|each| each.eq_ignore_ascii_case(word.as_bytes()))
        };
        self.has_next_page |= has_word("rel", "next");
        match &tag.name[..] {
            b"a" => {
                let target = attribute("href").map(<[u8]>::to_vec);
                inside.link = target.is_some();
                self.links.extend(target.map(|target| Link { target, label: Vec::new() }));
            }
            b"title" | b"h1" => {
                inside.heading = true;
                self.headings.push(Vec::new());
            }
            b"base" if self.base.is_none() => self.base = attribute("href").map(<[u8]>::to_vec),
            b"input" => self.asks_for_password |= has_word("type", "password"),
            b"html" => self.opens_html = true,
            _ => {}
        }
    }
}
