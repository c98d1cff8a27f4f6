//! A picture's shapes and explanation as elements.

use super::prose;
use crate::picture::{Explanation, Picture, Shape, Token, colour};
use yew::prelude::*;
use yew::virtual_dom::{VList, VTag};

/// A new `take` makes a new element, whose animations start afresh.
pub fn svg(picture: &Picture, scale: f64, take: u32) -> Html {
    let (width, height) = (picture.width.ceil(), picture.height.ceil() + 2.0);
    let label =
        picture.description.first().map_or(picture.title.clone(), |first| format!("{}. {first}", picture.title));
    html! {
        <svg key={take} class="picture" role="img" aria-label={label} viewBox={format!("0 0 {width} {height}")}
            width={(width * scale).floor().to_string()} height={(height * scale).ceil().to_string()}>
            { shapes(&picture.shapes) }
        </svg>
    }
}

fn shapes(shapes: &[Shape]) -> Html {
    VList::with_children(shapes.iter().map(shape).collect(), None).into()
}

fn shape(shape: &Shape) -> Html {
    let mut element = VTag::new(shape.tag);
    for (name, value) in &shape.attributes {
        element.add_attribute(name, value.clone());
    }
    if !shape.text.is_empty() {
        element.add_child(shape.text.as_str().into());
    } else if !shape.children.is_empty() {
        element.add_child(shapes(&shape.children));
    }
    element.into()
}

pub fn explanation(explanation: &Explanation) -> Html {
    let token = |token: &Token| {
        html! {
            <span class={classes!(token.rank.map(colour), token.strong.then_some("strong"))}>{ &token.text }</span>
        }
    };
    let formula = |tokens: &Vec<Token>| html! { <p class="formula">{ for tokens.iter().map(token) }</p> };
    let texts = explanation.formulas.iter().flatten().map(|token| &token.text).chain(&explanation.sentences);
    let is_short = texts.map(|text| text.chars().count()).sum::<usize>() <= 200 && explanation.formulas.len() <= 3;
    html! {
        <div class={classes!("explanation", is_short.then_some("short"))} aria-live="polite" hidden={*explanation == Explanation::default()}>
            { for explanation.formulas.iter().map(formula) }
            <p>{ prose::message(&explanation.sentences.join(" ")) }</p>
        </div>
    }
}
