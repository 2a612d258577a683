// Shadow rays against the mesh's bounding volume hierarchy and the floor. src/mesh/bvh.rs has the layout.
uniform vec4 ndotl_floor;   // Its centre, and 1 if there is one
uniform float ndotl_radius;  // The mesh's

// Where rays leave the surface: along its normal without any normal map, and by w more for a grazing ray. That lifts
// them from a flat triangle to the curved surface that its normals stand for, whose own facets must not shadow it.
vec4 ndotl_lift = vec4(0.0);

// A ray this long ends at a directional light or at the sky.
const float ndotl_endless = 1e30;

bool ndotl_is_under_floor(vec3 from, vec3 direction, float reach) {
    bool ends_below = reach < ndotl_endless ? from.y + reach * direction.y < ndotl_floor.y - 1e-4 * ndotl_radius : true;
    return ndotl_floor.w > 0.0 && direction.y < 0.0 && ends_below;
}

#ifdef NDOTL_SHADOWS
uniform usampler2D ndotl_bvh_nodes, ndotl_bvh_triangles;
uniform int ndotl_bvh_size;
uniform mat4 ndotl_world_to_bvh;

ivec2 ndotl_entry(int index) {
    return ivec2(index & 4095, index >> 12);
}

vec3 ndotl_triangle_entry(int index) {
    return uintBitsToFloat(texelFetch(ndotl_bvh_triangles, ndotl_entry(index), 0).xyz);
}

#ifdef NDOTL_CUTOUTS
// Whether a triangle has no hole at this mix of its corners. src/mesh/cutouts.rs has the layout.
bool ndotl_is_solid(int record, vec2 weights) {
    uvec4 a = texelFetch(ndotl_bvh_triangles, ndotl_entry(record), 0);
    uvec4 b = texelFetch(ndotl_bvh_triangles, ndotl_entry(record + 1), 0);
    uvec4 c = texelFetch(ndotl_bvh_triangles, ndotl_entry(record + 2), 0);
    vec3 first = uintBitsToFloat(a.xyz);
    vec3 point = first + weights.x * (uintBitsToFloat(b.xyz) - first) + weights.y * (uintBitsToFloat(c.xyz) - first);
    ivec2 size = ivec2(b.w & 0xffffu, b.w >> 16u), wrap = ivec2(c.w & 0xffffu, c.w >> 16u);
    vec2 uv = mix(fract(point.xy), clamp(point.xy, 0.0, 1.0), equal(wrap, ivec2(1)));
    uv = mix(uv, 1.0 - abs(1.0 - mod(point.xy, 2.0)), equal(wrap, ivec2(2)));
    ivec2 texel = max(min(ivec2(uv * vec2(size)), size - 1), 0);
    int index = texel.y * size.x + texel.x;
    uvec4 words = texelFetch(ndotl_bvh_triangles, ndotl_entry(int(a.w) + (index >> 4)), 0);
    uvec2 pair = (index & 8) == 0 ? words.xy : words.zw;
    uint level = (((index & 4) == 0 ? pair.x : pair.y) >> uint(8 * (index & 3))) & 255u;
    return record == 0 || point.z * (b.w == 0u ? 1.0 : float(level) / 255.0) >= 0.99999;
}
#endif

// Moeller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997).
bool ndotl_hits_triangle(int index, vec3 from, vec3 direction, float reach) {
    vec3 offset = from - ndotl_triangle_entry(3 * index);
    vec3 first = ndotl_triangle_entry(3 * index + 1), second = ndotl_triangle_entry(3 * index + 2);
    vec3 p = cross(direction, second), q = cross(offset, first);
    vec3 hit = vec3(dot(offset, p), dot(direction, q), dot(second, q)) / dot(first, p);
    // The triangle is a little larger than it is, so that no ray slips between two.
    bool is_hit = min(hit.x, hit.y) > -1e-4 && hit.x + hit.y < 1.0001 && hit.z > 0.0 && hit.z < reach;
#ifdef NDOTL_CULLS_BACK
    // A ray that meets a front face stands for light that comes from behind it, where it is not seen.
    is_hit = is_hit && (dot(first, p) < 0.0 || texelFetch(ndotl_bvh_triangles, ndotl_entry(3 * index + 1), 0).w == 0u);
#endif
#ifdef NDOTL_CUTOUTS
    is_hit = is_hit && ndotl_is_solid(int(texelFetch(ndotl_bvh_triangles, ndotl_entry(3 * index), 0).w), hit.xy);
#endif
    return is_hit;
}

// Whether the mesh lies between a point of the surface and a light. Without `is_wanted`, nothing is traced.
bool ndotl_is_blocked(bool is_wanted, vec3 position, vec3 towards, float reach) {
    float cosine = dot(ndotl_lift.xyz, towards);
    // The step off the surface is well above what rounding does to a position.
    float clearance = 1e-4 * ndotl_radius + 1e-6 * length(position);
    float rise = cosine > 0.0 ? clearance + ndotl_lift.w * (1.0 - cosine) * (1.0 - cosine) : -clearance;
    vec3 from = (ndotl_world_to_bvh * vec4(position + rise * ndotl_lift.xyz, 1.0)).xyz;
    vec3 direction = mat3(ndotl_world_to_bvh) * towards;
    vec3 slowness = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));

    int node = is_wanted ? 0 : ndotl_bvh_size;
    bool is_blocked = false;
    while (node < ndotl_bvh_size) {
        // The rays of a group run in step, so all first walk to a leaf, and then all test triangles.
        int leaf = 0;
        while (leaf == 0 && node < ndotl_bvh_size) {
            uvec4 box = texelFetch(ndotl_bvh_nodes, ndotl_entry(node), 0);
            vec3 low = (vec3(ivec3(box.xyz & 0xffffu)) - from) * slowness;
            vec3 high = (vec3(ivec3(box.xyz >> 16u)) - from) * slowness;
            vec3 near = min(low, high), far = max(low, high);
            bool enters = max(max(near.x, near.y), max(near.z, 0.0)) <= min(min(far.x, far.y), min(far.z, reach));
            int link = int(box.w);
            leaf = enters ? min(link, 0) : 0;
            node += enters || link < 0 ? 1 : link;
        }
        int first = (leaf & 0x7fffffff) >> 1, last = leaf == 0 ? -1 : first + (leaf & 1);
        for (int i = first; i <= last; i++) is_blocked = is_blocked || ndotl_hits_triangle(i, from, direction, reach);
        node = is_blocked ? ndotl_bvh_size : node;
    }
    return is_blocked;
}
#else
bool ndotl_is_blocked(bool is_wanted, vec3 position, vec3 towards, float reach) {
    return false;
}
#endif
