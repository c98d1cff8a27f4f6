//! Reads from the source what a call or a checked access is about.

use super::expression::{buffer_name, postfix_end, postfix_start, short_spelling};
use super::typer::Typer;
use super::types::{Shape, Type};
use crate::program::{Site, Variable};
use crate::toolchain::c::tokens::{Token, partner, split_list};

pub struct Callee<'a> {
    pub name: &'a str,
    pub parameters: usize,
}

pub struct SiteReader<'a> {
    pub typer: Typer<'a>,
    pub tokens: &'a [Token<'a>],
    /// The token that the line table points at.
    pub at: usize,
}

const ALLOCATORS: [&str; 6] = ["malloc", "calloc", "realloc", "aligned_alloc", "memalign", "valloc"];
/// How far back a statement may start.
const LONGEST_STATEMENT: usize = 60;

impl SiteReader<'_> {
    /// Adds to `site` whatever the source shows.
    pub fn describe(&mut self, callee: &Callee, site: &mut Site) {
        let name = callee.name.strip_prefix('P').filter(|name| name.starts_with("MPI_")).unwrap_or(callee.name);
        if name.starts_with("MPI_") {
            self.mpi_call(name, callee.parameters, site);
        } else if name.starts_with("__asan_store") || name.starts_with("__asan_load") {
            site.argument_names.extend(self.accessed());
        } else if ALLOCATORS.contains(&name) || name.starts_with("operator new") {
            site.holder = self.assigned();
        } else if name.contains("::vector<") {
            site.holder = self.vector();
        }
    }

    fn mpi_call(&mut self, name: &str, parameters: usize, site: &mut Site) -> Option<()> {
        let close = partner(self.tokens, self.at + 1).filter(|&close| close > self.at)?;
        site.last_line = self.tokens[close].line;
        // A call in the arguments of a macro has the position of that macro.
        let mut names = (self.at..close).filter(|&at| self.tokens[at].text.trim_start_matches('P') == name);
        let open = names.next().filter(|&first| first == self.at || names.next().is_none())? + 1;
        let arguments = split_list(self.tokens.get(open + 1..partner(self.tokens, open)?)?);
        // A macro may stand for several arguments.
        if arguments.len() == parameters {
            site.argument_names = arguments.iter().map(|argument| buffer_name(argument)).collect();
            for argument in arguments {
                site.pointees.push(self.typer.pointee(argument).map(|it| self.typer.types.export(it)));
            }
        }
        Some(())
    }

    /// A load has the position of its name or `*`, and a store that of its operator.
    fn accessed(&self) -> Option<String> {
        let Self { tokens, at, .. } = *self;
        let is_followed_by_name = tokens.get(at + 1).is_some_and(Token::is_name);
        let (start, end) = match tokens[at].text {
            "*" if is_followed_by_name => (at, postfix_end(tokens, at + 1)),
            "++" | "--" if is_followed_by_name => (at + 1, postfix_end(tokens, at + 1)),
            _ if tokens[at].is_name() => (postfix_start(&tokens[..=at])?, postfix_end(tokens, at)),
            operator if operator.ends_with('=') || matches!(operator, "++" | "--") => (self.target_start(at)?, at),
            _ => return None,
        };
        // A macro's name or a call says nothing about the access.
        tokens.get(end).is_none_or(|next| next.text != "(").then(|| short_spelling(&tokens[start..end]))
    }

    /// Where the target of the assignment operator at `operator` starts.
    fn target_start(&self, operator: usize) -> Option<usize> {
        let start = postfix_start(&self.tokens[..operator])?;
        let stars = self.tokens[..start].iter().rev().take_while(|token| token.text == "*").count();
        // After a type or a comma, stars belong to a declaration.
        let before = self.tokens[..start - stars].last();
        let is_declared = before.is_some_and(|it| (it.is_name() && it.text != "else") || matches!(it.text, "," | ">"));
        Some(if is_declared { start } else { start - stars })
    }

    /// The `a` of `a = (double *) malloc(n)`.
    fn assigned(&mut self) -> Option<Variable> {
        let before = &self.tokens[..self.at];
        let is_in_cast = |token: &&Token| !matches!(token.text, "=" | ";" | "," | "{" | "}" | "+" | "?" | ":");
        let cast = before.iter().rev().take(LONGEST_STATEMENT).take_while(is_in_cast).count();
        let operator = (self.at - cast).checked_sub(1).filter(|&at| before[at].text == "=")?;
        // In `a = f(malloc(n))` the block is not what `a` gets.
        if before[operator + 1..].iter().enumerate().any(|(at, token)| {
            let next = |step: usize| self.tokens.get(operator + 1 + at + step).map(|it| it.text);
            token.is_name() && next(1) == Some("(") && next(2) != Some("*")
        }) {
            return None;
        }
        let mut target = &before[self.target_start(operator)?..operator];
        // As in `double (*rows)[n] = malloc(size)`.
        if let [.., Token { text: "(", .. }, Token { text: "*", .. }, name, Token { text: ")", .. }] =
            target.split(|token| token.text == "[").next()?
            && target[0].is_name()
        {
            target = std::slice::from_ref(name);
        }
        let element = self.typer.pointee(target)?;
        Some(self.holder(target, element))
    }

    /// The `v` of `std::vector<int> v(n)` and of `v.resize(n)`.
    fn vector(&mut self) -> Option<Variable> {
        let is_method = self.at.checked_sub(1).is_some_and(|before| self.tokens[before].text == ".");
        let end = if is_method { self.at - 1 } else { self.at + 1 };
        let vector = &self.tokens[postfix_start(&self.tokens[..end])?..end];
        let is_allocating =
            !is_method || matches!(self.tokens[self.at].text, "resize" | "reserve" | "assign" | "push_back");
        let element = self.typer.pointee(vector).filter(|_| is_allocating)?;
        // Other elements may allocate blocks of their own, which get the same site.
        let is_plain = matches!(self.typer.types.shape(element), Shape::Scalar(_) | Shape::Pointer(_));
        Some(self.holder(vector, if is_plain { element } else { Type::VOID }))
    }

    fn holder(&mut self, target: &[Token], element: Type) -> Variable {
        let c_type = (element != Type::VOID).then(|| self.typer.types.export(element));
        Variable { name: short_spelling(target), c_type, line: self.typer.line }
    }
}
