#version 330 core

in vec2 local;
in vec2 tile;
flat in vec2 halfSize;
flat in vec4 region;
flat in vec2 texelsPerPixel;
flat in float smoothed;
flat in vec2 repeats;
flat in float opacity;
flat in float upright;

uniform sampler2D atlas; // premultiplied

out vec4 colour;

void main() {
    vec2 texel = fract(clamp(tile, vec2(0.0), repeats * 0.99999)) * region.zw;
    // Pixel art keeps square texels, blended over one pixel only.
    vec2 seam = floor(texel + 0.5);
    vec2 sharp = seam + clamp((texel - seam) / min(texelsPerPixel, 1.0), -0.5, 0.5);
    // Sampling keeps inside the image, at whichever level of detail.
    float level = clamp(0.5 * log2(texelsPerPixel.x * texelsPerPixel.y), 0.0, 4.0);
    vec2 inset = min(vec2(0.5 * exp2(ceil(level))), 0.5 * region.zw);
    texel = clamp(mix(sharp, texel, smoothed), inset, region.zw - inset);
    vec2 covered = clamp(halfSize - abs(local) + 0.5, 0.0, 1.0);
    // Upright edges are hard, or the background would show between two tiles.
    covered = mix(covered, step(0.49, covered), upright);
    colour = opacity * covered.x * covered.y *
             textureLod(atlas, (region.xy + texel) / vec2(textureSize(atlas, 0)), level);
}
