#version 330 core
// Put in front of every planet shader. Light is worked out in view space: x right, y up, z near.

uniform mat3 turn;    // From planet space to view space.
uniform float eye;    // The distance from the planet's centre to the eye.
uniform vec2 lens;    // Clip-space units to a unit of slope.
uniform vec2 depthRange;
uniform bool pentagonsOnly;
uniform usamplerBuffer looks;  // As `Drawing.looks` in drawing.py.
uniform usamplerBuffer marks;
uniform samplerBuffer palette;  // The players' colours by id, and then the resources'.

const vec3 SUN = vec3(-0.48, 0.60, 0.64);
const vec3 HAZE = vec3(0.72, 0.90, 1.0);
const vec3 WATER = vec3(0.165, 0.56, 0.9), FOAM = vec3(0.66, 0.86, 1.0);
const int PENTAGONS = 12, RESOURCES = 256;
// As `Mark` in drawing.py.
const uint POINTED = 1u, BESIDE_POINTED = 2u, SELECTED = 4u, BESIDE_SELECTED = 8u;
const uint PATH = 16u, PROBLEM = 32u;

struct Look {
    vec3 color;
    float shade;
    int terrace;
    int owner;
    bool border;
    int riverWidth;
    int riverEdges;  // A bit for each edge that the river crosses.
    int resource;
};

Look lookOf(int tile) {
    uvec2 words = texelFetch(looks, tile).xy;
    vec4 first = vec4((uvec4(words.x) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    ivec4 second = ivec4((uvec4(words.y) >> uvec4(0, 8, 16, 24)) & 255u);
    return Look(
        first.rgb, 2.0 * first.a - 1.0, second.x, second.y & 31, second.z > 127,
        second.y >> 5, second.z & 63, second.w);
}

vec4 projected(vec3 place) {
    float away = eye - place.z;
    float depth = (away * (depthRange.x + depthRange.y) - 2.0 * depthRange.x * depthRange.y)
        / (depthRange.y - depthRange.x);
    return vec4(place.xy * lens, depth, away);
}

vec3 playerColor(int player) {
    return texelFetch(palette, player).rgb;
}

vec3 greyedOut(vec3 color, int tile) {
    float grey = 0.35 + 0.45 * dot(color, vec3(0.3, 0.55, 0.15));
    return pentagonsOnly && tile >= PENTAGONS ? vec3(grey) : color;
}

vec3 marked(vec3 color, uint mark) {
    if ((mark & PROBLEM) != 0u) color = mix(color, vec3(1.0, 0.25, 0.2), 0.65);
    if ((mark & SELECTED) != 0u) color = mix(color, vec3(1.0, 0.92, 0.3), 0.8);
    else if ((mark & PATH) != 0u) color = mix(color, vec3(1.0, 0.85, 0.25), 0.85);
    else if ((mark & BESIDE_SELECTED) != 0u) color = mix(color, vec3(1.0, 1.0, 0.8), 0.45);
    if ((mark & POINTED) != 0u) color = mix(color, vec3(1.0), 0.45);
    else if ((mark & BESIDE_POINTED) != 0u) color = mix(color, vec3(1.0), 0.24);
    return color;
}

// Warm sunlight that wraps a little way round, and cool light from the sky.
vec3 light(vec3 normal) {
    float sun = clamp(0.46 + 0.62 * dot(normal, SUN), 0.0, 1.0);
    return vec3(0.54, 0.48, 0.35) * sun + vec3(0.53, 0.58, 0.70) + 0.03 * normal.y;
}

// The glint on water, and the air that thickens toward the rim.
vec3 finish(vec3 color, vec3 up, bool wet) {
    vec3 toEye = normalize(vec3(0.0, 0.0, eye) - up);
    float glint = pow(max(dot(up, normalize(SUN + toEye)), 0.0), 36.0);
    float rim = 1.0 - clamp(dot(up, toEye), 0.0, 1.0);
    color += wet ? glint * vec3(0.16, 0.15, 0.08) : vec3(0.0);
    return mix(color, HAZE, (wet ? 0.4 : 0.16) * rim * rim * rim);
}
