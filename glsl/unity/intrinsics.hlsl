// The intrinsic functions that GLSL lacks, or defines otherwise. genType stands for a float or any vector of floats.

// The remainder has the dividend's sign.
genType fmod(genType a, genType b) { return a - b * trunc(a / b); }
genType ndotl_remainder(genType a, genType b) { return a - b * (a / b); }
genType ndotl_whole_power(genType x, float n) { return pow(abs(x), n) * (frac(0.5 * n) > 0.0 ? sign(x) : 1); }

genType saturate(genType x) { return clamp(x, 0.0, 1.0); }
genType rcp(genType x) { return 1.0 / x; }
genType log10(genType x) { return log2(x) * 0.30103; }
genType mad(genType a, genType b, genType c) { return a * b + c; }
genType ldexp(genType x, genType power) { return x * exp2(power); }
genType isfinite(genType x) { return !(isnan(x) || isinf(x)); }

// The edges may come in either order. Equal ones make a step, as in Direct3D; GLSL leaves a division by 0 undefined.
genType smoothstep(genType low, genType high, genType x) {
    genType t = saturate((x - low) / (high - low + 1e-30 * (high == low)));
    return t * t * (3.0 - 2.0 * t);
}

genType modf(genType x, out genType whole) {
    whole = trunc(x);
    return x - whole;
}

void sincos(genType x, out genType sine, out genType cosine) {
    sine = sin(x);
    cosine = cos(x);
}

void clip(genType x) {
    if (any(x < 0.0)) discard;
}

float4 lit(float NoL, float NoH, float power) {
    return float4(1.0, max(NoL, 0.0), min(NoL, NoH) < 0.0 ? 0.0 : pow(NoH, power), 1.0);
}
