#version 330 core
// The detail is the mark's radius and its kind.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 detail;
layout(location = 2) in vec4 colour;
uniform vec2 window;
uniform float pixel_ratio;
flat out vec2 v_detail;
flat out vec4 v_colour;

void main() {
  gl_Position = vec4(2.0 * position.x / window.x - 1.0, 1.0 - 2.0 * position.y / window.y, 0.0, 1.0);
  v_detail = vec2(detail.x * pixel_ratio, detail.y);
  v_colour = colour;
  gl_PointSize = 2.0 * v_detail.x + 1.0;
}
