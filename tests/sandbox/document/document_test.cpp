#include <gtest/gtest.h>

#include "document/document.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using test::small_crowd;

TEST(Document, AnAlgorithmIsNoUnsavedWorkAndAnyOtherEditEndsTheCaptionsAnswer) {
  Scene opened = small_crowd();
  opened.caption = "Finding: one.\n Look here.\nRight answer: it hits 1.";
  Document document;
  document.open(opened);
  document.choose_algorithms("dot as B", [](Scene& scene) { scene.b = "dot"; });
  document.apply_edits();
  EXPECT_FALSE(document.unsaved());
  EXPECT_EQ(document.scene()->caption, opened.caption);
  document.edit("Resize", [](Scene& scene) { scene.casts[0].cast.shape.radius = 1; });
  document.choose_algorithms("polar as B", [](Scene& scene) { scene.b = "polar"; });
  document.apply_edits();
  EXPECT_TRUE(document.unsaved());
  EXPECT_EQ(document.scene()->caption, " Look here.");
  document.undo();
  EXPECT_TRUE(document.unsaved());
  for (const char* b : {"dot", "stencil"}) {
    document.undo();
    EXPECT_EQ(document.scene()->b, b);
    EXPECT_FALSE(document.unsaved());
    EXPECT_EQ(document.scene()->caption, opened.caption);
  }
}

TEST(Document, AGestureUndoesAsOneAndARefusedEditChangesNothing) {
  Document document;
  document.open(small_crowd());
  const auto resize = [&](double radius) {
    document.edit("Resize", [radius](Scene& scene) { scene.casts[0].cast.shape.radius = radius; });
    return document.apply_edits();
  };
  const auto radius = [&] { return document.scene()->casts[0].cast.shape.radius; };
  resize(1);
  resize(2);
  document.end_gesture();
  resize(3);
  EXPECT_EQ(resize(-1), std::vector<std::string>{"Resize: cast 1: radius is -1, but must not be negative"});
  EXPECT_EQ(radius(), 3);
  document.undo();
  EXPECT_EQ(radius(), 2);
  document.undo();
  EXPECT_EQ(radius(), 150);
  EXPECT_FALSE(document.unsaved());
  document.redo();
  EXPECT_EQ(radius(), 2);
  resize(4);
  EXPECT_EQ(document.redo_label(), "");
}

}  // namespace
}  // namespace hitgrid::sandbox
