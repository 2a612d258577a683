//! Lifts a text's numbers into uniforms, so that texts which differ only in numbers become one program.

use ahash::AHashSet;

use crate::shader::source::lexer::{self, TokenKind};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Referent, Variable, VariableScope};
use crate::shader::syntax::tree::{DeclarationId, ExpressionId, ExpressionKind, Storage};
use crate::shader::syntax::types::BaseType;
use crate::shader::variant::Stage;

/// Further numbers stay as they are. Drivers count only those that a program reads against their own limit.
const MOST_NUMBERS: usize = 4096;

/// A larger constant is a table, which nobody tunes and which would use up the uniforms.
const LARGEST_CONSTANT: u64 = 64;

/// What has been taken out of a text.
#[derive(Clone, Debug, Default)]
pub struct LiftedNumbers {
    /// By the names of their uniforms.
    pub numbers: Vec<(String, f32)>,
    /// The initialisers of the text's own uniforms, by the names that the driver knows.
    pub defaults: Vec<(String, Vec<f64>)>,
    /// Whether a number may decide how long a loop runs.
    pub may_steer_loops: bool,
}

impl LiftedNumbers {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.defaults.is_empty()
    }
}

/// The expressions and declarations that must stay constant.
struct Constants {
    expressions: Vec<bool>,
    declarations: AHashSet<DeclarationId>,
}

pub fn lift(module: &Module, edits: &mut Edits, stage: Stage) -> LiftedNumbers {
    let (mut lifted, constants) = (LiftedNumbers::default(), Constants::of(module));
    for (tokens, value) in numbers(module, &constants, edits).into_iter().take(MOST_NUMBERS) {
        let name = format!("ndotl_number_{}_{}", stage as u8, lifted.numbers.len());
        edits.respell(tokens.start, &name);
        tokens.skip(1).for_each(|token| edits.respell(token, ""));
        lifted.numbers.push((name, value));
    }
    for variable in module.variables().filter(|own| !constants.declarations.contains(&own.declaration)) {
        let (declaration, declarator) = module.declaration(variable);
        let Some(value) = declarator.initializer.filter(|_| !edits.is_removed(variable.token)) else { continue };
        if let Some((default, ty)) = variable.default.zip(variable.ty.numeric()) {
            edits.remove(declarator.tokens.end..module.tree.expression(value).tokens().end);
            let name = edits.word(&module.stream, variable.name).to_owned();
            lifted.defaults.push((name, default[..ty.count()].to_vec()));
        }
        let qualifiers = declaration.qualifiers.tokens.clone();
        qualifiers.filter(|&token| module.stream.text(token) == "const").for_each(|token| edits.respell(token, ""));
    }
    lifted.may_steer_loops = has_open_loops(module);
    // `twin.glsl` says why.
    let powers =
        module.calls().filter(|&(name, referent, _)| referent == Referent::BuiltIn && module.text(name) == "pow");
    for (.., call) in powers.filter(|(.., call)| !constants.expressions[call.index()]) {
        let token = module.tree.expression(call).tokens().start;
        if !edits.is_removed(token) {
            edits.respell(token, "ndotl_pow");
        }
    }
    lifted
}

/// The tokens and the value of each number that is read as a float, with any minus sign and brackets.
fn numbers(module: &Module, constants: &Constants, edits: &Edits) -> Vec<(std::ops::Range<usize>, f32)> {
    let (tree, stream) = (&module.tree, &module.stream);
    let ids = || (0..tree.expressions.len()).map(ExpressionId::new);
    let is_float = |id| module.semantics.value(id).ty.numeric().is_some_and(|own| own.scalar == BaseType::Float);
    // `vec3(1, 0, 0)` and `2 * x` are tuned into `vec3(0.9, 0, 0)` and `2.5 * x`.
    let constructors = ids().filter(|&id| module.semantics.value(id).referent == Referent::Type && is_float(id));
    let converted = module.semantics.conversions.iter().filter(|(_, to)| to.scalar == BaseType::Float).map(|own| own.0);
    let become_floats: AHashSet<_> =
        constructors.flat_map(|id| module.arguments(id)).copied().chain(converted).collect();
    let defaults: AHashSet<_> = (module.uniforms().filter_map(|own| module.declaration(own).1.initializer))
        .flat_map(|root| tree.nodes(root))
        .collect();

    let mut numbers: Vec<(ExpressionId, f32)> = Vec::new();
    for id in ids().filter(|id| !constants.expressions[id.index()] && !defaults.contains(id)) {
        let token = tree.expression(id).start as usize;
        match (tree.expression(id).kind, numbers.last_mut()) {
            (ExpressionKind::Prefix(Symbol::MINUS, inner), Some(last)) if last.0 == inner => *last = (id, -last.1),
            (ExpressionKind::Group(inner), Some(last)) if last.0 == inner => last.0 = id,
            (ExpressionKind::Literal, _) if module.is_own(token) && !edits.is_removed(token) => {
                let (text, file) = (stream.text(token), &stream.files[usize::from(stream.tokens[token].file)]);
                let value = match is_float(id) {
                    true => text.trim_end_matches(['f', 'F']).parse::<f32>().ok(),
                    false => lexer::integer(text).map(|own| own.0).filter(|&own| own < 1 << 24).map(|own| own as f32),
                };
                numbers.extend(value.filter(|own| own.is_finite() && !file.is_built_in()).map(|value| (id, value)));
            }
            _ => {}
        }
    }
    numbers.retain(|(id, _)| is_float(*id) || become_floats.contains(id));
    numbers.into_iter().map(|(id, value)| (tree.expression(id).tokens(), value)).collect()
}

/// Whether any loop is other than a `for` that counts between whole numbers which are written out.
fn has_open_loops(module: &Module) -> bool {
    let stream = &module.stream;
    let whole: AHashSet<_> =
        module.variables().filter(|own| own.constant.is_some() && must_stay(module, own)).map(|own| own.name).collect();
    let is_counted = |keyword: usize| {
        let (counter, head) = (stream.symbol(keyword + 3), keyword + 3..module.section.tokens.end);
        let is_fixed = |token: usize| match stream.tokens[token].kind {
            TokenKind::Name => stream.symbol(token) == counter || whole.contains(&stream.symbol(token)),
            TokenKind::Number => lexer::integer(stream.text(token)).is_some(),
            _ => stream.symbol(token) != Symbol::OPEN_PAREN,
        };
        stream.text(keyword + 2) == "int"
            && head.take_while(|&token| stream.symbol(token) != Symbol::CLOSE_PAREN).all(is_fixed)
    };
    let mut loops = module.section.tokens.clone().filter(|&token| stream.text(token) == "for");
    module.mentions("while") || module.mentions("break") || !loops.all(is_counted)
}

impl Constants {
    fn of(module: &Module) -> Self {
        let tree = &module.tree;
        let mut own = Self { expressions: vec![false; tree.expressions.len()], declarations: AHashSet::new() };
        let lengths = tree.declarations.iter().flat_map(|declaration| {
            declaration.declarators.iter().map(|own| &own.lengths).chain([&declaration.specifier.lengths])
        });
        let offsets = module.calls().filter(|(name, ..)| module.text(*name).contains("Offset"));
        let offsets = offsets.flat_map(|(.., call)| module.arguments(call).iter().skip(2));
        let offsets =
            offsets.filter(|id| module.semantics.value(**id).ty.numeric().is_some_and(|own| own.scalar.is_integer()));
        let mut roots = Vec::from_iter(lengths.flatten().flatten().chain(offsets).copied());
        for variable in module.variables().filter(|variable| must_stay(module, variable)) {
            own.keep(module, variable, &mut roots);
        }
        while let Some(root) = roots.pop() {
            for node in tree.nodes(root) {
                own.expressions[node.index()] = true;
                if let Referent::Variable(id) = module.semantics.value(node).referent {
                    own.keep(module, module.semantics.variable(id), &mut roots);
                }
            }
        }
        own
    }

    /// Keeps a variable's whole declaration, and adds its initialisers to `roots`.
    fn keep(&mut self, module: &Module, variable: &Variable, roots: &mut Vec<ExpressionId>) {
        if self.declarations.insert(variable.declaration) {
            roots.extend(module.declaration(variable).0.declarators.iter().filter_map(|own| own.initializer));
        }
    }
}

fn must_stay(module: &Module, variable: &Variable) -> bool {
    let (declaration, declarator) = module.declaration(variable);
    let types = &module.semantics.types;
    // Whole numbers size arrays and label cases, and loops that count to them are unrolled.
    let is_whole = types.innermost(variable.ty).numeric().is_some_and(|own| own.scalar != BaseType::Float);
    match variable.storage {
        Storage::Uniform => declarator.initializer.is_some() && variable.default.is_none(),
        _ if !declaration.qualifiers.is_const || variable.scope == VariableScope::Parameter => false,
        _ => is_whole || module.is_unread(variable.name) || types.size(variable.ty) > LARGEST_CONSTANT,
    }
}
