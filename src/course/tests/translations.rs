use super::{built_in, course, names_in};
use crate::wording::Wording;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// The variables of each message and of each `message.attribute`.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn messages(sources: impl IntoIterator<Item = (String, String)>) -> Messages {
    let mut messages = Messages::new();
    for (name, source) in sources {
        let resource = fluent_syntax::parser::parse(source.as_str()).unwrap_or_else(|(_, errors)| {
            panic!(
                "{name}:{}: {}",
                source.as_bytes()[..errors[0].pos.start].split(|&byte| byte == b'\n').count(),
                errors[0]
            )
        });
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let attributes =
                message.attributes.iter().map(|attribute| (format!(".{}", attribute.id.name), &attribute.value));
            for (suffix, pattern) in message.value.iter().map(|value| (String::new(), value)).chain(attributes) {
                let id = format!("{}{suffix}", message.id.name);
                assert!(messages.insert(id.clone(), in_pattern(pattern)).is_none(), "{name} defines {id} again");
            }
        }
    }
    messages
}

fn in_pattern(pattern: &Pattern<&str>) -> BTreeSet<String> {
    let of = |element: &PatternElement<&str>| match element {
        PatternElement::Placeable { expression } => in_expression(expression),
        PatternElement::TextElement { .. } => BTreeSet::new(),
    };
    pattern.elements.iter().flat_map(of).collect()
}

/// A variable that only chooses a plural form does not count, since languages differ in needing one.
fn in_expression(expression: &Expression<&str>) -> BTreeSet<String> {
    match expression {
        Expression::Inline(inline) => in_inline(inline),
        Expression::Select { selector, variants } => {
            let is_plural = |key: String| {
                ["zero", "one", "two", "few", "many", "other"].iter().any(|form| key.contains(&format!("\"{form}\"")))
            };
            let keys = || variants.iter().map(|variant| format!("{:?}", variant.key));
            let chooses_meaning = keys().any(|key| key.starts_with("Identifier") && !is_plural(key));
            let inner = variants.iter().flat_map(|variant| in_pattern(&variant.value));
            inner.chain(in_inline(selector).into_iter().filter(|_| chooses_meaning)).collect()
        }
    }
}

fn in_inline(inline: &InlineExpression<&str>) -> BTreeSet<String> {
    match inline {
        InlineExpression::VariableReference { id } => [id.name.to_owned()].into(),
        InlineExpression::Placeable { expression } => in_expression(expression),
        InlineExpression::FunctionReference { arguments, .. } => {
            arguments.positional.iter().flat_map(in_inline).collect()
        }
        _ => BTreeSet::new(),
    }
}

fn differences(english: &Messages, translated: &Messages) -> Vec<String> {
    let difference = |id: &String| match (english.get(id), translated.get(id)) {
        (_, None) => Some(format!("{id} is missing")),
        (None, _) => Some(format!("{id} is not in English")),
        (Some(wanted), Some(found)) => {
            (wanted != found).then(|| format!("{id} has the variables {found:?}, not {wanted:?}"))
        }
    };
    english.keys().chain(translated.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(difference).collect()
}

fn messages_of(language: &str) -> Messages {
    let paths = names_in(&format!("assets/locales/{language}"))
        .into_iter()
        .map(|name| format!("assets/locales/{language}/{name}"));
    messages(paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())))
}

#[test]
fn every_language_has_every_message_attribute_variable_and_lesson() {
    let (english, mut gaps) = (messages_of("en"), Vec::new());
    for language in names_in("assets/locales").into_iter().filter(|language| language != "en") {
        gaps.extend(differences(&english, &messages_of(&language)).into_iter().map(|gap| format!("{language}: {gap}")));
        // Reading a lesson checks its translations' titles and hints.
        let name = format!("lesson.{language}.md");
        gaps.extend(
            course()
                .into_iter()
                .filter(|id| !built_in(id).files.contains_key(&name))
                .map(|id| format!("{id}/{name} is missing")),
        );
    }
    assert!(gaps.is_empty(), "{}", gaps.join("\n"));
}

#[test]
fn gaps_are_found_but_plural_forms_may_differ() {
    let parse = |source: &str| messages([(String::new(), source.into())]);
    let english = parse(
        "a = { $x }\n  .help = h\nb = b\nc = { $n ->\n [one] rank\n *[other] ranks\n}\nd = { $side ->\n [send] s\n *[other] r\n}\n",
    );
    let expected = [
        "a has the variables {\"y\"}, not {\"x\"}",
        "a.help is missing",
        "b is missing",
        "d has the variables {}, not {\"side\"}",
    ];
    assert_eq!(differences(&english, &parse("a = { $y }\nc = c\nd = d\n")), expected);
}

#[test]
fn every_message_that_the_classroom_names_exists() {
    let (wording, mut folders) = (
        Wording::english(),
        ["src/course", "src/ui/components/classroom", "src/ui/services", "src/ui/state/classroom"]
            .map(String::from)
            .to_vec(),
    );
    while let Some(folder) = folders.pop() {
        for path in names_in(&folder).into_iter().filter(|name| name != "tests").map(|name| format!("{folder}/{name}"))
        {
            let Ok(source) = fs::read_to_string(&path) else {
                folders.push(path);
                continue;
            };
            for opening in ["text!(\"", "say(\"", "wording, \"", "act(page, \""] {
                for id in source.split(opening).skip(1).filter_map(|rest| rest.split('"').next()) {
                    assert!(wording.has(id), "{path} names {id}");
                }
            }
        }
    }
}
