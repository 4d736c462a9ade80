#version 330 core
// Coverage from the signed distance to a rounded box. No branches: a software renderer runs them all.

in vec2 local;
in vec4 fill;
flat in vec4 edge;
flat in vec4 box; // half size of the core, corner radius, edge width

out vec4 colour;

void main() {
    vec2 past = abs(local) - box.xy;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;
    float whole = clamp(0.5 - outside, 0.0, 1.0);
    float inner = clamp(0.5 - outside - box.w, 0.0, 1.0);
    colour = fill * inner + edge * (whole - inner);
}
