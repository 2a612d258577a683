//! Data flows one way: no files import each other in a circle, and each layer keeps to what it may know.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

use crate::support::project;

/// A path from the crate's root, such as `["render", "plan"]`.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// By the name that each `use` brings in.
    aliases: BTreeMap<String, Name>,
    /// Every path that its code names. A re-export only passes a name on, and is not among them.
    mentions: Vec<Name>,
}

impl Module {
    fn import(&mut self, tree: &syn::UseTree, mut path: Name, is_re_export: bool) {
        let (last, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_re_export);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.import(item, path.clone(), is_re_export));
            }
            syn::UseTree::Glob(_) => return self.mentions.push(path),
            syn::UseTree::Name(name) => (name.ident.to_string(), None),
            syn::UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
        };
        path.extend((last != "self").then_some(last));
        self.aliases.insert(alias.unwrap_or(path[path.len() - 1].clone()), path.clone());
        self.mentions.extend((!is_re_export).then_some(path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Name::new(), !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's arguments are not parsed for us. Most are expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments =
            call.parse_body_with(syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }

    /// Inline modules hold unit tests, which may use anything.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(&mut self, folder: &Path, name: &Name) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let own = [&name[..], &[stem.to_owned()]].concat();
            if path.is_dir() {
                self.read(&path, &own);
            } else if path.extension().is_some_and(|extension| extension == "rs") && !stem.ends_with("tests") {
                let mut module = Module::default();
                module.visit_file(&syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap());
                self.0.insert(if ["mod", "lib"].contains(&stem) { name.clone() } else { own }, module);
            }
        }
    }

    /// The module that defines what `path` names when `from` writes it. `None` is another crate.
    fn definer(&self, from: &Name, path: &[String]) -> Option<Name> {
        let Some((step, rest)) = path.split_first() else { return Some(from.clone()) };
        let child = [&from[..], std::slice::from_ref(step)].concat();
        let alias = self.0.get(from)?.aliases.get(step).filter(|alias| alias[0] != *step);
        match (step.as_str(), alias) {
            ("crate", _) => self.definer(&Name::new(), rest),
            ("self", _) => self.definer(from, rest),
            ("super", _) => self.definer(&from[..from.len() - 1].to_vec(), rest),
            (_, Some(alias)) if rest.is_empty() || !self.0.contains_key(&child) => {
                self.definer(from, &[alias, rest].concat())
            }
            _ if self.0.contains_key(&child) => self.definer(&child, rest),
            _ => Some(from.clone()),
        }
    }
}

/// For each module, the others that it imports.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut all = Crate(BTreeMap::new());
    all.read(&project("src"), &Name::new());
    let imports = |(name, module): (&Name, &Module)| {
        let others = module.mentions.iter().filter_map(|path| all.definer(name, path)).filter(|other| other != name);
        (name.join("/"), others.map(|other| other.join("/")).collect())
    };
    all.0.iter().map(imports).collect()
}

/// The modules that lie on a circle, or on a way from one circle to another.
fn circles(mut imports: BTreeMap<String, BTreeSet<String>>) -> BTreeMap<String, BTreeSet<String>> {
    loop {
        let before = imports.clone();
        imports.retain(|name, others| !others.is_empty() && before.values().any(|others| others.contains(name)));
        let left: BTreeSet<_> = imports.keys().cloned().collect();
        imports.values_mut().for_each(|others| others.retain(|other| left.contains(other)));
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports = imports();
    assert_eq!(circles(imports.clone()), BTreeMap::new());

    // The check sees through re-exports, and would see a circle.
    assert!(imports["prepare/scene"].contains("render/renderer"));
    imports.get_mut("render/renderer").unwrap().insert("prepare/scene".into());
    assert!(circles(imports).contains_key("render/renderer"));
}

#[test]
fn each_layer_keeps_to_what_it_may_know() {
    let barred: [(&str, &[&str]); 6] = [
        ("scene", &["gl", "store", "resolve", "render"]),
        ("mesh", &["gl", "store", "resolve", "render"]),
        ("shader", &["gl", "store", "resolve", "render", "files/read", "files/write"]),
        ("store", &["gl", "resolve", "render"]),
        ("resolve", &["gl", "render"]),
        ("render", &["store", "prepare", "scene/keys", "scene/settings"]),
    ];
    let is_in = |name: &str, layer: &str| Path::new(name).starts_with(layer);
    for (name, others) in imports() {
        let barred = barred.iter().filter(|(layer, _)| is_in(&name, layer)).flat_map(|(_, barred)| *barred);
        for layer in barred {
            assert_eq!(others.iter().find(|other| is_in(other, layer)), None, "imported by {name}");
        }
    }
}
