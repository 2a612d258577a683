//! Whatever a half-written file holds, the front end gives text or messages, and never panics.

use fastrand::Rng;

use super::support::{Memory, file, request};
use crate::shader::dialect::load;
use crate::shader::export::{Glsl, Options};
use crate::shader::source::library;
use crate::shader::variant::{Purpose, Variant};

const SAMPLES: [(&str, &str); 3] = [
    (
        "toy.glsl",
        "#define S(a, b) a##b\n#define W(x) watch(x)\nuniform float iTime, k = 1;\nstruct { int a[2]; } b, c[2];
        struct R { vec3 o; }; float max(R r) { return max(r.o.x, 1); } uniform sampler2D t;
        void mainImage(out vec4 c, vec2 p) { R r[2]; for (int i; i < 2; i++) W(S(p, ).x); c = texture(t, p) + packHalf2x16(p); }",
    ),
    (
        "arms.frag",
        "#version 330\n#ifdef GL_A\n#define O out\nin struct S { vec3 a; } s, t;\n#else\n#define O flat out\n#endif
        invariant s; layout(location = 1 + 1) O vec4 c[2]; in B { vec2 u; } b[2];\nvoid main() { c[0] = vec4(s.a, b[1].u); }",
    ),
    (
        "my.brdf",
        "analytic\n::begin parameters\nfloat n 1 9 2\n::end parameters\n::begin shader
        vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return L * n * 2; }\n::end shader\n",
    ),
];

const PIECES: &str = "( ) { } [ ] ; , . = ? : # ## \\\n /* */ // \" \n é \u{200b} \0 0 1e 4294967296 - struct uniform in out \
    const layout( watch( else do float vec3 main shade \n#if\t \n#ifdef\tGL_A\n \n#else\n \n#endif\n \n#define\t \n#define\tvec3(\t \
    \n#undef\t \n#include\t \n#pragma\t \n#error\t \n#extension\t defined __LINE__ [2] []";

pub fn mangle(text: &str, random: &mut Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..5) {
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let end = text.floor_char_boundary(start + random.usize(..24));
        match random.usize(..8) {
            0 => text.truncate(start),
            1 | 2 => text.replace_range(start..end, ""),
            3 => {
                let (copy, to) = (text[start..end].to_owned(), text.floor_char_boundary(random.usize(..=text.len())));
                text.insert_str(to, &copy);
            }
            _ => text.insert_str(start, &format!(" {} ", random.choice(Vec::from_iter(PIECES.split(' '))).unwrap())),
        }
    }
    text
}

#[test]
fn mangled_shaders_give_text_or_messages() {
    let is_whole = |(path, _): &(&str, &str)| {
        path.starts_with("models/") || path.starts_with("examples/") && !path.ends_with(".shader")
    };
    let texts: Vec<_> = library::FILES.iter().copied().filter(is_whole).chain(SAMPLES.repeat(6)).collect();
    let mut loaded = 0;
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let [(name, text), (_, other)] = [(); 2].map(|()| texts[random.usize(..texts.len())]);
        let vertex = random.bool().then(|| Ok(file("my.vert", &mangle(other, random))));
        let files = &mut Memory::default();
        let effect = match load(file(name, &mangle(text, random)), [vertex, None], &request(), files) {
            Ok(effect) => effect,
            Err(errors) => {
                assert!(
                    errors.iter().all(|error| error.place.is_some() && !error.to_string().is_empty()),
                    "seed {seed}"
                );
                continue;
            }
        };
        let variant = Variant::plain(Purpose::Picture);
        let program = effect.assemble(0, variant, files).unwrap();
        let text = &program.stages[1].1;
        assert!(text.text.is_ascii() && text.text.lines().count() == text.line_count(), "seed {seed}");
        let log = format!("0:{}(1): error: `s' undeclared", random.usize(..=text.line_count() + 1));
        assert!(!effect.diagnose(&program, Some(1), &log, true).is_empty(), "seed {seed}");
        if effect.is_lighting_model() {
            let parameters = effect.declarations.iter().map(|own| (own.name.clone(), vec![1.0])).collect();
            let options = Options {
                is_for_three: seed % 2 == 1,
                glsl: Glsl::Es300,
                variant,
                title: name.into(),
                left_out: None,
                parameters,
                fed: &|_, _| None,
            };
            assert!(
                effect
                    .export(&options, files)
                    .map_or_else(|errors| !errors.is_empty(), |export| export.texts.len() == 2)
            );
        }
        loaded += 1;
    }
    assert!(loaded > 1000, "only {loaded} reached the rewrites");
}
