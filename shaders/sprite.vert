#version 330 core
// One instance is an image on a body. Lengths are in pixels from the camera's centre.

layout(location = 0) in vec4 place;    // centre, unit axis
layout(location = 1) in vec4 extent;   // half size, which is below zero if flipped, then repeats
layout(location = 2) in vec4 regionIn; // corner and size in the atlas, in texels
layout(location = 3) in vec2 look;     // 1 if smoothed, then opacity

uniform vec4 toClip; // scale, then offset

out vec2 local;
out vec2 tile; // 0 to 1 across each repeat, from the top left
flat out vec2 halfSize;
flat out vec4 region;
flat out vec2 texelsPerPixel;
flat out float smoothed;
flat out vec2 repeats;
flat out float opacity;
flat out float upright;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    halfSize = max(abs(extent.xy), 1e-3);
    local = (halfSize + 0.5) * corner;
    tile = (0.5 + vec2(0.5, -0.5) * sign(extent.xy) * local / halfSize) * extent.zw;
    region = regionIn;
    texelsPerPixel = regionIn.zw * extent.zw / (2.0 * halfSize);
    smoothed = look.x;
    opacity = look.y;
    upright = abs(place.z * place.w) < 1e-5 ? 1.0 : 0.0;
    repeats = extent.zw;
    vec2 position = place.xy + local.x * place.zw + local.y * vec2(-place.w, place.z);
    gl_Position = vec4(position * toClip.xy + toClip.zw, 0.0, 1.0);
}
