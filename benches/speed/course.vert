#version 330 core
// With course.frag: a pair as long as the longest of a typical course, with no name that the manual lists.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 st;
uniform mat4 toWorld, toEye, toScreen, toLight;
out Surface { vec3 at; vec3 facing; vec2 st; vec4 inLight; } surface;

void main() {
    vec4 world = toWorld * vec4(corner, 1.0);
    surface.at = world.xyz;
    surface.facing = mat3(transpose(inverse(toWorld))) * facing;
    surface.st = st;
    surface.inLight = toLight * world;
    gl_Position = toScreen * toEye * world;
}
