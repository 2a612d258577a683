//! On random macros and conditions, the preprocessor gives the tokens that Khronos's does.

use std::process::Command;

use fastrand::Rng;
use ndotl::shader::{self, Purpose, Request, Variant};
use ndotl::store::{Library, Sources, Tree};

use crate::support::{Folder, Output};

/// Writes one case. Its macros are `M0` and on, and each calls only earlier ones.
struct Case {
    random: Rng,
    /// How many parameters each macro has, if it has a list.
    macros: Vec<Option<usize>>,
}

impl Case {
    fn tokens(&mut self, parameters: usize, depth: usize) -> String {
        let count = self.random.usize(1..4);
        (0..count).map(|_| self.token(parameters, depth)).collect::<Vec<_>>().join(" ")
    }

    fn token(&mut self, parameters: usize, depth: usize) -> String {
        match self.random.usize(..7) {
            0 | 1 if parameters > 0 => format!("p{}", self.random.usize(..parameters)),
            2 | 3 if depth < 3 && !self.macros.is_empty() => {
                let index = self.random.usize(..self.macros.len());
                let arguments = self.macros[index]
                    .map(|count| Vec::from_iter((0..count).map(|_| self.tokens(parameters, depth + 1))));
                format!("M{index}{}", arguments.map(|own| format!(" ({})", own.join(", "))).unwrap_or_default())
            }
            4 if depth < 3 => {
                format!("({}, {})", self.tokens(parameters, depth + 1), self.tokens(parameters, depth + 1))
            }
            5 => format!("JOIN({}, {})", self.pick("a b_ c1"), self.pick("x 7 TWO")),
            // In an argument, glslang expands such a macro again and again, against C's rule.
            6 if depth == 0 => "SELF".into(),
            _ => self.pick("a b 1 2.5 + - * << == ; TWO").into(),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        match self.random.usize(..if depth < 4 { 8 } else { 3 }) {
            0 | 1 => self.pick("0 1 2 7 0x1f 010 TWO ABSENT HALF(6) __VERSION__").into(),
            2 => self.pick("defined(M0) defined(M5) defined\tTWO defined(ABSENT)").into(),
            3 => format!("{} {}", self.pick("! - ~ +"), self.condition(depth + 1)),
            4 => format!("({} {})", self.condition(depth + 1), self.pick("/3 %5 >>1 <<2 *3")),
            _ => format!(
                "{} {} {}",
                self.condition(depth + 1),
                self.pick("+ - & | ^ && || < > <= >= == !="),
                self.condition(depth + 1)
            ),
        }
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        self.random.choice(Vec::from_iter(words.split(' '))).unwrap()
    }

    fn text(&mut self) -> String {
        let mut text = String::new();
        for index in 0..self.random.usize(2..8) {
            let parameters = self.random.bool().then(|| self.random.usize(..3));
            let list = parameters
                .map(|count| format!("({})", Vec::from_iter((0..count).map(|at| format!("p{at}"))).join(", ")));
            text += &format!(
                "#define M{index}{} \\\n {}\n",
                list.unwrap_or_default(),
                self.tokens(parameters.unwrap_or(0), 1)
            );
            self.macros.push(parameters);
            let ([first, second], [a, b, c]) =
                ([(); 2].map(|()| self.condition(0)), [(); 3].map(|()| self.tokens(0, 0)));
            text += &format!("#if {first}\n{a}\n#elif {second} // Why\n{b}\n#else\n{c} /* One\ntwo */\n#endif\n");
        }
        text + &(0..self.macros.len()).map(|index| format!("#undef M{index}\n")).collect::<String>()
    }
}

/// Each case's text, with one space between two words and no other.
fn cases(output: &str) -> Vec<String> {
    let squeeze = |case: &str| {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        case.split_whitespace().fold(String::new(), |text, next| {
            let space = if text.ends_with(is_word) && next.starts_with(is_word) { " " } else { "" };
            text + space + next
        })
    };
    output.split("CASE").skip(1).filter_map(|case| Some(squeeze(case.split_once("DONE")?.0))).collect()
}

#[test]
fn agrees_with_glslang() {
    let sources: Vec<_> =
        (0..300).map(|seed| Case { random: Rng::with_seed(seed), macros: Vec::new() }.text()).collect();
    let head = "#version 420\n#define TWO 2\n#define SELF (SELF + 1)\n#define HALF(x) (x / TWO)\n#define JOIN(a, b) a ## b\nvoid main() {}\n";
    let folder = Folder::new();
    folder.write(
        "my.frag",
        head.to_owned() + &sources.iter().map(|case| format!("CASE\n{case}DONE ;\n")).collect::<String>(),
    );
    let theirs = Output::of(Command::new("glslangValidator").arg("-E").arg(folder.path("my.frag")));
    assert_eq!(theirs.status, 0, "{}", theirs.stderr);

    let (library, mut store) = (Library::new(None), Sources::default());
    let mut reader = store.reader(&library, &Tree::Disk);
    let request = Request {
        shader: folder.path("my.frag"),
        vertex: None,
        folders: Vec::new(),
        defines: Vec::new(),
        ..Request::default()
    };
    let effect = shader::load(reader.shader(&request.shader).unwrap(), [None, None], &request, &mut reader).unwrap();
    let program = effect.assemble(0, Variant::plain(Purpose::Picture), &mut reader).unwrap();

    let (ours, theirs) = (cases(&program.stages[1].1.text), cases(&theirs.stdout));
    assert_eq!([ours.len(), theirs.len()], [sources.len(); 2]);
    for ((ours, theirs), source) in ours.iter().zip(theirs).zip(sources) {
        assert_eq!(*ours, theirs, "{source}");
    }
}
