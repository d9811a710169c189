#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <optional>
#include <set>

#include "base/platform.hpp"
#include "base/progress.hpp"
#include "base/terminal.hpp"
#include "base/words.hpp"
#include "cli/command.hpp"
#include "cli/project_flags.hpp"

namespace hitgrid::cli {
namespace {

constexpr int bad_call = 2;

void tell(std::string_view message) { ProgressLine::write(stderr, fmt::format("hitgrid: {}\n", message)); }

void print(std::string_view output) {
  if (ProgressLine::write(stdout, output)) return;
  throw InputError(
      fmt::format("cannot write to standard output: {}; the output is incomplete", std::strerror(errno)));
}

bool is_in_a_recording(std::string_view flag) {
  return flag == "--agents" || flag == "--tracks" || flag == "--casts" || flag == "--answers";
}

bool takes_recordings(const std::vector<Flag>& flags) {
  return std::ranges::count(flags, "--log", &Flag::name) > 0;
}

/// `--log` takes the place of the tables, even of those that are required.
void check_tables_or_log(const std::vector<Flag>& flags, const Call& call, const std::string& program) {
  for (const Flag& flag : flags) {
    if (!takes_recordings(flags) || !is_in_a_recording(flag.name)) continue;
    if (call.has("--log") && call.has(flag.name))
      throw InputError(fmt::format(
          "give --log or {}, not both: a recording holds the tracks, casts and answers", flag.name));
    if (flag.required && !call.has("--log") && !call.has(flag.name))
      throw InputError(fmt::format("{} is required, or else --log; see {} --help", flag.name, program));
  }
}

void add_flags(CLI::App& parser, const std::vector<Flag>& flags, const std::string& group) {
  for (const Flag& flag : flags) {
    if (parser.get_option_no_throw(flag.name) != nullptr) continue;
    const bool positional = !flag.name.starts_with('-');
    CLI::Option* option = nullptr;
    if (flag.value.empty() && !positional) {
      option = parser.add_flag(flag.name)->disable_flag_override(group == "Options");
    } else {
      option = parser.add_option(flag.name)->type_name(positional ? "" : flag.value);
      if (flag.repeats) option->expected(1, -1)->allow_extra_args(positional)->take_all();
      if (!flag.alone.empty()) option->expected(0, 1)->default_str(flag.alone);
    }
    option->description(flag.help)->required(flag.required &&
                                             !(takes_recordings(flags) && is_in_a_recording(flag.name)));
    if (!positional) option->group(group);
  }
}

/// Names the first word that the parser did not know, with the likeliest of `known`.
[[noreturn]] void refuse_word(std::string_view kind, const std::string& word,
                              const std::vector<std::string>& known, std::string_view program) {
  const auto likeliest =
      std::ranges::find_if(known, [&](const std::string& name) { return looks_like(word, name); });
  throw InputError(fmt::format("unknown {} {}; {}see {} --help", kind, in_quotes(word),
                               likeliest != known.end() ? fmt::format("try {}, or ", *likeliest) : "",
                               program));
}

void tell_notices(const Call& call) {
  std::set<std::string_view> told;  // A file that is read twice warns twice.
  for (const std::string& notice : call.notices) {
    if (told.insert(notice).second) tell(notice);
  }
}

int run(const Command& command, Call& call) {
  std::optional<ProgressLine> progress;
  // The line would cover what the user types.
  if (!call.reads_standard_input() || platform::kind_of(stdin) != platform::StreamKind::terminal)
    progress.emplace("hitgrid " + command.name);
  Outcome outcome = Outcome::done;
  call.print_now = print;
  call.tell_now = tell;
  try {
    outcome = command.run(call);
  } catch (const InputError&) {
    tell_notices(call);  // A misspelt column often explains the fault.
    throw;
  }
  tell_notices(call);
  const Progress writing("writing");
  print(call.output);
  if (call.more_output) call.more_output(print);
  return static_cast<int>(outcome);
}

int execute(const Command& command, std::vector<std::string> arguments) {
  const std::string program = "hitgrid " + command.name;
  CLI::App parser(command.summary, program);
  parser.get_formatter()->column_width(32);
  parser.allow_extras();
  add_flags(parser, command.flags, "Options");
  add_flags(parser, {{"--json", "", "Write JSON instead of CSV"}}, "Options");
  add_flags(parser, {project_flag()}, "Your engine's conventions");
  add_flags(parser, convention_flags(), "Your engine's conventions");
  std::string fault;
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    parser.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    print(parser.help());
    return 0;
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }

  std::map<std::string, std::vector<std::string>, std::less<>> values;
  std::vector<std::string> names;
  for (const CLI::Option* option : parser.get_options()) {
    names.push_back(option->get_name());
    if (option->count() > 0) values[option->get_name()] = option->results();
  }
  // A misspelt flag comes first, because it also leaves a required one missing.
  for (const std::string& word : parser.remaining()) {
    if (word != "--") refuse_word(word.starts_with('-') ? "flag" : "argument", word, names, program);
  }
  if (!fault.empty()) throw InputError(fmt::format("{}; see {} --help", fault, program));
  if (command.run == nullptr) throw InputError(command.name + " is not available");

  add_project_flags(names, values);
  Call call(std::move(values));
  check_tables_or_log(command.flags, call, program);
  return run(command, call);
}

std::string overview(const std::vector<Command>& all) {
  std::string text =
      "Hit tests, stencils, areas, position sync and formations for game servers.\n"
      "Usage: hitgrid COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : all) text += fmt::format("  {:<11}{}\n", command.name, command.summary);
  return text +
         "\n`hitgrid COMMAND --help` lists a command's flags, and `hitgrid --version` gives the version.\n"
         "Tables go to standard output as CSV, or as JSON with --json. A file named - is standard input.\n"
         "Exit status: 0 done, 1 a check found faults, 2 a bad call or bad input.\n";
}

int dispatch(const std::vector<std::string>& arguments) {
  const std::vector<Command> all = commands();
  if (arguments.empty()) throw InputError("a command is needed\n\n" + overview(all));
  const std::string& first = arguments[0];
  if (first == "help" && arguments.size() > 1) return dispatch({arguments[1], "--help"});
  const bool help = first == "--help" || first == "-h" || first == "help";
  if (help || first == "--version") {
    print(help ? overview(all) : "hitgrid " HITGRID_VERSION "\n");
    return 0;
  }
  std::vector<std::string> names;
  for (const Command& command : all) {
    if (command.name == first) return execute(command, {arguments.begin() + 1, arguments.end()});
    names.push_back(command.name);
  }
  refuse_word("command", first, names, "hitgrid");
}

}  // namespace
}  // namespace hitgrid::cli

int main(int count, char** arguments) {
  using namespace hitgrid;
  try {
    platform::prepare_streams();
    platform::ignore_closed_pipes();
    return cli::dispatch({arguments + std::min(count, 1), arguments + count});
  } catch (const std::bad_alloc&) {
    std::fputs("hitgrid: out of memory; split the input, or allow the program more\n", stderr);
  } catch (const std::exception& error) {
    cli::tell(error.what());
  }
  return cli::bad_call;
}
