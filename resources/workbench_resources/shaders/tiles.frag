// Outlines are smoothed here, by their distance in pixels, so they need no multisampling.

uniform float lineWidth;  // In pixels, on each side of an edge.

in float inward;
flat in vec3 body;
flat in vec4 band;
flat in vec3 line;
flat in float pip;
flat in float shadow;
out vec4 pixel;

#if defined(FEATURES) || defined(BORDERS)
in vec2 local;
#endif

#ifdef BORDERS
flat in vec3 fenced;
flat in vec3 parted;
flat in vec3 fence;
flat in vec4 flanks;

const float OWNER_BAND = 0.3, REGION_BAND = 0.09;  // As in lines.py.

// A band runs on past the ends of its edge, and so meets that of the next tile.
vec3 withBorders(vec3 color, float perPixel) {
    vec2 beside = 1.0 - flanks.xy * local.x - flanks.zw * local.y;
    vec3 depths = vec3(beside.x, inward, beside.y);
    vec3 toFence = mix(vec3(9.0), depths, fenced), toParting = mix(vec3(9.0), depths, parted);
    float fromOwners = min(toFence.x, min(toFence.y, toFence.z));
    float fromRegions = min(toParting.x, min(toParting.y, toParting.z));
    vec3 cover = clamp(
        0.5 + vec3(OWNER_BAND - fromOwners, 0.07 - fromOwners, REGION_BAND - fromRegions) / perPixel,
        0.0, 1.0);
    color = mix(color, mix(fence, 0.45 * fence, cover.y), cover.x);
    return mix(color, vec3(0.24, 0.24, 0.27), cover.z);
}
#endif

#ifdef FEATURES
flat in ivec3 river;
flat in vec3 water;
flat in vec4 token;

const vec2 EDGES[12] = vec2[](  // The middles of a hexagon's edges, and then of a pentagon's.
    vec2(0.75, 0.433), vec2(0.0, 0.866), vec2(-0.75, 0.433),
    vec2(-0.75, -0.433), vec2(0.0, -0.866), vec2(0.75, -0.433),
    vec2(0.655, 0.476), vec2(-0.25, 0.769), vec2(-0.809, 0.0),
    vec2(-0.25, -0.769), vec2(0.655, -0.476), vec2(0.0));

// The river runs from the middle of each edge that it crosses to a point between them.
float distanceToRiver() {
    vec3 sum = vec3(0.0, 0.0, 1.5);
    for (int k = 0; k < 6; k++) {
        sum += float(river.x >> k & 1) * vec3(river.z == 6 ? EDGES[k] : EDGES[6 + k], 1.0);
    }
    vec2 fork = sum.xy / sum.z, here = local - fork;
    float nearest = 9.0;
    for (int k = 0; k < 6; k++) {
        vec2 arm = (river.z == 6 ? EDGES[k] : EDGES[6 + k]) - fork;
        vec2 off = here - arm * max(dot(here, arm) / dot(arm, arm), 0.0);
        nearest = (river.x >> k & 1) == 1 ? min(nearest, dot(off, off)) : nearest;
    }
    return sqrt(nearest);
}

vec3 withFeatures(vec3 color) {
    float perPixel = max(0.7 * length(fwidth(local)), 1e-5);
    float bank = 0.07 + 0.055 * float(river.y) - distanceToRiver();
    color = mix(color, water, clamp(0.5 + bank / perPixel, 0.0, 1.0));
    float inside = (0.3 - length(local)) / perPixel;
    float shown = token.a * clamp(1.6 - 8.0 * perPixel, 0.0, 1.0);
    color = mix(color, 0.35 * token.rgb, shown * clamp(inside + 0.5, 0.0, 1.0));
    return mix(color, token.rgb, shown * clamp(inside - 0.6, 0.0, 1.0));
}
#endif

void main() {
    float perPixel = max(length(vec2(dFdx(inward), dFdy(inward))), 1e-5);
    vec3 color;
    if (shadow < 0.0) {
        // Walls darken toward the foot, with a seam at each terrace so that they can be counted.
        float seam = clamp(1.0 - abs(inward - round(inward)) / perPixel, 0.0, 1.0);
        color = body * (0.78 + 0.22 / (1.0 - 0.5 * min(inward, 0.0))) * (1.0 - 0.1 * seam);
    } else {
        color = mix(band.rgb, body, clamp(0.5 + (inward - band.a) / perPixel, 0.0, 1.0));
        color = mix(color, vec3(0.2, 0.16, 0.1), pip * clamp((inward - 0.7) / perPixel, 0.0, 1.0));
        float nearEdge = clamp(1.0 - 1.7 * inward, 0.0, 1.0);
        color *= 1.0 - shadow * nearEdge * nearEdge * vec3(1.0, 0.95, 0.75);
        float outline = clamp(max(lineWidth, 0.5) + 0.5 - inward / perPixel, 0.0, 1.0);
        color = mix(color, line, outline * min(2.0 * lineWidth, 1.0));
#ifdef BORDERS
        color = withBorders(color, perPixel);
#endif
    }
#ifdef FEATURES
    color = withFeatures(color);
#endif
    pixel = vec4(color, 1.0);
}
