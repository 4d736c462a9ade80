// The questions about files: New, Open, Save and Export, and what goes with them.
#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

std::vector<Action> documentActions();
/// Copy as, Export, and the list of changes.
std::vector<Action> exportActions();
void fileMenu(Context& context);

/// Runs `leave`, which replaces the scene or ends the program, once unsaved work has been saved or
/// given up. Call it between frames, as from Context::defer.
void leaveScene(Context& context, const std::function<void()>& leave);
/// Opens a plugin by its name, or a file, between frames and by way of leaveScene().
void requestScene(Context& context, const std::string& scene,
                  const host::ImportChoices& choices = {});

/// For a scene that has just been opened.
void greetScene(Context& context);
/// Once a frame: asks about a change on disk.
void watchDocument(Context& context);
/// What came over from an imported file and what did not, with a choice of its layouts.
void showImportReport(Context& context);
/// Warnings, each less `prefix`, in a box that scrolls once it is so high.
void noteLines(const std::vector<std::string>& lines, const std::string& prefix, float most);

/// Writes the scene's values into the level that it came from, once the user has seen how.
void askToApplyToGame(Context& context);
/// For a saved copy whose level has changed.
void askAboutChangeOfLevel(Context& context);

void askForText(Context& context, const std::string& title, const char* hint, std::string text,
                const std::function<void(const std::string&)>& keep);

struct FileRequest {
    std::string title{};
    std::string verb = "Open";
    std::string extension = ".json";       ///< of the files that it lists, and added to a new name
    std::vector<std::string> alsoListed{}; ///< more extensions
    bool saves = false;
    std::filesystem::path suggested{}; ///< a name, with its folder if that is known
    /// Runs between frames. If it throws Error, the chooser stays and says why.
    std::function<void(const std::filesystem::path&)> chosen{};
};

/// Within the window, so that it needs nothing of the desktop.
void chooseFile(Context& context, FileRequest request);

} // namespace fulcrum::ui
