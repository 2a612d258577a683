// The direction in which U grows across this triangle, for a geometry that has no tangents.
vec4 ndotl_frame_tangent(vec4 given, vec3 place, vec3 facing, vec2 texcoord) {
    vec3 across = dFdx(place), up = dFdy(place);
    vec2 s = dFdx(texcoord), t = dFdy(texcoord);
    float area = s.x * t.y - s.y * t.x;
    vec3 along_u = (across * t.y - up * s.y) * sign(area), along_v = (up * s.x - across * t.x) * sign(area);
    along_u -= facing * dot(facing, along_u) / dot(facing, facing);
    bool is_known = given.w == 0.0 && dot(along_u, along_u) > 0.0;
    return is_known ? vec4(normalize(along_u), dot(cross(facing, along_u), along_v) < 0.0 ? -1.0 : 1.0) : given;
}
