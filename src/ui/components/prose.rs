//! A lesson's text, and messages, as elements.

use crate::course::lesson::Node;
use yew::prelude::*;
use yew::virtual_dom::VTag;

pub fn markdown(nodes: &[Node]) -> Html {
    nodes.iter().map(node).collect()
}

fn node(node: &Node) -> Html {
    match node {
        Node::Text(text) => text.as_str().into(),
        Node::Element { tag, link, children } => {
            let mut element = VTag::new(tag.clone());
            if let Some(link) = link {
                element.add_attribute("href", link.clone());
                element.add_attribute("target", "_blank");
            }
            element.add_child(markdown(children));
            element.into()
        }
    }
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
