#pragma once

#include <string>

#include "panels/kit/imgui_compat.hpp"

namespace hitgrid::sandbox {

/// A bare text box, whose `id` is "##" and its name. It keeps the bytes that Dear ImGui cannot hold, such as
/// an emoji or a file name that is not UTF-8.
bool text_input(const char* id, const char* placeholder, std::string& value, ImGuiInputTextFlags flags = 0,
                ImGuiInputTextCallback callback = nullptr, void* callback_data = nullptr);

}  // namespace hitgrid::sandbox
