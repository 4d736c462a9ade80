// The program's manifest makes UTF-8 the code page of its arguments, variables and narrow paths.
#include "platform/files.hpp"
#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

namespace fulcrum::platform {
namespace {

std::filesystem::path pathIn(const wchar_t* variable) {
    const wchar_t* value = _wgetenv(variable);
    return value == nullptr ? L"" : value;
}

FileLock noLock() {
    errno =
        std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
    return nullptr;
}

bool startedByClick() {
    static const bool alone = [] {
        DWORD process = 0;
        return GetConsoleProcessList(&process, 1) == 1 && isTerminal(stdout) && isTerminal(stderr);
    }();
    return alone;
}

} // namespace

void leaveOwnConsole() {
    if (startedByClick()) {
        FreeConsole();
    }
}

void showIfNoTerminal(const char* message) {
    if (startedByClick()) {
        MessageBoxA(nullptr, message, "Fulcrum", MB_ICONERROR);
    }
}

void prepareProcess() {
    SetErrorMode(SEM_FAILCRITICALERRORS); // a damaged plugin gets our message, and no dialog
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

std::filesystem::path installedAt() {
    std::wstring program(32768, L'\0'); // the longest path
    program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
    return std::filesystem::path(program).parent_path().parent_path();
}

std::filesystem::path homeFolder() { return pathIn(L"USERPROFILE"); }

std::filesystem::path configFolder() {
    const std::filesystem::path chosen = pathIn(L"XDG_CONFIG_HOME");
    return chosen.is_absolute() ? chosen : pathIn(L"APPDATA");
}

std::vector<std::filesystem::path> drives() {
    std::vector<std::filesystem::path> all;
    for (DWORD bits = GetLogicalDrives(), letter = 'A'; bits != 0; bits >>= 1U, ++letter) {
        if ((bits & 1U) != 0) {
            all.emplace_back(std::string{static_cast<char>(letter), ':', '\\'});
        }
    }
    return all;
}

std::FILE* openNewFile(const std::filesystem::path& file) {
    const int opened =
        _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return opened < 0 ? nullptr : _fdopen(opened, "wb");
}

FileLock lockFile(const std::filesystem::path& file, Locking how) {
    std::error_code absent;
    const bool folder =
        std::filesystem::is_directory(file, absent); // which cannot be locked itself
    const DWORD creation = folder                    ? OPEN_ALWAYS
                           : how == Locking::NewFile ? CREATE_NEW
                                                     : OPEN_EXISTING;
    HANDLE opened = CreateFileW((folder ? file / ".lock" : file).c_str(), GENERIC_READ,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (opened == INVALID_HANDLE_VALUE) {
        return noLock();
    }
    const FileLock lock(opened, CloseHandle);
    // A locked byte cannot be read or written, so it is one far past the file's end.
    OVERLAPPED place{};
    place.OffsetHigh = 1;
    const DWORD flags =
        LOCKFILE_EXCLUSIVE_LOCK | (how == Locking::Wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return LockFileEx(opened, flags, 0, 1, 0, &place) != 0 ? lock : noLock();
}

} // namespace fulcrum::platform
