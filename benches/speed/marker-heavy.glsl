// A costly lighting model. Procedural bumps and veins, under two microfacet lobes.
float hash(vec3 p) {
    p = fract(p * 0.3183 + vec3(0.11, 0.17, 0.13));
    p *= 17.0;
    return fract(p.x * p.y * p.z * (p.x + p.y + p.z));
}

float value_noise(vec3 p) {
    vec3 cell = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    vec2 d = vec2(0.0, 1.0);
    return mix(mix(mix(hash(cell + d.xxx), hash(cell + d.yxx), f.x), mix(hash(cell + d.xyx), hash(cell + d.yyx), f.x), f.y),
               mix(mix(hash(cell + d.xxy), hash(cell + d.yxy), f.x), mix(hash(cell + d.xyy), hash(cell + d.yyy), f.x), f.y), f.z);
}

float height(vec3 p) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 4; octave++) {
        sum += weight * value_noise(p);
        p = p * 2.03 + 1.7;
        weight *= 0.5;
    }
    return sum;
}

float lobe(vec3 n, vec3 l, vec3 v, float alpha) {
    vec3 h = normalize(l + v);
    float a2 = alpha * alpha, NoH = max(dot(n, h), 0.0), NoL = max(dot(n, l), 0.0), NoV = max(dot(n, v), 0.0);
    float d = NoH * NoH * (a2 - 1.0) + 1.0;
    float fresnel = 0.04 + 0.96 * pow(1.0 - max(dot(v, h), 0.0), 5.0);
    return fresnel * a2 / (d * d) * NoL / ((NoL + sqrt(a2 + (1.0 - a2) * NoL * NoL)) * (NoV + sqrt(a2 + (1.0 - a2) * NoV * NoV)));
}

vec3 shade(Surface s, Light light) {
    vec3 h = normalize(light.direction + s.view);
    vec3 p = s.position * (6.0 + NONCE);
    vec2 e = vec2(0.01, 0.0);
    float here = height(p);
    vec3 slope = (vec3(height(p + e.xyy), height(p + e.yxy), height(p + e.yyx)) - here) / e.x;
    vec3 n = normalize(s.normal - 0.2 * (slope - s.normal * dot(s.normal, slope)));
    float lit = (0.3 + 0.5 * here) * max(dot(n, light.direction), 0.0);
    lit += lobe(n, light.direction, s.view, 0.3) + lobe(s.normal, light.direction, s.view, 0.05);
    return vec3(lit, 0.0, 0.0);
}

vec3 shade_ambient(Surface s, vec3 ambient) {
    return vec3(0.0, MARK / 255.0, 1.0 - MARK / 255.0);
}
