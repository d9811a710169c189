#include "app/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <hitgrid/geometry/checks.hpp>

#include "io/text/numbers.hpp"
#include "io/text/pairs.hpp"
#include "panels/shell/project_files.hpp"

namespace hitgrid::sandbox {
namespace {

template <class Whole>
Whole whole_number(std::string_view flag, std::string_view text, Whole least, Whole most) {
  Whole value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
    io::fail({std::string(flag)},
             fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most));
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

void add_convention_flags(CLI::App& app, Options& options) {
  for (const io::ConventionFlag& flag : io::convention_flags()) {
    const std::string name(flag.name);
    const auto take = [&options, &flag, name](const std::string& text) {
      io::at_place({name}, [&] { flag.set(options.conventions, text); });
      options.import_request.given_flags.push_back(name);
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
  apply_project(project, options.conventions, options.walls, options.import_request);
  options.project = std::make_shared<const io::Project>(std::move(project));
}

/// A function that adds a flag, whose errors begin with its name.
auto flag_adder(CLI::App& app) {
  return [&app](const char* name, const char* value, const char* help,
                const std::function<void(const std::string&)>& take) {
    const auto placed = [name, take](const std::string& text) { io::at_place({name}, [&] { take(text); }); };
    return app.add_option(name)->type_name(value)->description(help)->each(placed);
  };
}

void add_log_flags(CLI::App& app, Options& options) {
  const auto add = flag_adder(app);
  ImportRequest& request = options.import_request;
  const auto seconds = [](double& target) {
    return [&target](const std::string& text) {
      target = io::parse_number(text);
      check_size("it", target);
    };
  };
  add("--log", "FILE", "A recording; - follows standard input",
      [&](const std::string& text) { request.recording = text; });
  app.add_flag("--follow", options.follow, "Follow the recording as it grows or is rotated");
  app.add_flag("--pause-on-fault", options.pause_on_fault, "Pause a followed recording at each fault");
  add("--memory", "MB", "The most that a followed recording's past may take (default 512)",
      [&](const std::string& text) {
        request.stream_memory = whole_number<std::size_t>("", text, 1, 1'000'000) << 20;
      });
  add("--settle", "S", "Judge a recording's cast this many seconds after it lands (default 1)",
      seconds(request.settle));
  add("--rewind", "S", "A log's casts meet the agents as they stood this much earlier",
      seconds(request.rewind));
  add("--skills", "FILE", "Named rows that fill in what an imported cast leaves blank",
      [&](const std::string& text) { request.skills = text; });
  add("--stencils", "FILE", "Stencils for imported casts to name; repeat it, or give a folder",
      [&](const std::string& text) { request.stencils += (request.stencils.empty() ? "" : "; ") + text; })
      ->take_all();
  add("--cell", "W[xH]", "The cell of an import (default: one that suits a log's casts)",
      [&](const std::string& text) {
        request.cell = io::parse_cell_size(text);
        request.cell_given = true;
      });
}

void add_wall_flags(CLI::App& app, WallRequest& walls) {
  const auto add = flag_adder(app);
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
  app.add_option("SCENE", options.inputs,
                 "A scene's name, or scenes, recordings, maps, stencils and tables to open")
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
  add_log_flags(app, options);
  add_convention_flags(app, options);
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
