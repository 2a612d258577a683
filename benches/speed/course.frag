#version 330 core
struct Tint { vec3 ambient, diffuse, specular; };
struct Sun { vec3 direction; Tint tint; };
struct Bulb { vec3 position; float constant, linear, quadratic; Tint tint; };
struct Torch { Bulb bulb; vec3 direction; float inner, outer; };
struct Finish { sampler2D diffuse, specular; float shininess; };

in Surface { vec3 at; vec3 facing; vec2 st; vec4 inLight; } surface;
uniform Sun sun;
uniform Bulb bulbs[4];
uniform Torch torches[2];
uniform int bulbCount, torchCount;
uniform Finish finish;
uniform vec3 eye, haze;
uniform float thickness;
uniform bool usesHalfVector;
uniform sampler2D depths;
out vec4 pixel;

float unshadowed(vec3 n, vec3 l) {
    vec3 at = surface.inLight.xyz / surface.inLight.w * 0.5 + 0.5;
    if (at.z > 1.0) return 1.0;
    float bias = max(0.01 * (1.0 - dot(n, l)), 0.001), sum = 0.0;
    vec2 texel = 1.0 / textureSize(depths, 0);
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            sum += at.z - bias > texture(depths, at.xy + vec2(x, y) * texel).r ? 0.0 : 1.0;
        }
    }
    return sum / 9.0;
}

vec3 reflected(Tint tint, vec3 n, vec3 l, vec3 v, float visible) {
    vec3 albedo = texture(finish.diffuse, surface.st).rgb;
    float cosine = usesHalfVector ? dot(n, normalize(l + v)) : dot(v, reflect(-l, n));
    vec3 highlight = tint.specular * pow(max(cosine, 0.0), finish.shininess) * texture(finish.specular, surface.st).rgb;
    return tint.ambient * albedo + visible * (tint.diffuse * max(dot(n, l), 0.0) * albedo + highlight);
}

vec3 fromBulb(Bulb bulb, vec3 n, vec3 v) {
    float d = length(bulb.position - surface.at);
    vec3 l = normalize(bulb.position - surface.at);
    return reflected(bulb.tint, n, l, v, 1.0) / (bulb.constant + bulb.linear * d + bulb.quadratic * d * d);
}

vec3 fromTorch(Torch torch, vec3 n, vec3 v) {
    float cosine = dot(normalize(surface.at - torch.bulb.position), normalize(torch.direction));
    return fromBulb(torch.bulb, n, v) * clamp((cosine - torch.outer) / (torch.inner - torch.outer), 0.0, 1.0);
}

void main() {
    vec3 n = normalize(surface.facing), v = normalize(eye - surface.at), l = normalize(-sun.direction);
    vec3 color = reflected(sun.tint, n, l, v, unshadowed(n, l));
    for (int i = 0; i < bulbCount; i++) color += fromBulb(bulbs[i], n, v);
    for (int i = 0; i < torchCount; i++) color += fromTorch(torches[i], n, v);
    color = mix(haze, color, exp(-thickness * distance(eye, surface.at)));
    pixel = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
