#version 330 core
// Positions arrive in the window's units. The camera is applied beforehand, in doubles, so nothing jitters far out.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 detail;
layout(location = 2) in vec4 colour;
uniform vec2 window;
out vec2 v_detail;
out vec4 v_colour;

void main() {
  gl_Position = vec4(2.0 * position.x / window.x - 1.0, 1.0 - 2.0 * position.y / window.y, 0.0, 1.0);
  v_detail = detail;
  v_colour = colour;
}
