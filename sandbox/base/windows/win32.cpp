#include "base/windows/win32.hpp"

#include <fmt/format.h>
#include <io.h>

#include <array>

namespace hitgrid::platform {

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                    static_cast<int>(result.size())));
  return result;
}

std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                    static_cast<int>(result.size()), nullptr, nullptr));
  return result;
}

std::string error_text(DWORD error) {
  std::array<wchar_t, 512> words{};
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                      error, 0, words.data(), static_cast<DWORD>(words.size()), nullptr);
  const std::string text = narrow({words.data(), length});
  return length > 0 ? text.substr(0, text.find_last_not_of(". \r\n") + 1) : fmt::format("error {}", error);
}

Handle own(HANDLE handle) {
  return handle == nullptr || handle == INVALID_HANDLE_VALUE ? nullptr : Handle(handle, CloseHandle);
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives a handle as a number.
HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

Handle look_at(const std::string& path) {
  return own(CreateFileW(wide(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                         nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace hitgrid::platform
