// Whatever a user makes is in a file, in the window or in a crash copy, until they give it up.
#include "workshop.hpp"

#include "host/document/recovery.hpp"

#include <fmt/core.h>

#include <random>
#include <set>

namespace fulcrum::testing {
namespace {

using Catch::Contains;

void addMarker(host::Session& session, const std::string& name) {
    session.editor.add("Box", [&](World& world) { world.add(BodyDef{.name = name, .mass = 1}); });
    session.history.endEdit();
}

/// A seeded user at a window, who answers its questions at random, and another program that edits
/// the same files. Each piece of work is a word that is found nowhere else.
class Sitting {
public:
    explicit Sitting(unsigned seed) : random_(seed) {
        shop_.install("windmill", "windmill");
        files_ = {shop_.write("a.json", fallingBall), shop_.write("b.json", fallingBall)};
        start();
    }

    void act() {
        using Act = void (Sitting::*)();
        constexpr auto acts = std::to_array<Act>(
            {&Sitting::build,        &Sitting::build,         &Sitting::build,
             &Sitting::tune,         &Sitting::tune,          &Sitting::play,
             &Sitting::save,         &Sitting::saveAs,        &Sitting::reset,
             &Sitting::reset,        &Sitting::undo,          &Sitting::redo,
             &Sitting::changeScene,  &Sitting::editOutside,   &Sitting::editOutside,
             &Sitting::spoilOutside, &Sitting::deleteOutside, &Sitting::poll,
             &Sitting::poll,         &Sitting::kill});
        const std::size_t choice = random_() % acts.size();
        story_ += fmt::format("{} ", choice);
        (this->*acts[choice])();
        recovery_->keep(session_->document);
        recovery_->finish();
    }

    /// The window is left out of the search, since it may be killed at any moment.
    void check() const {
        const std::string kept = onDisk();
        for (const std::string& word : owed_) {
            CAPTURE(story_, word);
            REQUIRE(has(kept, word));
        }
    }

private:
    static bool has(const std::string& text, const std::string& word) {
        return text.find(word) != std::string::npos;
    }
    bool chance(unsigned oneIn) { return random_() % oneIn == 0; }
    const std::string& anyFile() { return files_[random_() % files_.size()]; }
    std::string newWord() { return *owed_.insert(std::to_string(7'700'001 + 10 * ++words_)).first; }

    [[nodiscard]] std::string onDisk() const {
        std::string all;
        for (const auto& file : std::filesystem::recursive_directory_iterator(shop_.path(""))) {
            all += file.path().extension() == ".json" ? shop_.read(file.path()) : "";
        }
        return all;
    }

    [[nodiscard]] std::string inWindow() const {
        std::string all = session_->document.text();
        for (const host::SetAside& work : session_->document.setAside()) {
            all += sceneText(work.start.world());
        }
        return all;
    }

    void giveUp(const std::string& before, const std::string& after = {}) {
        std::erase_if(owed_,
                      [&](const auto& word) { return has(before, word) && !has(after, word); });
    }

    /// For what the user does knowingly.
    void deliberately(const std::function<void()>& change) {
        const std::string before = session_->document.text();
        change();
        giveUp(before, session_->document.text());
    }

    void start() {
        session_.emplace(host::Catalogue({shop_.path("")}));
        session_->create();
        recovery_.emplace(shop_.path("unsaved"));
        if (auto lost = host::Recovery::findLost(shop_.path("unsaved")); lost && !chance(4)) {
            lost->restore(*session_);
            recovery_ = std::move(lost);
        } else {
            changeScene();
        }
    }

    void build() { addMarker(*session_, newWord()); }

    /// A value, on a body that has none yet, in a scene that does not remember values by itself.
    void tune() {
        for (const BodyId body : session_->player.world().bodies()) {
            if (session_->document.source().tuningKey.empty() &&
                session_->player.world().def(body).angularDamping == 0) {
                session_->editor.set({body, "angularDamping"}, std::stod(newWord()));
                session_->history.endEdit();
                return;
            }
        }
    }

    void play() { chance(2) ? session_->editor.restart() : takeSteps(*session_, 2); }
    void reset() { session_->editor.reset(); }
    void undo() {
        deliberately([&] { session_->history.undo(); });
    }
    void redo() {
        session_->history.redoLabel() == "Reset" ? session_->history.redo()
                                                 : deliberately([&] { session_->history.redo(); });
    }

    void saveAs() {
        files_.push_back(shop_.path(fmt::format("copy-{}.json", files_.size())));
        session_->document.saveAs(files_.back());
    }

    void save() {
        const std::string home = session_->document.source().home;
        try {
            home.empty() ? saveAs() : session_->document.saveAs(home);
        } catch (const host::ChangedOnDisk&) {
            if (chance(2)) {
                giveUp(shop_.read(home), session_->document.text());
                session_->document.saveAs(home, host::IfChanged::Replace);
            }
        }
    }

    void changeScene() {
        if (session_->document.unsaved() || !session_->document.setAside().empty()) {
            if (chance(2)) {
                session_->document.unsaved() ? save()
                                             : deliberately([&] { session_->editor.bringBack(); });
                return;
            }
            giveUp(inWindow());
        }
        try {
            chance(8) ? session_->create() : session_->open(chance(6) ? "windmill" : anyFile());
        } catch (const Error&) {
            return; // the other program has spoilt or deleted it
        }
    }

    std::string fileInUse() {
        const std::string home = session_->document.source().home;
        return home.empty() || chance(4) ? anyFile() : home;
    }

    void editOutside() {
        if (const std::string file = fileInUse(); std::filesystem::exists(file)) {
            shop_.write(file, fmt::format("// {}\n{}", newWord(), shop_.read(file)));
        }
    }

    /// Or mends it.
    void spoilOutside() {
        if (const std::string file = fileInUse(); std::filesystem::exists(file)) {
            const std::string text = shop_.read(file);
            shop_.write(file, text.ends_with('{') ? text.substr(0, text.size() - 1) : text + '{');
        }
    }

    void deleteOutside() {
        if (const std::string file = fileInUse(); chance(3)) {
            settle(*session_);
            giveUp(shop_.read(file),
                   file == session_->document.source().home ? session_->document.text() : "");
            std::filesystem::remove(file);
            settle(*session_);
        }
    }

    void poll() {
        settle(*session_);
        if (session_->document.changedOnDisk() && !chance(3)) {
            const bool reloads = chance(2);
            if (reloads) {
                giveUp(inWindow(), shop_.read(session_->document.source().home));
            }
            session_->resolveChangeOnDisk(reloads);
        }
    }

    void kill() {
        recovery_.reset();
        start();
    }

    Workshop shop_;
    std::mt19937 random_;
    std::vector<std::string> files_;
    std::optional<host::Session> session_;
    std::optional<host::Recovery> recovery_;
    std::set<std::string> owed_;
    int words_ = 0;
    std::string story_;
};

} // namespace

TEST_CASE("no work is lost, whatever is done in whatever order", "[no-loss]") {
    const unsigned seed = GENERATE(range(0U, 60U));
    CAPTURE(seed);
    Sitting sitting(seed);
    for (int turn = 0; turn < 80; ++turn) {
        sitting.act();
        sitting.check();
    }
}

TEST_CASE("Save asks whenever the file is not what was last read or written", "[no-loss]") {
    Workshop shop;
    host::Session session = shop.session();
    const std::string file = shop.write("ball.json", fallingBall);
    session.open(file);
    addMarker(session, "mine");
    std::string theirs = fallingBall;
    theirs.replace(theirs.find("-10"), 3, "-11");
    SECTION("after a crash") {
        {
            host::Recovery killed(shop.path("unsaved"));
            killed.keep(session.document);
        }
        shop.write("ball.json", theirs);
        session.create();
        host::Recovery::findLost(shop.path("unsaved"))->restore(session);
    }
    SECTION("when it does not load") {
        session.document.saveAs(file);
        theirs.pop_back();
        shop.write("ball.json", theirs);
        settle(session);
    }
    SECTION("when its size and time are the same") {
        const auto time = std::filesystem::last_write_time(file);
        std::filesystem::last_write_time(shop.write("ball.json", theirs), time);
    }
    CHECK_THROWS_AS(session.document.saveAs(file), host::ChangedOnDisk);
    CHECK(shop.read("ball.json") == theirs);
    session.document.saveAs(file, host::IfChanged::Replace);
    CHECK_THAT(shop.read("ball.json"), Contains("mine"));
    CHECK_NOTHROW(session.document.saveAs(file));
}

TEST_CASE("a reload that has no place for an unsaved value asks first", "[no-loss]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    session.editor.assign("ball.mass=7");
    shop.write("ball.json", R"({"fulcrum": 1})");
    settle(session);
    CHECK(session.document.changedOnDisk());
    CHECK(numberAt(session, "ball.mass") == 7);
}

TEST_CASE("each layout keeps its own tuned values, and a saved run takes none away", "[no-loss]") {
    Workshop shop;
    const std::string game =
        shop.write("game.json", R"({"layouts": [{"name": "One"}, {"name": "Two"}]})");
    host::Session& session = shop.bobSession();
    session.document.saveRun(shop.path("plain.run"), session.player);
    session.editor.assign("scene.push=6");
    session.document.setTunings({{game, {{"world.gravity.x", "1"}}}}); // as version 0.1 has it
    session.open(game);
    session.editor.assign("world.gravity.y=-2");
    session.open(game, {"Two"});
    CHECK(session.document.edits().empty());
    session.editor.assign("world.gravity.y=-3");
    session.open(game, {"One"});
    CHECK(session.player.world().def().gravity == Vec2{1, -2});
    session.open(game, {"Two"});
    CHECK(numberAt(session, "world.gravity.y") == -3);

    session.open(shop.path("plain.run"));
    session.open("bob");
    CHECK(numberAt(session, "scene.push") == 6);
}

} // namespace fulcrum::testing
