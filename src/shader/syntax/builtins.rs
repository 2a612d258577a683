//! The types of GLSL's built-in functions and variables, in any version. Which of them exist is the driver's to say.

use std::sync::LazyLock;

use ahash::AHashMap;

use super::types::{BaseType, Numeric, ValueType};

/// Each line has names, then their forms: a result and the parameters. `&` marks a parameter that is written.
///
/// `F`, `I`, `U` and `B` are floats, ints, uints and bools of one common size. `N` is any of the first three, and `n`
/// one of its components. `M` is a matrix. `S` is a sampler, `T` its texel, `C` floats of any size, and `?` anything.
const FUNCTIONS: &str = "\
radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt inversesqrt: F F
floor trunc round roundEven ceil fract normalize: F F
dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse interpolateAtCentroid: F F
atan: F F, F F F
pow reflect: F F F
abs sign: F F, I I
mod: F F F, F F float
modf: F F &F
min max: N N N, N N n
clamp: N N N N, N N n n
mix: F F F F, F F F float, N N N B, B B B B
step: F F F, F float F
smoothstep: F F F F, F float float F
isnan isinf: B F
floatBitsToInt: I F
floatBitsToUint: U F
intBitsToFloat: F I
uintBitsToFloat: F U
fma faceforward: F F F F
frexp: F F &I
ldexp: F F I
packHalf2x16 packSnorm2x16 packUnorm2x16: uint vec2
unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16: vec2 uint
packSnorm4x8 packUnorm4x8: uint vec4
unpackSnorm4x8 unpackUnorm4x8: vec4 uint
packDouble2x32: double uvec2
unpackDouble2x32: uvec2 double
length: float F
distance dot: float F F
cross: vec3 vec3 vec3
refract: F F F float
ftransform: vec4
matrixCompMult: M M M
inverse: M M
transpose: M' M
determinant: float M
outerProduct: CxC C C
lessThan lessThanEqual greaterThan greaterThanEqual: B N N
equal notEqual: B N N, B B B
any all: bool B
not: B B
uaddCarry usubBorrow: U U U &U
umulExtended imulExtended: void N N &N &N
bitfieldExtract: N N int int
bitfieldInsert: N N N int int
bitfieldReverse: N N
bitCount findLSB findMSB: I N
interpolateAtSample: F F int
interpolateAtOffset: F F vec2
noise1: float F
noise2: vec2 F
noise3: vec3 F
noise4: vec4 F
texture textureProj texture1D texture2D texture3D textureCube texture2DRect: T S C, T S C float
texture1DProj texture2DProj texture3DProj texture2DRectProj: T S C, T S C float
textureLod textureProjLod texture1DLod texture2DLod texture3DLod textureCubeLod texture2DProjLod: T S C float
texture2DLodEXT textureCubeLodEXT texture2DProjLodEXT: T S C float
textureGrad textureProjGrad texture2DGradEXT textureCubeGradEXT texture2DGradARB textureCubeGradARB: T S C C C
textureOffset textureProjOffset: T S C I, T S C I float
textureLodOffset textureProjLodOffset: T S C float I
textureGradOffset textureProjGradOffset: T S C C C I
texelFetch: T S I, T S I int
texelFetchOffset: T S I I, T S I int I
textureGather: vec4 S C, vec4 S C ?
textureSize: Z S, Z S int
textureQueryLod: vec2 S C
textureQueryLevels textureSamples: int S
EmitVertex EndPrimitive: void";

const VARIABLES: &str = "\
vec4: gl_Position gl_FragCoord gl_FragColor
vec2: gl_PointCoord gl_SamplePosition
float: gl_PointSize gl_FragDepth gl_FragDepthEXT
int: gl_VertexID gl_InstanceID gl_PrimitiveID gl_PrimitiveIDIn gl_Layer gl_SampleID
bool: gl_FrontFacing gl_HelperInvocation";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    Void,
    Exact(Numeric),
    /// Of the common size. `None` is the common scalar.
    Sized(Option<BaseType>),
    Component,
    Matrix,
    Transposed,
    OuterProduct,
    Sampler,
    Texel,
    TextureSize,
    Coordinate,
    Any,
}

#[derive(Debug)]
pub struct Form {
    result: Pattern,
    /// Each with whether it is written.
    parameters: Vec<(Pattern, bool)>,
}

/// No built-in function has more parameters.
pub const MOST_PARAMETERS: usize = 5;

static FORMS: LazyLock<AHashMap<&str, Vec<Form>>> = LazyLock::new(|| {
    let form = |text: &str| {
        let mut words =
            text.split_whitespace().map(|word| (pattern(word.trim_start_matches('&')), word.starts_with('&')));
        Form { result: words.next().map_or(Pattern::Void, |(result, _)| result), parameters: words.collect() }
    };
    let rows = FUNCTIONS.lines().filter_map(|line| line.split_once(':'));
    rows.flat_map(|(names, forms)| names.split(' ').map(move |name| (name, forms.split(',').map(form).collect())))
        .collect()
});

fn pattern(word: &str) -> Pattern {
    match word {
        "void" => Pattern::Void,
        "F" => Pattern::Sized(Some(BaseType::Float)),
        "I" => Pattern::Sized(Some(BaseType::Int)),
        "U" => Pattern::Sized(Some(BaseType::Uint)),
        "B" => Pattern::Sized(Some(BaseType::Bool)),
        "N" => Pattern::Sized(None),
        "n" => Pattern::Component,
        "M" => Pattern::Matrix,
        "M'" => Pattern::Transposed,
        "CxC" => Pattern::OuterProduct,
        "S" => Pattern::Sampler,
        "T" => Pattern::Texel,
        "Z" => Pattern::TextureSize,
        "C" => Pattern::Coordinate,
        _ => Numeric::named(word).map_or(Pattern::Any, Pattern::Exact),
    }
}

/// Empty if no built-in function has this name.
pub fn function(name: &str) -> &'static [Form] {
    FORMS.get(name).map_or(&[], Vec::as_slice)
}

pub fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.lines().filter_map(|line| line.split_once(':')).flat_map(|(names, _)| names.split(' '))
}

pub fn variable(name: &str) -> Option<ValueType> {
    let mut rows = VARIABLES.lines().filter_map(|line| line.split_once(':'));
    let (kind, _) = rows.find(|(_, names)| names.split(' ').any(|own| own == name))?;
    Numeric::named(kind).map(ValueType::Numeric)
}

impl Form {
    pub fn is_written(&self, parameter: usize) -> bool {
        self.parameters[parameter].1
    }

    pub fn writes(&self) -> bool {
        self.parameters.iter().any(|(_, is_written)| *is_written)
    }

    /// The result's type and the parameters', for these arguments. `sampler` is the first argument's type's name.
    pub fn instantiate(
        &self,
        arguments: &[ValueType],
        sampler: &str,
    ) -> Option<(ValueType, [ValueType; MOST_PARAMETERS])> {
        let pairs = || self.parameters.iter().map(|(pattern, _)| *pattern).zip(arguments.iter().copied());
        let misfits = |(pattern, argument): (Pattern, ValueType)| match (pattern, argument) {
            (_, ValueType::Unknown) | (Pattern::Any, _) | (Pattern::Sampler, ValueType::Opaque(_)) => false,
            (Pattern::Sampler, _) => true,
            _ => argument.numeric().is_none_or(|own| own.is_matrix() != (pattern == Pattern::Matrix)),
        };
        if arguments.len() != self.parameters.len() || pairs().any(misfits) {
            return None;
        }
        let known = || pairs().filter_map(|(pattern, argument)| Some((pattern, argument.numeric()?)));
        let size = known().filter(|(pattern, _)| matches!(pattern, Pattern::Sized(_))).map(|(_, own)| own.rows).max();
        let is_common = |pattern| matches!(pattern, Pattern::Sized(None) | Pattern::Component);
        let common =
            known().filter(|(pattern, _)| is_common(*pattern)).map(|(_, own)| own.scalar.max(BaseType::Int)).max();
        let has_unknown = pairs().any(|(pattern, argument)| is_common(pattern) && argument == ValueType::Unknown);
        let common = common.filter(|&scalar| scalar >= BaseType::Float || !has_unknown);
        let is_double = known().any(|(_, own)| own.scalar == BaseType::Double);
        let widen = |scalar| if scalar == BaseType::Float && is_double { BaseType::Double } else { scalar };
        let numeric = |at: usize| arguments.get(at).and_then(|argument| argument.numeric());

        let resolve = |pattern, at: usize| {
            Some(ValueType::Numeric(match pattern {
                Pattern::Void => return Some(ValueType::Void),
                Pattern::Exact(own) => own.of(widen(own.scalar)),
                Pattern::Sized(scalar) => Numeric::vector(widen(scalar.or(common)?), size?),
                Pattern::Component => Numeric::vector(common?, 1),
                Pattern::Matrix => numeric(0)?,
                Pattern::Transposed => numeric(0).map(|own| Numeric { columns: own.rows, rows: own.columns, ..own })?,
                Pattern::OuterProduct => {
                    Numeric { columns: numeric(1)?.rows, ..numeric(0)?.of(widen(BaseType::Float)) }
                }
                Pattern::Coordinate => numeric(at)?.of(widen(BaseType::Float)),
                Pattern::Texel => texel(sampler)?,
                Pattern::TextureSize => texture_size(sampler)?,
                Pattern::Sampler | Pattern::Any => return Some(arguments[at]),
            }))
        };
        let parameter = |at: usize| self.parameters.get(at).and_then(|(pattern, _)| resolve(*pattern, at));
        Some((resolve(self.result, 0).unwrap_or_default(), std::array::from_fn(|at| parameter(at).unwrap_or_default())))
    }
}

fn texel(sampler: &str) -> Option<Numeric> {
    Some(match sampler.as_bytes().first()? {
        _ if sampler.ends_with("Shadow") => Numeric::vector(BaseType::Float, 1),
        b'i' => Numeric::vector(BaseType::Int, 4),
        b'u' => Numeric::vector(BaseType::Uint, 4),
        _ => Numeric::vector(BaseType::Float, 4),
    })
}

fn texture_size(sampler: &str) -> Option<Numeric> {
    let kinds = [("1D", 1), ("Buffer", 1), ("2D", 2), ("Cube", 2), ("3D", 3)];
    let (_, sides) = kinds.iter().find(|(kind, _)| sampler.contains(kind))?;
    Some(Numeric::vector(BaseType::Int, sides + u8::from(sampler.contains("Array"))))
}
