#include "io/areas/area_table.hpp"
#include "io/encounter/agents.hpp"
#include "io/encounter/answers.hpp"
#include "io/encounter/casts.hpp"
#include "io/encounter/skills.hpp"
#include "io/tables/table_document.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {
namespace {

/// The other files of a call, for the fuzzed one to refer to.
struct Neighbours {
  io::Notices notices;
  io::TextFile agents{"agents.csv", "id,x,y\n1,0,0\n2,5,5\n0x3,9,9\n"};
  io::TextFile casts{"casts.csv", "id,shape,x,y,radius\n1,circle,0,0,5\n2,circle,9,9,1\n"};
  io::SkillTable skills = io::read_skills({"skills.csv", "skill,shape,angle\ncleave,fan,90\n"}, {}, notices);
  io::Encounter encounter = io::read_encounter({.agents = &agents, .casts = &casts}, {}, notices);
};

const Neighbours& neighbours() {
  static const Neighbours files;
  return files;
}

void agents(const Input& in, io::Notices& notices) {
  const auto table = accepted([&] { return io::read_agents(in.file, in.conventions, notices); });
  if (!table) return;
  const auto again = io::read_agents({"again", io::write_agents(table->ids, table->agents)}, {}, notices);
  require(again.ids == table->ids && again.agents == table->agents, "agents read back the same");
}

void casts(const Input& in, io::Notices& notices) {
  const io::CastContext context{.skills = &neighbours().skills, .timed = in.conventions.clockwise};
  const auto read = accepted([&] { return io::read_casts(in.file, context, in.conventions, notices); });
  if (!read) return;
  const auto again =
      io::read_casts({"again", io::write_casts(*read, {}, context.timed)}, context, {}, notices);
  require(again.size() == read->size(), "as many casts read back");
  for (std::size_t index = 0; index < again.size(); ++index) {
    const Cast& cast = (*read)[index].cast;
    validate(cast);
    require(again[index].cast.shape == cast.shape && again[index].cast.position == cast.position,
            "casts read back the same");
  }
}

void tracks(const Input& in, io::Notices& notices) {
  const auto read = accepted([&] { return io::read_tracks(in.file, in.conventions, notices); });
  if (!read) return;
  require(io::read_tracks({"again", io::write_tracks(*read)}, {}, notices) == *read,
          "tracks read back the same");
  for (const io::Track& track : *read) {
    const auto midway = track.at(track.samples.front().time / 2 + track.samples.back().time / 2);
    if (midway) validate(*midway);
  }
}

void areas(const Input& in, io::Notices& notices) {
  const auto read = accepted([&] { return io::read_area_table(in.file, in.conventions, notices); });
  if (!read) return;
  require(io::read_area_table({"again", io::write_area_table(*read)}, {}, notices).areas == read->areas,
          "areas read back the same");
}

void answers(const Input& in, io::Notices& notices) {
  const io::Encounter& encounter = neighbours().encounter;
  const auto read = accepted([&] { return io::read_answers(in.file, encounter, in.conventions, notices); });
  if (!read) return;
  require(io::read_answers({"again", io::write_answers(*read, encounter)}, encounter, {}, notices) == *read,
          "answers read back the same");
}

void skills(const Input& in, io::Notices& notices) {
  const auto open = [&](const io::TextFile& file) {
    return io::TableDocument(file, io::skill_layout(), in.conventions, notices);
  };
  auto document = accepted([&] { return open(in.file); });
  if (!document) return;
  require(document->file().text == in.file.text, "an unedited table is written as it came");

  const auto read = accepted([&] { return io::read_skills(in.file, in.conventions, notices); });
  if (!read) return;
  require(read->skills.size() == document->rows(), "the editor sees the reader's rows");
  const std::size_t row = document->add_row();
  const std::string name = "=a \"b\", c;\td";
  document->set_text(row, document->column("skill"), name);
  document->set_text(row, document->column("shape"), "circle");
  document->set_number(row, document->ensure_column("radius"), 2.5);
  const io::TableDocument again = open(document->file());
  require(again.rows() == row + 1 && again.text(row, again.column("skill")) == name, "a new row reads back");
}

}  // namespace

void tables(std::string_view bytes) {
  const auto in = input_of("table.csv", bytes);
  if (!in) return;
  accepted([&] { return io::encode_text(in->file); });
  io::Notices notices;

  // Looking in vain for a header is slow, so each reader waits for the name of one of its columns.
  std::string lower = in->file.text;
  for (char& letter : lower) letter |= ' ';
  const auto names = [&](std::string_view column) { return lower.find(column) != std::string::npos; };
  if (names("shape") && names("id")) casts(*in, notices);
  if (names("skill")) skills(*in, notices);
  if (names("time")) tracks(*in, notices);
  if (names("area")) areas(*in, notices);
  if (names("agent")) answers(*in, notices);
  if (!names("shape") && !names("time") && !names("area")) agents(*in, notices);
}

}  // namespace hitgrid::fuzz
