#include "app/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include "io/text/pairs.hpp"
#include "panels/shell/project_files.hpp"

namespace hitgrid::sandbox {
namespace {

template <class Whole>
Whole whole_number(std::string_view flag, std::string_view text, Whole least, Whole most) {
  Whole value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
    throw InputError(fmt::format("{}: \"{}\" is not a whole number from {} to {}", flag, text, least, most));
  }
  return value;
}

Vec2 window_size(const std::string& text) {
  const std::size_t times = text.find('x');
  if (times == std::string::npos)
    throw InputError(fmt::format("--size: \"{}\" is not WxH, such as 1280x720", text));
  return {static_cast<double>(whole_number("--size", text.substr(0, times), 320, 8192)),
          static_cast<double>(whole_number("--size", text.substr(times + 1), 240, 8192))};
}

void add_convention_flags(CLI::App& app, io::Conventions& conventions) {
  for (const io::ConventionFlag& flag : io::convention_flags()) {
    const std::string name(flag.name);
    const auto take = [&conventions, &flag, name](const std::string& text) {
      io::at_place({name}, [&] { flag.set(conventions, text); });
    };
    CLI::Option* option =
        flag.value.empty() ? app.add_flag(name) : app.add_option(name)->type_name(std::string(flag.value));
    if (flag.repeats) option->take_all();
    option->description(std::string(flag.help))->each(take);
  }
}

void add_project(const CLI::App& app, io::Project project, Options& options) {
  std::erase_if(project.settings, [&](const io::ProjectSetting& setting) {
    const CLI::Option* const typed = app.get_option_no_throw(setting.flag);
    return typed != nullptr && typed->count() > 0 && setting.flag != "--columns";
  });
  apply_project(project, options.conventions, options.walls);
  options.project = std::make_shared<const io::Project>(std::move(project));
}

void add_wall_flags(CLI::App& app, WallRequest& walls) {
  const auto add = [&](const char* name, const char* value, const char* help,
                       const std::function<void(const std::string&)>& take) {
    const auto placed = [name, take](const std::string& text) { io::at_place({name}, [&] { take(text); }); };
    return app.add_option(name)->type_name(value)->description(help)->each(placed);
  };
  add("--walls", "FILE[@MAP]", "Walls for the scene or the import; may be repeated",
      [&](const std::string& text) { walls.files.push_back(text); })
      ->take_all();
  add("--walls-at", "X,Y", "Moves all walls",
      [&](const std::string& text) { walls.options.at = io::parse_point(text); });
  add("--tile", "W[xH]", "The size of a tile",
      [&](const std::string& text) { walls.options.tile = io::parse_cell_size(text); });
  add("--wall-layer", "NAME", "A Tiled layer of walls; may be repeated", [&](const std::string& text) {
    walls.options.layers.push_back(text);
  })->take_all();
  add("--sight", "RULE", "For imported casts without their own: centre, caster, both, path or none",
      [&](const std::string& text) { walls.sight = static_cast<Sight>(choice_among(text, sight_names())); });
  add("--lines", "RULE", "How tile grids are tested: exact, centres, bresenham or floor",
      [&](const std::string& text) {
        walls.lines = static_cast<TileLine>(choice_among(text, tile_line_names()));
      });
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  CLI::App app("Shows hit tests, areas and position sync live, with their cost and their errors.",
               "hitgrid-sandbox");
  app.set_version_flag("--version", "hitgrid-sandbox " HITGRID_VERSION);
  const auto flag = [&](const char* name, const char* value, const char* help,
                        const std::function<void(const std::string&)>& take) {
    app.add_option_function<std::string>(name, take, help)->type_name(value);
  };
  const auto into = [](std::string& target) { return [&target](const std::string& text) { target = text; }; };
  app.add_option("SCENE", options.inputs, "A scene's name, or scenes, maps, stencils and tables to open")
      ->type_name("");
  app.add_flag("--list", options.list, "Print the scenes' names");
  flag("--agents", "N", "The size of the crowd", [&](const std::string& text) {
    options.crowd.agents = whole_number<std::int64_t>("--agents", text, 0, max_crowd);
  });
  flag("--seed", "N", "The seed of the crowd", [&](const std::string& text) {
    options.crowd.seed = whole_number<std::uint64_t>("--seed", text, 0, UINT64_MAX);
  });
  flag("--size", "WxH", "The size of the window",
       [&](const std::string& text) { options.size = window_size(text); });
  flag("--scale", "S", "The size of the interface, 0.5 to 4; by default it follows the screen",
       [&](const std::string& text) {
         char* end = nullptr;
         options.scale = std::strtod(text.c_str(), &end);
         if (*end != '\0' || !(*options.scale >= 0.5 && *options.scale <= 4)) {
           throw InputError(fmt::format("--scale: \"{}\" is not a number from 0.5 to 4", text));
         }
       });
  flag("--workspace", "NAME", "The tab to start on", into(options.workspace));
  flag("--plugin", "FILE", "A shared library with your own hit test, as algorithm B", into(options.plugin));
  flag("--frames", "N", "Run this many fixed steps without waiting, write the files asked for, and exit",
       [&](const std::string& text) {
         options.frames = whole_number<std::int64_t>("--frames", text, 1, 100'000'000);
       });
  flag("--screenshot", "F.png", "Write the last frame here", into(options.screenshot));
  flag("--timings", "F.csv", "Write each frame's times here", into(options.timings));
  std::optional<std::string> project;
  flag("--project", "FILE", "A hitgrid.toml with your game's conventions, rule, skills and walls",
       [&](const std::string& path) { project = path; });
  add_convention_flags(app, options.conventions);
  add_wall_flags(app, options.walls);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See --help.", error.what()));
  }
  if (project) add_project(app, io::read_project(*project), options);
  return options;
}

}  // namespace hitgrid::sandbox
