#include "render/renderer.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cstddef>
#include <stdexcept>

#include "embedded_shaders.hpp"

namespace hitgrid::sandbox {
namespace {

GLuint link_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  std::string log;
  std::array<char, 1024> text{};
  for (const auto& [stage, source] :
       {std::pair{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
    log += text.data();
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked != 0) return program;
  glGetProgramInfoLog(program, text.size(), nullptr, text.data());
  throw std::runtime_error("the graphics driver refused a shader: " + log + text.data());
}

void describe_attribute(GLuint index, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(index);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const auto* pointer = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(index, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, sizeof(Sketch::Vertex),
                        pointer);
}

}  // namespace

Renderer::Renderer()
    : programs_{link_program(shaders::shape_vert, shaders::shape_frag),
                link_program(shaders::mark_vert, shaders::mark_frag),
                link_program(shaders::shape_vert, shaders::picture_frag)} {
  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  describe_attribute(0, 2, GL_FLOAT, offsetof(Sketch::Vertex, x));
  describe_attribute(1, 2, GL_FLOAT, offsetof(Sketch::Vertex, detail_x));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Sketch::Vertex, colour));
}

Renderer::~Renderer() {
  for (const Texture& texture : textures_) glDeleteTextures(1, &texture.name);
  for (const GLuint program : programs_) glDeleteProgram(program);
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &vertex_array_);
}

void Renderer::bind_picture(const std::shared_ptr<const Picture>& picture) {
  const auto holding = [&](const std::shared_ptr<const Picture>& wanted) {
    return std::find_if(textures_.begin(), textures_.end(),
                        [&](const Texture& kept) { return kept.picture.lock() == wanted; });
  };
  if (const auto kept = holding(picture); kept != textures_.end()) {
    glBindTexture(GL_TEXTURE_2D, kept->name);
    return;
  }
  auto texture = holding(nullptr);
  if (texture == textures_.end()) {
    texture = textures_.emplace(textures_.end());
    glGenTextures(1, &texture->name);
  }
  texture->picture = picture;
  glBindTexture(GL_TEXTURE_2D, texture->name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               picture->pixels.data());
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glTexParameteri(GL_TEXTURE_2D, filter, picture->smooth ? GL_LINEAR : GL_NEAREST);
  }
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

void Renderer::draw(const Sketch& sketch, Vec2 window, double pixel_ratio) {
  const auto pixels = [&](double units) { return static_cast<GLint>(std::lround(units * pixel_ratio)); };
  const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
  glViewport(0, 0, pixels(window.x), pixels(window.y));
  glDisable(GL_SCISSOR_TEST);
  glClearColor(share(palette::canvas.r), share(palette::canvas.g), share(palette::canvas.b), 1);
  glClear(GL_COLOR_BUFFER_BIT);

  const Box& viewport = sketch.camera().viewport;
  glEnable(GL_SCISSOR_TEST);
  glScissor(pixels(viewport.min.x), pixels(window.y - viewport.max.y), pixels(viewport.size().x),
            pixels(viewport.size().y));
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  const std::vector<Sketch::Vertex>& vertices = sketch.vertices();
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Sketch::Vertex)),
               vertices.data(), GL_STREAM_DRAW);
  for (const GLuint program : programs_) {
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "window"), static_cast<float>(window.x),
                static_cast<float>(window.y));
    glUniform1f(glGetUniformLocation(program, "pixel_ratio"), static_cast<float>(pixel_ratio));
  }

  const std::vector<Sketch::Batch>& batches = sketch.batches();
  for (std::size_t index = 0; index < batches.size(); ++index) {
    const Sketch::Batch& batch = batches[index];
    const std::size_t end = index + 1 < batches.size() ? batches[index + 1].first : vertices.size();
    glUseProgram(programs_[static_cast<std::size_t>(batch.kind)]);
    if (batch.picture) bind_picture(batch.picture);
    glDrawArrays(batch.kind == Sketch::Batch::Kind::marks ? GL_POINTS : GL_TRIANGLES,
                 static_cast<GLint>(batch.first), static_cast<GLsizei>(end - batch.first));
  }
  glDisable(GL_SCISSOR_TEST);
}

Picture Renderer::read_back(int width, int height) {
  Picture picture{width, height, std::vector<Colour>(static_cast<std::size_t>(width) * height)};
  for (int row = 0; row < height; ++row) {
    glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.pixels[row * width]);
  }
  for (Colour& pixel : picture.pixels) pixel.a = 255;
  return picture;
}

}  // namespace hitgrid::sandbox
