// A file chooser within the window, so that it needs nothing of the desktop.
#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

struct FileRequest {
    std::string title{};
    std::string verb = "Open";
    std::string extension = ".json"; ///< of the files that it lists, and added to a new name
    bool saves = false;
    std::filesystem::path suggested{}; ///< a name, with its folder if that is known
    /// Runs between frames. If it throws Error, the chooser stays and says why.
    std::function<void(const std::filesystem::path&)> chosen{};
};

void chooseFile(Context& context, FileRequest request);

/// With "~" for the user's home folder.
std::string shortPath(const std::filesystem::path& path);

} // namespace fulcrum::ui
