//! Markdown and messages as elements. Whatever they hold, it stays text.

use pulldown_cmark::{Event, Parser, Tag};
use yew::prelude::*;
use yew::virtual_dom::VTag;

pub fn markdown(text: &str) -> Html {
    elements(&mut Parser::new(text))
}

/// Up to the end of the enclosing element.
fn elements(events: &mut Parser) -> Html {
    let mut nodes = Vec::new();
    while let Some(event) = events.next() {
        nodes.push(match event {
            Event::Start(tag) => {
                let mut element = element(&tag);
                element.add_child(elements(events));
                element.into()
            }
            Event::End(_) => break,
            Event::Code(code) => html! { <code>{ code.into_string() }</code> },
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => text.into_string().into(),
            Event::HardBreak => html! { <br /> },
            _ => " ".into(),
        });
    }
    nodes.into_iter().collect()
}

fn element(tag: &Tag) -> VTag {
    let mut element = VTag::new(match tag {
        Tag::Heading { level, .. } if *level as u8 == 1 => "h2",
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
    });
    if let Tag::Link { dest_url, .. } = tag
        && dest_url.starts_with("https://")
    {
        element.add_attribute("href", dest_url.to_string());
        element.add_attribute("target", "_blank");
    }
    element
}

/// A message, with what stands between backticks as code.
pub fn message(text: &str) -> Html {
    let pieces = text.split('`').count();
    let piece = |(nth, piece): (usize, &str)| match nth % 2 {
        1 if nth + 1 < pieces => html! { <code>{ piece }</code> },
        1 => format!("`{piece}").into(),
        _ => piece.into(),
    };
    text.split('`').enumerate().map(piece).collect()
}
