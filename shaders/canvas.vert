#version 330 core
// One instance is a rounded box, a plain quad, or a polygon's wedge. Lengths are in pixels from the
// camera's centre. A wedge has the ends of its side in `first`, and its tip and edge in `second`.

layout(location = 0) in vec4 first;  // box: centre, unit axis.       quad: corners 0 and 1
layout(location = 1) in vec4 second; // box: half size, radius, edge. quad: corners 2 and 3
layout(location = 2) in vec4 fillIn; // quad: the colour of corners 0 and 1
layout(location = 3) in vec4 edgeIn; // quad: the colour of corners 2 and 3
layout(location = 4) in float form;  // 0 box, 1 quad, 2 wedge

uniform vec4 toClip; // scale, then offset

out vec2 local;
out vec4 fill;
flat out vec4 edge;
flat out vec4 box;

vec4 premultiplied(vec4 colour) { return vec4(colour.rgb * colour.a, colour.a); }

void main() {
    bool right = (gl_VertexID & 1) != 0;
    bool top = (gl_VertexID & 2) != 0;
    vec2 position;
    edge = premultiplied(edgeIn);
    fill = premultiplied(fillIn);
    if (form > 1.5) {
        vec2 side = first.zw - first.xy;
        vec2 rise = second.xy - first.xy;
        float height = max(abs(side.x * rise.y - side.y * rise.x) / max(length(side), 1e-6), 0.25);
        // It reaches half a pixel past its side, which the shader takes for one side of a box.
        position = second.xy + (top ? 0.0 : 1.0 + 0.5 / height) * ((right ? first.zw : first.xy) - second.xy);
        local = vec2(top ? 8.0 : height + 8.5, 0.0);
        box = vec4(vec2(height + 8.0), 0.0, second.w);
    } else if (form > 0.5) {
        vec4 pair = top ? second : first;
        position = right ? pair.zw : pair.xy;
        fill = top ? edge : fill;
        // Every pixel lies deep inside this box, so it takes the fill.
        local = vec2(0.0);
        box = vec4(8.0, 8.0, 0.0, 0.0);
    } else {
        local = (second.xy + 0.5) * vec2(right ? 1.0 : -1.0, top ? 1.0 : -1.0);
        position = first.xy + local.x * first.zw + local.y * vec2(-first.w, first.z);
        box = vec4(second.xy - second.z, second.zw);
    }
    gl_Position = vec4(position * toClip.xy + toClip.zw, 0.0, 1.0);
}
