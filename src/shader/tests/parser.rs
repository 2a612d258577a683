//! The shape of the tree, recovery from what cannot be read, and the limits on depth.

use super::support::{assert_refused, module};
use crate::shader::syntax::module::Module;
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind, Storage};

/// With brackets around each operation.
fn bracketed(module: &Module, id: ExpressionId) -> String {
    let (expression, of) = (module.tree.expression(id), |id| bracketed(module, id));
    let list = |list| Vec::from_iter(module.tree.list(list).iter().map(|&id| of(id))).join(", ");
    let word = module.stream.text(expression.start as usize);
    match expression.kind {
        ExpressionKind::Literal | ExpressionKind::Name => word.into(),
        ExpressionKind::Group(inner) => of(inner),
        ExpressionKind::Prefix(operator, a) => format!("({}{})", module.text(operator), of(a)),
        ExpressionKind::Postfix(operator, a) => format!("({}{})", of(a), module.text(operator)),
        ExpressionKind::Binary(operator, a, b) | ExpressionKind::Assign(operator, a, b) => {
            format!("({} {} {})", of(a), module.text(operator), of(b))
        }
        ExpressionKind::Select(a, b, c) => format!("({} ? {} : {})", of(a), of(b), of(c)),
        ExpressionKind::Index(a, index) => format!("{}[{}]", of(a), index.map(of).unwrap_or_default()),
        ExpressionKind::Member(a) => format!("{}.{}", of(a), module.stream.text(expression.end as usize - 1)),
        ExpressionKind::Length(a) => format!("{}.length()", of(a)),
        ExpressionKind::Call(arguments) => format!("{word}({})", list(arguments)),
        ExpressionKind::Array(kind, elements) => format!("{}({})", of(kind), list(elements)),
        ExpressionKind::Cast(_) | ExpressionKind::Method(..) => unreachable!("only HLSL has these"),
        ExpressionKind::Braces(elements) => format!("{{{}}}", list(elements)),
    }
}

fn unread(module: &Module) -> Vec<String> {
    let text =
        |tokens: &std::ops::Range<usize>| Vec::from_iter(tokens.clone().map(|at| module.stream.text(at))).join(" ");
    module.tree.unread.iter().map(text).collect()
}

fn variables(module: &Module) -> String {
    Vec::from_iter(module.variables().map(|own| module.text(own.name))).join(" ")
}

#[test]
fn operators_bind_as_in_glsl() {
    for (text, expected) in [
        ("a - b - c * d", "((a - b) - (c * d))"),
        (
            "a || b ^^ c && d | e ^ f & g == h < i << j + k",
            "(a || (b ^^ (c && (d | (e ^ (f & (g == (h < (i << (j + k))))))))))",
        ),
        ("a = b += c ? d, e : f ? g : h = i", "(a = (b += (c ? (d , e) : (f ? g : (h = i)))))"),
        ("-a.x[1]++ * !(b + c), d", "(((-(a.x[1]++)) * (!(b + c))) , d)"),
        ("f(void) + float[](1, g(a, b))[0] + c.length()", "((f() + float[](1, g(a, b))[0]) + c.length())"),
    ] {
        let module = module(&format!("void main() {{ {text}; }}"));
        assert_eq!(bracketed(&module, ExpressionId::new(module.tree.expressions.len() - 1)), expected);
    }
}

#[test]
fn reads_every_kind_of_statement_and_declaration() {
    let module = module(
        "precision highp float; invariant gl_Position; layout(triangles) in;;
        layout(std140) uniform Block { mat4 a; } b[2];
        const struct { float c[2], d; } e = { {1.0, 2.0,}, 3.0 };
        float[2] f(const in float[2], out int g[3]);
        void main(void) {
            for (int h = 0, i; bool j = h < 2; h++, i--) continue;
            for (;;) { do break; while (true); }
            while (false) if (true) discard; else if (false) return; else { vec2[2] k; k[0].x = 1.0; }
            switch (1) { case 1: case 2 + 1: break; default: ; }
        }",
    );
    assert_eq!((unread(&module), variables(&module)), (vec![], "a b c d e h i j k".into()));
    assert!(module.semantics.has_loops && module.semantics.discards);
}

#[test]
fn words_that_later_versions_reserve_may_be_names() {
    let module =
        module("flat in float smooth; void main() { vec4 sample, case; float flat; flat = sample.x; case.x = 1.0; }");
    assert_eq!((unread(&module), variables(&module)), (vec![], "smooth sample case flat".into()));
}

#[test]
fn skips_only_the_statement_that_it_cannot_read() {
    let module = module(
        "subroutine(Kind) vec3 odd() { return @; } uniform float a;
        void main() { float b; b = 1 $ 2; if (@) { float lost; } float c; { @ } float d; } out vec4 e;",
    );
    let expected = ["subroutine ( Kind ) vec3 odd ( ) { return @ ; }", "b = 1 $ 2 ;", "if ( @ ) { float lost ; }", "@"];
    assert_eq!((unread(&module), variables(&module)), (expected.map(String::from).into(), "a b c d e".into()));
}

#[test]
fn reads_one_of_the_drivers_arms_where_they_are_not_whole() {
    let module =
        module("#ifdef GL_A\nvoid main() { float a;\n#else\nvoid main(void) {\n#endif\nfloat b; }\nout vec4 c;");
    assert_eq!((unread(&module), variables(&module)), (vec!["void main ( void ) {".into()], "a b c".into()));
}

#[test]
fn a_drivers_macro_for_qualifiers_is_a_qualifier() {
    let module = module("#ifdef GL_A\n#define IN flat in\n#else\n#define IN in\n#endif\nIN vec3 a;");
    assert_eq!(module.global("a").unwrap().storage, Storage::In);
}

#[test]
fn depth_has_limits_that_the_stack_can_hold() {
    let body = |text: String| format!("void main() {{\n{text};\n}}");
    for (open, close) in
        [("(", ")"), ("f(", ")"), ("a[", "]"), ("{", ";}"), ("- ", ""), ("if (a) ", ""), ("a ? ", " : b")]
    {
        assert!(module(&body(format!("{}a{}", open.repeat(250), close.repeat(250)))).tree.unread.is_empty());
        assert_refused(&body(format!("{}a{}", open.repeat(100_000), close.repeat(100_000))), 2, "limit of 256");
    }
    for link in [" + a", ".x", ", a", " = a", " ? a : a"] {
        assert!(module(&body(format!("a{}", link.repeat(2000)))).tree.unread.is_empty());
        assert_refused(&body(format!("a{}", link.repeat(100_000))), 2, "limit of 2048");
    }
    assert_refused(&body(format!("@ a{}", " + a".repeat(100_000))), 2, "limit of 4096");
    assert_refused(&body("if (a) b; else ".repeat(3000)), 2, "limit of 2048");
    assert_refused(&format!("\n{}", "struct A { ".repeat(100_000)), 2, "limit of 256");
}
