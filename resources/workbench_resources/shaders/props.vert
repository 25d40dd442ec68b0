// A vertex of a prop's model, stood on its tile as `PlacedProps.frames` does.

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;  // As `PropModel.paints`.
layout(location = 3) in vec3 origin;
layout(location = 4) in vec3 spoke;  // The model's +X.
layout(location = 5) in vec4 tint;   // And the tile's id, or PENTAGONS for any hexagon.

uniform float grown;

flat out vec3 color;

void main() {
    vec3 foot = turn * origin, across = turn * spoke * grown, up = normalize(foot);
    float size = length(across);
    mat3 axes = mat3(across, up * size, cross(across, up));
    gl_Position = projected(foot + axes * point);
    vec3 own = min(paint.rgb * mix(vec3(1.0), tint.rgb, paint.a), 1.0);
    color = finish(greyedOut(own, int(tint.a)) * light(axes * normal / size), up, false);
}
