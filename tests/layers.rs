//! Imports point one way: down the layers of `docs/architecture.md`, and round no circle inside a module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};

/// From the top. A module imports only from the rows below its own.
const LAYERS: &[&[&str]] = &[
    &["ui"],
    &["course"],
    &["picture"],
    &["job"],
    &["toolchain", "guest"],
    &["check", "wording"],
    &["trace"],
    &["mpi"],
    &["transport", "assets"],
    &["cluster", "environment", "finding", "language", "limits", "program", "progress", "rank", "request"],
];

/// Parts of a module that refer to each other because they are one idea: the module, its parts, and the idea.
const ONE_IDEA: &[(&str, &str, &str)] = &[
    (
        "guest",
        "catalogue files numbers openmp png python races runtime sanitizer system threads",
        "the runtime finds functions in a table, and they work on it",
    ),
    (
        "mpi",
        "abi attribute call callback collective communicator datatype environment error_handler group info io memory \
         messages observer one_sided op operation point_to_point process request thread_level topology",
        "a process owns the objects of every chapter, and each chapter's functions work on the process",
    ),
    ("mpi/datatype", "predefined signature", "a signature lists basic types, and each basic type has one"),
    ("toolchain/c/lower", "atomics emit function", "the parts of rewriting a function"),
];

type Name = Vec<String>;
type Graph = BTreeMap<String, BTreeSet<String>>;

/// What one file names, outside its tests.
#[derive(Default)]
struct Source {
    module: Name,
    mentions: Vec<Name>,
    /// What each `use` brings in, by the name that it gets here.
    imports: BTreeMap<String, Name>,
    /// The modules of which it imports everything.
    globs: Vec<Name>,
    defines: BTreeSet<String>,
}

fn is_test(attributes: &[syn::Attribute]) -> bool {
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    cfgs.filter_map(|cfg| cfg.parse_args::<syn::Ident>().ok()).any(|condition| condition == "test")
}

impl Source {
    fn absolute(&self, path: &[String]) -> Name {
        let ups = path.iter().take_while(|part| *part == "super").count();
        match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            "self" => [&self.module[..], &path[1..]].concat(),
            _ => [&self.module[..self.module.len() - ups], &path[ups..]].concat(),
        }
    }

    fn import(&mut self, prefix: Name, tree: &syn::UseTree) {
        let longer = |part: &syn::Ident| [&prefix[..], &[part.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.import(longer(&path.ident), &path.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.import(prefix.clone(), tree)),
            syn::UseTree::Glob(_) => self.globs.push(self.absolute(&prefix)),
            syn::UseTree::Name(syn::UseName { ident: name @ ident })
            | syn::UseTree::Rename(syn::UseRename { ident, rename: name, .. }) => {
                self.imports.insert(name.to_string(), self.absolute(&longer(ident)));
                self.mentions.push(self.absolute(&longer(ident)));
            }
        }
    }

    /// Paths in the arguments of a macro.
    fn scan(&mut self, tokens: syn::buffer::Cursor) {
        let (mut rest, mut path) = (tokens, Name::new());
        while let Some((_, next)) = rest.token_tree() {
            match rest.ident() {
                Some((word, _)) if !path.is_empty() || word == "crate" || word == "super" => {
                    path.push(word.to_string())
                }
                _ if rest.punct().is_some_and(|(mark, _)| mark.as_char() == ':') => {}
                _ if !path.is_empty() => self.mentions.push(self.absolute(&std::mem::take(&mut path))),
                _ => {}
            }
            if let Some((inside, ..)) = rest.any_group() {
                self.scan(inside);
            }
            rest = next;
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &syn::Item) {
        use syn::Item::*;
        match item {
            Mod(module) if is_test(&module.attrs) => return,
            Use(import) if !is_test(&import.attrs) => self.import(Name::new(), &import.tree),
            Const(syn::ItemConst { ident, .. })
            | Enum(syn::ItemEnum { ident, .. })
            | Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Struct(syn::ItemStruct { ident, .. })
            | Trait(syn::ItemTrait { ident, .. })
            | Type(syn::ItemType { ident, .. }) => _ = self.defines.insert(ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let parts: Name = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.mentions.push(self.absolute(&parts));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan(syn::buffer::TokenBuffer::new2(call.tokens.clone()).begin());
    }
}

struct Library(BTreeMap<Name, Source>);

impl Library {
    fn read() -> Library {
        let mut library = Library(BTreeMap::new());
        library.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Name::new());
        library
    }

    fn add(&mut self, path: &Path, module: Name) {
        let files = [path.with_extension("rs"), path.join("mod.rs"), path.join("lib.rs")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).expect("a module has a file");
        let file = syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for item in &file.items {
            if let syn::Item::Mod(child @ syn::ItemMod { content: None, .. }) = item
                && !is_test(&child.attrs)
            {
                let name = child.ident.to_string();
                self.add(&path.join(&name), [&module[..], &[name]].concat());
            }
        }
        let mut source = Source { module: module.clone(), ..Source::default() };
        source.visit_file(&file);
        self.0.insert(module, source);
    }

    /// The module that defines what a path names, through any re-exports.
    fn home(&self, path: &[String]) -> Name {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap();
        let source = &self.0[&path[..length]];
        let Some(name) = path.get(length) else { return source.module.clone() };
        let globbed = source.globs.iter().filter_map(|glob| self.0.get(glob)).find(|from| from.defines.contains(name));
        match source.imports.get(name) {
            Some(imported) if !imported.starts_with(&path[..=length]) => self.home(imported),
            _ => globbed.unwrap_or(source).module.clone(),
        }
    }

    /// Which part of `module` uses which. Its own file, which joins the parts, is none of them.
    fn uses_within(&self, module: &[String]) -> Graph {
        let part = |name: &Name| name.strip_prefix(module)?.first().cloned();
        let mut graph = Graph::new();
        for source in self.0.values() {
            let Some(user) = part(&source.module) else { continue };
            let used = source.mentions.iter().chain(&source.globs).filter_map(|path| part(&self.home(path)));
            let used: Vec<_> = used.filter(|used| *used != user).collect();
            graph.entry(user).or_default().extend(used);
        }
        graph
    }
}

/// The largest sets of parts that all lead to each other.
fn circles(graph: &Graph) -> BTreeSet<String> {
    let mut reach = graph.clone();
    for through in graph.keys() {
        let onward = reach[through].clone();
        reach
            .values_mut()
            .filter(|reached| reached.contains(through))
            .for_each(|reached| reached.extend(onward.clone()));
    }
    let circle =
        |part: &String| Vec::from_iter(reach[part].iter().filter(|&other| reach[other].contains(part)).cloned());
    graph.keys().map(circle).filter(|circle| !circle.is_empty()).map(|circle| circle.join(" ")).collect()
}

#[test]
fn a_module_imports_only_from_the_layers_below() {
    let row = |module: &str| {
        LAYERS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("{module} has no layer"))
    };
    let graph = Library::read().uses_within(&[]);
    assert!(graph["ui"].contains("job") && graph["mpi"].contains("transport"), "imports were not found");
    let imports = graph.iter().flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
    // The plain types of the last row may build on each other, but in no circle.
    let wrong: Vec<_> = imports.filter(|(user, used)| row(used) <= row(user) && row(used) < LAYERS.len() - 1).collect();
    assert_eq!(wrong, []);
}

#[test]
fn only_parts_that_are_one_idea_lie_on_a_circle() {
    let library = Library::read();
    let within = |module: &Name| {
        circles(&library.uses_within(module)).into_iter().map({
            let module = module.join("/");
            move |parts| (module.clone(), parts)
        })
    };
    let found: BTreeSet<_> = library.0.keys().flat_map(within).collect();
    let allowed = ONE_IDEA.iter().map(|&(module, parts, _)| (module.to_owned(), parts.to_owned())).collect();
    assert_eq!(found, allowed);
}
