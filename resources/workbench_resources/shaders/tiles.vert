// Every tile in view is a prism of 13 vertices, fetched by number: 0 to 5 are the rim of its top,
// 6 to 11 the foot of its walls, and 12 its middle. Vertex k or 6 + k comes last in the triangles
// along edge k, so the flat outputs describe that edge.

uniform isamplerBuffer inView;
uniform samplerBuffer middles;
uniform samplerBuffer corners;
uniform isamplerBuffer tileCorners;
uniform isamplerBuffer neighbors;
uniform float terraceHeight;
uniform float texturing;  // 0 where colours stand for numbers.
uniform float tokens;     // 0 where props stand for the resources.
uniform usamplerBuffer regions;

out float inward;       // On a top, 0 at the rim and 1 in the middle. On a wall, the terrace.
flat out vec3 body;
flat out vec4 band;     // The colour along this edge, and how far in it reaches.
flat out vec3 line;
flat out float pip;     // 1 for a dot in the middle, which marks a path.
flat out float shadow;  // Cast by a taller neighbour; negative on a wall.
#if defined(FEATURES) || defined(BORDERS)
out vec2 local;         // On the top, with corner k at k sixths or fifths of a turn from (1, 0).
#endif
#ifdef BORDERS
flat out vec3 fenced;   // 1 for a border between owners: at the edge before, this, and the next.
flat out vec3 parted;   // The same between regions.
flat out vec3 fence;
flat out vec4 flanks;   // The normals of the edges before and next: both x, and then both y.
#endif
#ifdef FEATURES
flat out ivec3 river;   // Its edges, its width, and the tile's number of sides.
flat out vec3 water;
flat out vec4 token;    // The colour of a resource, and 1 if there is one.
#endif

void main() {
    int tile = texelFetch(inView, gl_VertexID / 13).x;
    int vertex = gl_VertexID % 13;
    int sides = tile < PENTAGONS ? 5 : 6;
    int edge = vertex % 6 < sides ? vertex % 6 : 0;
    bool isFoot = vertex >= 6 && vertex < 12;

    Look look = lookOf(tile);
    int facing = texelFetch(neighbors, 6 * tile + edge).x;
    int previous = texelFetch(neighbors, 6 * tile + (edge == 0 ? sides : edge) - 1).x;
    Look across = lookOf(facing), before = lookOf(previous);
    vec3 middle = turn * texelFetch(middles, tile).xyz;
    vec3 corner = turn * texelFetch(corners, texelFetch(tileCorners, 6 * tile + edge).x).xyz;

    int terrace = isFoot ? min(look.terrace, min(across.terrace, before.terrace)) : look.terrace;
    vec3 place = (vertex == 12 ? middle : corner) * (1.0 + terraceHeight * float(terrace));
    gl_Position = projected(place);
    inward = vertex == 12 ? 1.0 : float(terrace - look.terrace);

    vec3 up = normalize(middle);
    vec3 spoke = normalize(corner - middle);
    vec3 outward = 0.866 * spoke + 0.5 * cross(up, spoke);
    uint mark = texelFetch(marks, tile).x;
    bool wet = look.terrace == 0;
    // No two tiles are quite alike, and slopes show on plains too wide to have a wall in view.
    float grain = float((uint(tile) * uint(tile) * 2654435761u) >> 24) / 255.0 - 0.5;
    float tone = 1.0 + texturing * ((wet ? 0.035 : 0.07) * grain + 0.1 * look.shade);
    vec3 color = marked(greyedOut(look.color * tone, tile), mark);
    pip = (mark & PATH) != 0u ? 1.0 : 0.0;
    body = finish(color * light(up), up, wet);
    line = body * (wet ? vec3(0.86, 0.90, 0.95) : vec3(0.76, 0.78, 0.82));
    float sunward = dot(outward, SUN);
    band = vec4(body * (1.03 + (wet ? 0.04 : 0.15) * sunward), 0.13);
    shadow = 0.0;
    if (across.terrace > look.terrace && terraceHeight > 0.0) {
        shadow = (wet ? 0.5 : 1.0) * clamp(0.3 + 0.3 * sunward, 0.16, 0.48);
    }
    if (across.terrace < look.terrace) band = vec4(body * (1.1 + 0.16 * sunward) + 0.03, 0.15);
    if (wet && across.terrace > 0) band = vec4(mix(body, vec3(1.0), 0.55), 0.2);
#ifdef BORDERS
    int after = texelFetch(neighbors, 6 * tile + (edge + 1) % sides).x;
    ivec3 owners = ivec3(before.owner, across.owner, lookOf(after).owner);
    uvec3 around = uvec3(
        texelFetch(regions, previous).x, texelFetch(regions, facing).x, texelFetch(regions, after).x);
    uint region = texelFetch(regions, tile).x;
    fenced = vec3(notEqual(owners, ivec3(look.owner))) * float(look.owner != 0 && !isFoot);
    parted = vec3(notEqual(around, uvec3(region))) * float(region != 0u && !isFoot);
    fence = greyedOut(playerColor(look.owner), tile) * light(up);
    float wedge = 6.2831853 / float(sides);
    vec2 turns = wedge * (float(edge) + vec2(-0.5, 1.5));
    flanks = vec4(cos(turns), sin(turns)) / cos(0.5 * wedge);
#endif
    if ((mark & (SELECTED | PROBLEM)) != 0u) {
        band = vec4(1.0, 1.0, 1.0, 0.2);
        line = vec3(0.2, 0.16, 0.1);
    } else if ((mark & BESIDE_SELECTED) != 0u) {
        // The pale tint alone cannot be told from desert.
        band = vec4(1.0, 1.0, 1.0, 0.13);
        line = vec3(0.45, 0.4, 0.3);
    }
#if defined(FEATURES) || defined(BORDERS)
    float angle = 6.2831853 * float(edge) / float(sides);
    local = vertex == 12 ? vec2(0.0) : vec2(cos(angle), sin(angle));
#endif
#ifdef FEATURES
    river = ivec3(look.riverEdges, look.riverWidth, sides);
    water = finish(marked(greyedOut(isFoot ? FOAM : WATER, tile), mark) * light(up), up, false);
    token = vec4(texelFetch(palette, RESOURCES + look.resource).rgb, look.resource != 0 ? tokens : 0.0);
#endif
    if (isFoot) {
        body = finish(color * vec3(0.92, 0.82, 0.74) * light(outward), up, false);
        shadow = -1.0;
    }
}
