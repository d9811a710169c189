#version 330 core
flat in vec2 v_detail;
flat in vec4 v_colour;
out vec4 result;

void main() {
  float radius = v_detail.x;
  vec2 p = abs(gl_PointCoord - 0.5) * (2.0 * radius + 1.0);
  float stroke = max(0.8, 0.2 * radius);
  float outside = length(p) - radius;  // A disc; the others follow in the order of Mark.
  if (v_detail.y > 3.5) outside = max(p.x, p.y) - 0.85 * radius;
  else if (v_detail.y > 2.5) outside = 0.707 * (p.x + p.y - radius);
  else if (v_detail.y > 1.5) outside = max(0.707 * abs(p.x - p.y) - stroke, 0.707 * (p.x + p.y) - 1.1 * radius);
  else if (v_detail.y > 0.5) outside = abs(outside + stroke) - stroke;
  result = vec4(v_colour.rgb, v_colour.a * clamp(0.5 - outside, 0.0, 1.0));
}
