#include "panels/kit/system_dialog.hpp"

#include <shobjidl.h>
#include <wrl/client.h>

#include <array>
#include <filesystem>

#include "base/windows/win32.hpp"

namespace hitgrid::sandbox {
namespace {

using Microsoft::WRL::ComPtr;
using platform::wide;

void describe(IFileDialog& dialog, const FileRequest& request, const std::string& folder) {
  FILEOPENDIALOGOPTIONS options = 0;
  dialog.GetOptions(&options);
  dialog.SetOptions(options | FOS_NOCHANGEDIR | FOS_FORCEFILESYSTEM);
  dialog.SetTitle(wide(request.title).c_str());
  ComPtr<IShellItem> start;
  if (SUCCEEDED(
          SHCreateItemFromParsingName(wide(folder).c_str(), nullptr, IID_PPV_ARGS(start.GetAddressOf()))))
    dialog.SetFolder(start.Get());
  if (request.save_as) {
    dialog.SetFileName(wide(*request.save_as).c_str());
    const std::wstring extension = std::filesystem::path(*request.save_as).extension().wstring();
    if (!extension.empty()) dialog.SetDefaultExtension(extension.substr(1).c_str());
  }
  std::wstring patterns;
  for (const std::string& extension : request.extensions)
    patterns.append(patterns.empty() ? L"*" : L";*").append(wide(extension));
  const std::array<COMDLG_FILTERSPEC, 2> kinds{
      {{patterns.c_str(), patterns.c_str()}, {L"All files", L"*.*"}}};
  if (!patterns.empty()) dialog.SetFileTypes(kinds.size(), kinds.data());
}

std::optional<std::string> show_over(HWND owner, const FileRequest& request, const std::string& folder) {
  ComPtr<IFileDialog> dialog;
  if (FAILED(CoCreateInstance(request.save_as ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                              CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf()))))
    return std::nullopt;
  describe(*dialog.Get(), request, folder);
  const HRESULT shown = dialog->Show(owner);
  if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return "";
  ComPtr<IShellItem> chosen;
  PWSTR name = nullptr;
  if (FAILED(shown) || FAILED(dialog->GetResult(chosen.GetAddressOf())) ||
      FAILED(chosen->GetDisplayName(SIGDN_FILESYSPATH, &name)))
    return std::nullopt;
  std::string path = platform::narrow(name);
  CoTaskMemFree(name);
  return path;
}

}  // namespace

SystemDialog system_dialog(const FileRequest& request, const std::string& folder) {
  return [owner = GetActiveWindow(), request, folder]() -> std::optional<std::string> {
    if (FAILED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED))) return std::nullopt;
    std::optional<std::string> path = show_over(owner, request, folder);
    CoUninitialize();
    return path;
  };
}

}  // namespace hitgrid::sandbox
