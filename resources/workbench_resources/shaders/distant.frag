// A planet whose tiles are too small for triangles. Each pixel finds its tile as locator.py does,
// so the cost follows the size of the view and not the number of tiles.

uniform isamplerBuffer table;
uniform int tableSide;
uniform vec3 faceCenters[20];
uniform mat3 toTable[20];  // From a direction to (column, row, 1), up to a factor.

in vec2 clip;
out vec4 pixel;

int tileAt(vec3 direction) {
    int face = 0;
    float best = -1.0;
    for (int each = 0; each < 20; each++) {
        float nearness = dot(direction, faceCenters[each]);
        face = nearness > best ? each : face;
        best = max(best, nearness);
    }
    vec3 place = toTable[face] * direction;
    vec3 cube = vec3(place.xy, -place.x - place.y) / place.z;
    vec3 nearest = round(cube), off = abs(nearest - cube);
    float excess = nearest.x + nearest.y + nearest.z;
    if (off.x > off.y && off.x > off.z) nearest.x -= excess;
    else if (off.y > off.z) nearest.y -= excess;
    return texelFetch(table, (face * tableSide + int(nearest.y)) * tableSide + int(nearest.x)).x;
}

void main() {
    vec3 ray = normalize(vec3(clip / lens, -1.0));
    float closest = -eye * ray.z;
    float depth = 1.0 - eye * eye * dot(ray.xy, ray.xy);
    float cover = clamp(0.5 + depth / fwidth(depth), 0.0, 1.0);
    if (cover == 0.0) discard;
    vec3 up = vec3(0.0, 0.0, eye) + ray * (closest - sqrt(max(depth, 0.0)));
    int tile = tileAt(up * turn);
    Look look = lookOf(tile);
    vec3 color = look.color * (1.0 + 0.3 * look.shade);
    color = mix(color, WATER, look.riverWidth == 0 ? 0.0 : 0.3 + 0.17 * float(look.riverWidth));
    color = look.border ? playerColor(look.owner) : color;
    color = marked(greyedOut(color, tile), texelFetch(marks, tile).x);
    pixel = vec4(finish(color * light(up), up, look.terrace == 0), cover);
}
