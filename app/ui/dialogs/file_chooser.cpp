#include "ui/dialogs/dialogs.hpp"

#include "platform/system.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <utility>

namespace fulcrum::ui {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
    std::error_code absent;
    return fs::is_directory(path, absent);
}

fs::path workingFolder() {
    std::error_code gone;
    const fs::path folder = fs::current_path(gone);
    return gone ? "/" : folder;
}

using Places = std::vector<std::pair<std::string, fs::path>>;

Places placesFor(const FileRequest& request) {
    Places all{{"Home", platform::homeFolder()},
               {"Working folder", platform::inBrowser ? "" : workingFolder()},
               {"Examples", request.saves ? "" : platform::assetsFolder()}};
    std::erase_if(all, [](const auto& place) { return !isFolder(place.second); });
    for (const fs::path& drive : platform::drives()) {
        all.emplace_back(drive.root_name().string(), drive);
    }
    return all;
}

class FileChooser : public std::enable_shared_from_this<FileChooser> {
public:
    FileChooser(Context& context, FileRequest request)
        : context_(&context), request_(std::move(request)),
          name_(request_.suggested.filename().string()) {
        std::vector<fs::path> folders{request_.suggested.parent_path()};
        for (const std::string& file : context.settings.recent) {
            folders.push_back(fs::path(file).parent_path());
        }
        const auto usable = std::ranges::find_if(folders, [&](const fs::path& folder) {
            return isFolder(folder) && !(request_.saves && folder == platform::assetsFolder());
        });
        enter(usable == folders.end() ? workingFolder() : *usable);
    }

    bool draw() {
        const float height = std::clamp(ImGui::GetIO().DisplaySize.y - dp(290), dp(120), dp(300));
        folderBar();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), 0});
        places({dp(150), height});
        ImGui::SameLine();
        listing({0, height});
        ImGui::PopStyleVar();
        ImGui::Dummy({0, 0});
        const bool entered = nameBox();
        const bool replaces = !replacing_.empty() && replacing_ == target();
        if (replaces) {
            paragraph(
                fmt::format("\"{}\" is there already. Replace it?", replacing_.filename().string()),
                theme().warning, icon::warning);
        } else if (!problem_.empty()) {
            paragraph(problem_, theme().error, icon::warning);
        }
        const std::string verb = replaces ? "Replace" : request_.verb;
        const auto answer = context_->dialogs.buttons({"Cancel", verb});
        if (entered || answer == 1 || std::exchange(doubleClicked_, false)) {
            accept();
        }
        return answer == 0 || done_;
    }

private:
    [[nodiscard]] bool isListed(std::string_view name) const {
        const auto has = [&](const std::string& extension) { return name.ends_with(extension); };
        return has(request_.extension) || std::ranges::any_of(request_.alsoListed, has);
    }

    struct Entry {
        bool isFile = false;
        std::string name{};
        auto operator<=>(const Entry&) const = default;
    };

    void enter(const fs::path& folder) {
        folder_ = folder.lexically_normal();
        folder_ = folder_.has_filename() ? folder_ : folder_.parent_path();
        entries_.clear();
        std::error_code failure;
        for (fs::directory_iterator entry(folder_, failure), end; !failure && entry != end;
             entry.increment(failure)) {
            std::string name = entry->path().filename().string();
            const bool isFile = !isFolder(entry->path());
            if (!name.starts_with('.') && (!isFile || isListed(name))) {
                entries_.push_back({isFile, std::move(name)});
            }
        }
        std::ranges::sort(entries_);
        problem_ = failure ? "This folder cannot be read: " + failure.message() : "";
        focus_ = true;
    }

    /// What was typed may be a whole path.
    [[nodiscard]] fs::path target() const {
        const bool fromHome = name_ == "~" || name_.starts_with("~/");
        fs::path file = fromHome ? fs::path(platform::homeFolder().string() + name_.substr(1))
                                 : folder_ / name_;
        std::error_code absent;
        const bool whole = isFolder(file) || isListed(name_) || !file.has_filename() ||
                           (!request_.saves && fs::exists(file, absent));
        return (whole ? file : file += request_.extension).lexically_normal();
    }

    void accept() {
        const fs::path file = target();
        std::error_code absent;
        focus_ = true;
        if (name_.empty()) {
            problem_ = request_.saves ? "Type a name for it." : "Choose a file.";
        } else if (isFolder(file)) {
            enter(file);
            name_.clear();
        } else if (request_.saves && file != replacing_ && fs::exists(file, absent)) {
            replacing_ = file;
        } else {
            context_->defer([self = shared_from_this(), file] { self->finish(file); });
        }
    }

    void finish(const fs::path& file) {
        replacing_.clear();
        try {
            request_.chosen(file);
            done_ = true;
        } catch (const Error& failure) {
            problem_ = failure.what();
        }
    }

    void folderBar() {
        if (button("up", "\uf062", {.size = {dp(30), 0}})) {
            enter(folder_.parent_path());
        }
        landmark("folder up");
        tooltip("Up", "To the folder that holds this one.");
        ImGui::SameLine();
        const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
        ImGui::Dummy(size);
        // The end of a long path says more than its start.
        std::string path =
            folder_ == platform::assetsFolder() ? "Examples" : platform::shortPath(folder_);
        while (textSize(path).x > size.x && path.find_first_of("/\\", 4) != std::string::npos) {
            path = "…" + path.substr(path.find_first_of("/\\", 4));
        }
        fitText(ImGui::GetItemRectMin(), size, path, theme().dim);
    }

    void places(ImVec2 size) {
        ImGui::BeginChild("places", size);
        for (const auto& [label, folder] : places_) {
            const WithId id(label.c_str());
            if (listRow({.text = label, .selected = folder == folder_})) {
                enter(folder);
            }
            landmark("place " + label);
        }
        ImGui::EndChild();
    }

    void listing(ImVec2 size) {
        std::optional<Entry> clicked;
        ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme().world.background));
        ImGui::BeginChild("files", size);
        visibleRows(entries_.size(), listRowHeight(), [&](std::size_t row) {
            const Entry& entry = entries_[row];
            listRow({.text = entry.name,
                     .selected = entry.name == name_,
                     .icon = entry.isFile ? "\uf15b" : "\uf07b",
                     .iconColour = entry.isFile ? theme().dim : theme().accent});
            landmark("file " + entry.name);
            clicked = ImGui::IsItemClicked() ? entry : clicked;
        });
        if (entries_.empty()) {
            fitText(ImGui::GetWindowPos(), ImGui::GetWindowSize(),
                    fmt::format("No {} files here", request_.extension), theme().dim, 0.5F);
        }
        ImGui::EndChild();
        ImGui::PopStyleColor();
        if (clicked) {
            click(*clicked);
        }
    }

    /// The second click on a folder that the first has opened must not choose what is now there.
    void click(const Entry& entry) {
        if (ImGui::IsMouseDoubleClicked(0)) {
            doubleClicked_ = entry.isFile && entry.name == name_;
        } else if (entry.isFile) {
            name_ = entry.name;
            problem_.clear();
        } else {
            enter(folder_ / entry.name);
        }
    }

    bool nameBox() {
        if (!ImGui::IsMouseDown(0) && !ImGui::IsWindowAppearing() && std::exchange(focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        noteLetters(name_);
        const bool entered = ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                                                      ImGuiInputTextFlags_AutoSelectAll |
                                                          ImGuiInputTextFlags_EnterReturnsTrue);
        landmark("file name");
        return entered;
    }

    Context* context_;
    FileRequest request_;
    Places places_ = placesFor(request_);
    std::string name_;
    fs::path folder_;
    std::vector<Entry> entries_;
    std::string problem_;
    fs::path replacing_; ///< the file that the user has been asked about
    bool focus_ = true;
    bool doubleClicked_ = false;
    bool done_ = false;
};

} // namespace

void chooseFile(Context& context, FileRequest request) {
    std::string title = request.title;
    const auto chooser = std::make_shared<FileChooser>(context, std::move(request));
    context.dialogs.show(
        {.name = "file", .title = std::move(title), .width = 620, .content = [chooser] {
             return chooser->draw();
         }});
}

} // namespace fulcrum::ui
