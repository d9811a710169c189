#version 330 core
in vec2 v_detail;
in vec4 v_colour;
uniform sampler2D picture;
out vec4 result;

void main() { result = texture(picture, v_detail) * v_colour; }
