// The start and its edits. document_files.cpp has saving, and changes on disk.
#include "host/document/document.hpp"

#include <fmt/core.h>

namespace fulcrum::host {

void Document::open(Source source, std::optional<Edits> edits) {
    Tunings all = tunings();
    if (!edits) {
        // Settings of version 0.1 have one entry for a whole project.
        const bool inherits = source.choices() == ImportChoices{} && source.home.empty() &&
                              !all.contains(source.tuningKey);
        const std::string key = inherits ? source.key : source.tuningKey;
        edits.emplace(all[key].begin(), all[key].end());
        all.erase(key);
    }
    build(std::move(source), std::move(*edits));
    savedEdits_.clear();
    markClean();
    builtFrom_.reset();
    changedOnDisk_ = levelChanged_ = homeGone_ = false;
    setAside_.clear();
    tunings_ = std::move(all);
    watch_ = platform::FileWatch(source_.file);
    watchLevel(!source_.imported());
    ++openCount_;
    for (const std::string& warning : source_.warnings) {
        notices.warn(warning);
    }
}

void Document::build(Source source, Edits edits) {
    Simulation simulation = buildScene(source, edits);
    auto defaults = source.loaded
                        ? std::shared_ptr<const World>(source.loaded, &source.loaded->world)
                        : std::make_shared<const World>(simulation.world());
    std::vector<std::string> problems;
    sdk::Panel panel = completePanel(simulation, problems);
    if (source.loaded) {
        problems.clear(); // a control goes with what the file has left out
    } else if (!source.code) {
        constexpr Bounds blankPage{{-8, -2}, {8, 8}};
        panel.view = blankPage;
    }
    std::ranges::move(applyEdits(simulation, edits), std::back_inserter(problems));

    source_ = std::move(source);
    origin_ = std::make_shared<const Simulation>(std::move(simulation));
    defaults_ = std::move(defaults);
    rescaled_.reset();
    panel_ = std::move(panel);
    originEdits_ = edits;
    setEdits(std::move(edits));
    for (std::string& problem : problems) {
        notices.warn(std::move(problem));
    }
}

const Simulation& Document::start() const {
    if (!start_ && edits_ != originEdits_) {
        Edits edits = edits_;
        Simulation built = buildScene(source_, edits);
        applyEdits(built, edits);
        start_ = std::move(built);
    }
    return start_ ? *start_ : *origin_;
}

void Document::keep(Edits added) {
    if (added.empty()) {
        return;
    }
    if (const Simulation& present = start(); !start_) {
        start_ = present;
    }
    for (const std::string& problem : applyEdits(*start_, added)) {
        notices.warn(fmt::format("This lasts only until Restart. {}", problem));
    }
    remember(edits_, added);
    ++editCount_;
}

void Document::setEdits(Edits edits) {
    edits_ = std::move(edits);
    start_.reset();
    ++editCount_;
}

Document::Origin Document::rebuild(Edits edits) {
    build(source_, std::move(edits));
    return origin_;
}

Document::Origin Document::reset() {
    const bool edited = !onlyTuned(sinceSaved().value_or(edits_));
    settingAside([this] { build(source_, savedEdits_); });
    if (edited) {
        notices.inform("The scene is as it was. Undo brings your edits back.");
    }
    return origin_;
}

Document::Origin Document::bringBack() {
    const Edits edits = setAside_.back().edits;
    build(source_, edits);
    std::erase_if(setAside_, [&](const SetAside& work) { return work.edits == edits; });
    return origin_;
}

void Document::settingAside(const std::function<void()>& change) {
    std::vector<SetAside> work;
    if (unsaved() && edits_ != savedEdits_) {
        work.push_back({editCount_, edits_, source_, start()});
    }
    change();
    std::ranges::move(work, std::back_inserter(setAside_));
}

void Document::forgetSetAside() {
    std::erase_if(setAside_, [&](const SetAside& work) { return work.edits == edits_; });
}

std::optional<Value> Document::defaultValue(const Path& path, const World& run) const {
    if (const auto own = source_.setup.logic->find(path); own && !own->formula) {
        return source_.setup.logic->script.variables[own->index].value;
    }
    if (isScenePath(path)) {
        const SceneParameter* parameter = origin_->parameter(path);
        return parameter != nullptr ? std::optional(parameter->read(source_.data)) : std::nullopt;
    }
    if (!exists(*defaults_, path)) {
        return {};
    }
    const Vec2 scale = run.def().scale;
    const Path ofScale{WholeWorld{}, "scale", path.component};
    if (scale == defaults_->def().scale || path == ofScale) {
        return read(*defaults_, path);
    }
    if (!rescaled_ || rescaled_->def().scale != scale) {
        write(rescaled_.emplace(*defaults_), {WholeWorld{}, "scale"}, scale);
    }
    return read(*rescaled_, path);
}

std::string_view Document::whyIdle(const Path& path, const World& run) const {
    if (!isScenePath(path)) {
        return fulcrum::whyIdle(run, path);
    }
    const SceneParameter* parameter = origin_->parameter(path);
    return source_.loaded && parameter != nullptr && parameter->rebuild
               ? "The scene file, and not the plugin, gives the bodies."
               : "";
}

} // namespace fulcrum::host
