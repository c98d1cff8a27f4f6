//! Markdown as a tree of harmless elements. Whatever it holds, HTML stays text.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use serde::{Deserialize, Serialize};

/// The tree is built, copied and drawn by recursion.
pub const DEEPEST_NESTING: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Node {
    Text(String),
    Element { tag: String, link: Option<String>, children: Vec<Node> },
}

/// The error is the offset of an element that lies too deep.
pub fn parse(markdown: &str) -> Result<Vec<Node>, usize> {
    nodes(&mut Parser::new(markdown).into_offset_iter(), 0)
}

/// Up to the end of the enclosing element.
fn nodes(events: &mut pulldown_cmark::OffsetIter, depth: usize) -> Result<Vec<Node>, usize> {
    let element = |tag: &str, link, children| Node::Element { tag: tag.into(), link, children };
    let mut found = Vec::new();
    while let Some((event, range)) = events.next() {
        found.push(match event {
            Event::Start(_) if depth == DEEPEST_NESTING => return Err(range.start),
            Event::Start(tag) => element(name(&tag), link(&tag), nodes(events, depth + 1)?),
            Event::End(_) => break,
            Event::Code(code) => element("code", None, vec![Node::Text(code.into_string())]),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Node::Text(text.into_string()),
            Event::HardBreak => element("br", None, Vec::new()),
            _ => Node::Text(" ".into()),
        });
    }
    Ok(found)
}

fn name(tag: &Tag) -> &'static str {
    match tag {
        Tag::Heading { level: HeadingLevel::H1, .. } => "h2",
        Tag::Heading { .. } => "h3",
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(None) => "ul",
        Tag::List(Some(_)) => "ol",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Link { .. } => "a",
        _ => "span",
    }
}

fn link(tag: &Tag) -> Option<String> {
    let Tag::Link { dest_url, .. } = tag else { return None };
    dest_url.starts_with("https://").then(|| dest_url.to_string())
}
