#include "panels/kit/system_dialog.hpp"

#include <filesystem>

#include "base/platform.hpp"

namespace hitgrid::sandbox {
namespace {

std::optional<std::string> run_zenity(const std::vector<std::string>& arguments) {
  const std::optional<platform::ProgramResult> result = platform::run_program(arguments);
  if (!result || result->status > 1) return std::nullopt;
  return result->status == 0 ? result->output.substr(0, result->output.find_last_not_of('\n') + 1) : "";
}

std::vector<std::string> zenity_arguments(const FileRequest& request, const std::string& folder) {
  std::vector<std::string> arguments{
      "zenity", "--file-selection", "--title=" + request.title,
      "--filename=" + (std::filesystem::path(folder) / request.save_as.value_or("")).string()};
  if (request.save_as) arguments.insert(arguments.end(), {"--save", "--confirm-overwrite"});
  std::string patterns;
  for (const std::string& extension : request.extensions) patterns += " *" + extension;
  if (!patterns.empty())
    arguments.insert(arguments.end(), {"--file-filter=" + patterns.substr(1), "--file-filter=*"});
  return arguments;
}

}  // namespace

SystemDialog system_dialog(const FileRequest& request, const std::string& folder) {
  if (!platform::has_program("zenity")) return {};
  return [arguments = zenity_arguments(request, folder)] { return run_zenity(arguments); };
}

}  // namespace hitgrid::sandbox
