//! Macros, conditions and includes, and where their tokens are said to be.

use super::support::{assert_refused, module, read};
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::print;

fn tokens(module: &Module) -> String {
    Vec::from_iter(module.section.tokens.clone().map(|token| module.stream.text(token))).join(" ")
}

#[track_caller]
fn assert_gives(text: &str, expected: &str) {
    assert_eq!(tokens(&module(text)), expected, "{text}");
}

fn for_driver(text: &str) -> String {
    let module = module(text);
    print::expanded(&module.stream, &module.section, &Edits::default()).text
}

#[test]
fn splits_numbers_and_operators() {
    assert_gives("1e-3-0xe-1.f+.5a<<=b^^c++ +d", "1e-3 - 0xe - 1.f + .5a <<= b ^^ c ++ + d");
    assert_gives("a/*b\nc*/d//e\\\nf", "a d f");
    assert_gives("na\\\nme \\  // Why\n1\u{200b}2\u{a0}x", "name 12 x");
}

#[test]
fn expands_arguments_first_and_the_result_again() {
    assert_gives("#define A B + 1\n#define B 2\nA", "2 + 1");
    assert_gives("#define F(x, y) y x\nF((a, b), F(c, d))", "d c ( a , b )");
    assert_gives("#define F(x) [x]\n#define G F\nG(1) G\n(2) G + F()", "[ 1 ] [ 2 ] F + [ ]");
    assert_gives("#define F() 1\n#define G (x) x\nF( ) G", "1 ( x ) x");
    assert_gives("#define A 1\nA\n#undef A\nA\n#define A 2\nA", "1 A 2");
    assert_gives("#define F(x) x\nF(a\n#if 0\nb\n#else\nc\n#endif\n)", "a c");
}

#[test]
fn a_macro_never_expands_inside_itself() {
    assert_gives("#define x (x + y)\n#define y (2 * x)\nx y", "( x + ( 2 * x ) ) ( 2 * ( x + y ) )");
    assert_gives("#define F(a) a\n#define z z[0]\nF(F(z))", "z [ 0 ]");
    assert_gives("#define f(a) a * g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
}

#[test]
fn pastes_arguments_as_they_are_written() {
    let macros =
        "#define N 3\n#define J(a, b) a ## b\n#define K(a, b) J(a, b)\n#define T(a, b, c) a##b##c\n#define v3 yes\n";
    assert_gives(&format!("{macros}J(v, N) K(v, N) J(, x) J(x, ) J(,) J(a b, c d) J(+, =)"), "vN yes x x a bc d +=");
    assert_gives(&format!("{macros}T(1, , 2) T(, , z) q T(, a, b)"), "12 z q ab");
    assert_refused(&format!("{macros}J(a, +)"), 6, "`a+`");
}

#[test]
fn decides_conditions() {
    for (condition, is_true) in [
        ("1 + 2 * 3 == 7 && (1 + 2) * 3 == 9", true),
        ("8 - 2 - 1 == 5 && -7 / 2 == -3 && 1 << 4 == 0x10 && 010 == 8u", true),
        ("defined A && !defined(B) && !B", true),
        ("AT_LEAST(130) && !AT_LEAST(400) && __LINE__ == 4", true),
        ("HAS", true),
        ("defined(GL_ES) || 0 && GL_NONE_such", false),
        ("1 || 1 / 0", true),
    ] {
        let macros = "#define A\n#define HAS defined(A)\n#define AT_LEAST(v) (__VERSION__ >= v)\n";
        assert_gives(&format!("{macros}#if {condition}\nyes\n#else\nno\n#endif"), if is_true { "yes" } else { "no" });
    }
    assert_gives("#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#elif 1\nd\n#else\ne\n#endif", "c");
}

#[test]
fn passes_on_what_only_the_driver_can_decide() {
    let text = for_driver("#define N 2\n#if 0\na;\n#elif GL_A > N && defined N\nb;\n#elif 1\nc;\n#else\nd;\n#endif");
    let lines: Vec<_> = text.lines().filter(|line| !line.contains("NDOTL_ARM")).collect();
    assert_eq!(lines, ["#if GL_A > 2 && 1", "b;", "#else", "c;", "#endif"]);
}

#[test]
fn a_macro_from_an_undecided_arm_is_known_only_inside_it() {
    assert_gives("#ifdef GL_A\n#define X 1\nX\n#else\nX\n#define X 2\nX\n#endif\nX", "1 X 2 X");
    assert_gives("#ifdef GL_A\n#define X 1\n#else\n#define X 1\n#endif\nX", "1");
    let text = for_driver("#define ONE 1\n#define r (r + 1)\n#ifdef GL_A\n#define X ONE\n#endif\nX r");
    assert!(
        text.contains("#define ONE 1\n") && text.contains("#define X ONE\n") && !text.contains("#define r"),
        "{text}"
    );
}

#[test]
fn tokens_that_meet_in_an_expansion_stay_apart() {
    assert_eq!(for_driver("#define M -1\n#define E\n#define I(a) a\n-M+E+I(a)I(b)/I(*)c"), "- -1+ +a b/ *c\n");
}

#[test]
fn a_file_counts_once() {
    let includes = [("a", "a\n#include \"b\"\n"), ("b", "#include \"a\"\nb\n")];
    assert_eq!(tokens(&read("#include \"a\"\n#include <b>\nc", &includes).unwrap()), "a b c");
}

#[test]
fn each_token_has_its_place_through_expansions() {
    let includes = [("macros", "\n#define TWICE(x) (x +  body)\n")];
    let module = read("#include \"macros\"\n  first TWICE(\n   argument) last", &includes).unwrap();
    let at = |place: crate::diagnostic::Place| format!("{}:{}:{}", place.path, place.line, place.column());
    let place = |word| at(module.stream.place(module.first_token(word).unwrap()));
    assert_eq!(
        ["first", "argument", "body", "last"].map(place),
        ["my.glsl:2:3", "my.glsl:3:4", "my.glsl:2:9", "my.glsl:3:14"]
    );
    assert_eq!(at(module.stream.spelling(module.stream.tokens[module.first_token("body").unwrap()])), "macros:2:24");
}

#[test]
fn printing_as_written_expands_only_what_an_edit_reaches() {
    let module = module("#define F(x) (x + b)\n\n  a  = F(c) * F(d);\n");
    let mut edits = Edits::default();
    edits.respell(module.first_token("d").unwrap(), "e");
    edits.insert_before(module.first_token("(").unwrap(), "g");
    let text = print::as_written(&module.stream, &module.section, &edits).text;
    assert_eq!(text, "#define F(x) (x + b)\n\n  a  = gF(c) * (e + b);\n");
}

#[test]
fn mistakes_are_named_at_their_line() {
    assert_refused("#define F(a, b) a\n\nF(1)", 3, "takes 2 arguments, and is given 1");
    assert_refused("#define F(a) a\nF(1\n", 2, "never closed");
    assert_refused("#define F(a, a) a", 1, "different names");
    assert_refused("#define F ## a", 1, "each side");
    assert_refused("#define A 1\n#define A  1\n#define A 2", 3, "already defined");
    assert_refused("#if 1\n#else\n#elif 1\n#endif", 3, "follows an #else");
}

#[test]
fn expansion_has_limits() {
    let doubling = |first: &str, body: &str| {
        let define = |n: usize| format!("#define M{} {}\n", n + 1, body.replace('@', &format!("M{n}")));
        format!("{first}\n{}", (0..40).map(define).collect::<String>())
    };
    assert_refused(&(doubling("#define M0 x", "@ @") + "M40"), 42, "limit");
    assert_refused(&(doubling("#define M0", "@ @") + "M40"), 42, "limit");
    assert_refused(&(doubling("#define M0 1", "@ + @") + "#if M40\n#endif"), 42, "limit");
    assert_refused(&format!("#ifdef GL_A\n{}#endif\nM40", doubling("#define M0 x", "@ @")), 44, "limit");
    let pasting = "#define J(a) a##a\n#define K(a) J(a)\n";
    assert_refused(&format!("{pasting}{}x{}", "K(".repeat(40), ")".repeat(40)), 3, "limit");
    assert_refused(&format!("#define F(a) a\n{}x{}", "F(".repeat(300), ")".repeat(300)), 2, "limit of 256");
    assert_refused(&format!("#if {}1\n#endif", "(".repeat(300)), 1, "limit of 256");
}
