#version 330 core
// The detail is the distance from a line's middle, and half its width.
in vec2 v_detail;
in vec4 v_colour;
out vec4 result;

void main() {
  result = vec4(v_colour.rgb, v_colour.a * clamp(v_detail.y + 0.5 - abs(v_detail.x), 0.0, 1.0));
}
