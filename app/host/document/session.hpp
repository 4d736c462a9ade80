#pragma once

#include "host/document/editor.hpp"

namespace fulcrum::host {

/// The testbed without its window. It has the parts, and its own calls are those that give them all
/// another scene. A call that throws Error has changed nothing.
class Session {
public:
    /// It starts on an empty world.
    explicit Session(Catalogue plugins = Catalogue{}) : catalogue(std::move(plugins)) {}
    /// On copies of these, with nothing to undo.
    Session(Document scene, Player run)
        : catalogue(std::vector<std::filesystem::path>{}), document(std::move(scene)),
          player(std::move(run)) {}
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// A plugin by name or path, a file or a saved run, with the values last tuned for it.
    void open(const std::string& scene, const ImportChoices& choices = {});
    void open(Source source, std::optional<Edits> edits);
    /// An empty scene with no file, paused.
    void create();
    /// They wrap, and pass over a scene that fails, with a notice.
    void next() { page(1); }
    void previous() { page(-1); }
    /// Opens a saved run at its start, with its commands to come. Returns the hash it ended with.
    std::uint64_t openRun(const std::filesystem::path& file);
    /// As the document's own. Call poll() a few times a second.
    void poll() { follow(document.poll(catalogue)); }
    void resolveChangeOnDisk(bool reloads) {
        follow(document.resolveChangeOnDisk(catalogue, reloads));
    }
    void resolveChangeOfLevel(bool reloads) {
        follow(document.resolveChangeOfLevel(catalogue, reloads));
    }

    [[nodiscard]] const std::string& hint() const {
        return player.setup().hint.empty() ? document.source().hint : player.setup().hint;
    }
    /// Those of all the parts.
    std::vector<Notice> takeNotices();

    Catalogue catalogue;
    Document document;
    Player player;
    History history{document, player};
    Editor editor{document, player, history};

private:
    void page(int direction);
    void follow(Document::Reload reload);
};

} // namespace fulcrum::host
