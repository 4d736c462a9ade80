// The dialog that binds keys to a property.
#include "text/numbers.hpp"
#include "ui/fields/fields.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

using host::KeyBinding;
using sdk::Key;

/// In the order of KeyBinding::Mode.
const std::vector<std::string> keyModeLabels{"while held", "until pressed again", "for good"};

/// Arrows for what has a direction, and E for the rest.
std::vector<KeyBinding> suggestedKeys(const World& world, const FieldSpec& spec) {
    const Field& field = spec.field;
    const auto* body = std::get_if<BodyId>(&spec.path.subject);
    double size = field.slider.max / 2;
    if (body != nullptr && field.dimension == Dimension::Force) {
        size = std::max(1.0, std::round(20 * world.state(*body).mass)); // about twice its weight
    }
    if (const auto* flag = std::get_if<bool>(&spec.value)) {
        return {{Key::E, {}, !*flag}};
    }
    if (field.type == ValueType::Vector && field.range.min < 0) {
        return {{Key::Left, {}, Vec2{-size, 0}},
                {Key::Right, {}, Vec2{size, 0}},
                {Key::Up, {}, Vec2{0, size}}};
    }
    const auto* number = std::get_if<double>(&spec.value);
    if (number == nullptr || field.type != ValueType::Number || field.range.min >= 0) {
        return {{Key::E, {}, spec.value}};
    }
    size = *number != 0 && std::isfinite(*number) ? std::abs(*number) : size;
    if (spec.path.component == Component::Y) {
        return {{Key::Down, {}, -size}, {Key::Up, {}, size}};
    }
    // A wheel rolls to the right when it turns clockwise, which is below zero.
    const bool turns = field.dimension == Dimension::Spin || field.dimension == Dimension::Torque;
    return {{Key::Left, {}, turns ? size : -size}, {Key::Right, {}, turns ? -size : size}};
}

class KeysDialog {
public:
    KeysDialog(Context& context, std::vector<Path> paths)
        : context_(&context), paths_(std::move(paths)), spec_(specOf(context, paths_.front())),
          display_(displayFor(context, spec_.path, spec_.field)) {
        std::ranges::copy_if(context.player.setup().keys, std::back_inserter(rows_),
                             [&](const KeyBinding& each) { return each.path == spec_.path; });
        if (rows_.empty()) {
            rows_ = suggestedKeys(context.world(), spec_);
        }
    }

    bool draw() {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const WithId id(i);
            if (!drawRow(rows_[i], fmt::format("key {}", i + 1))) {
                rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        if (button("add", fmt::format("{}  Add a key", icon::add), {.flat = true})) {
            rows_.push_back({freeKey(), {}, spec_.value});
        }
        landmark("add key");
        if (spec_.path.field == "motorSpeed") {
            const WithFont font(theme().small);
            paragraph("The keys also switch on a motor that is off, so it coasts without them.",
                      theme().dim);
        }
        if (!problem_.empty()) {
            paragraph(problem_, theme().error, icon::warning);
        }
        const auto answer = context_->dialogs.buttons({"Cancel", "OK"});
        return answer == 0 || (answer == 1 && tryTo([&] { bind(); }));
    }

private:
    bool tryTo(const std::function<void()>& action) {
        try {
            problem_.clear();
            action();
        } catch (const Error& failure) {
            problem_ = failure.what();
        }
        return problem_.empty();
    }

    [[nodiscard]] Key freeKey() const {
        for (const Key key : {Key::Left, Key::Right, Key::Up, Key::Down, Key::Q, Key::Z, Key::X}) {
            if (std::ranges::count(rows_, key, &KeyBinding::key) == 0) {
                return key;
            }
        }
        return Key::E;
    }

    /// False if it is to be removed.
    bool drawRow(KeyBinding& row, const std::string& mark) {
        const auto key = choice("key", keyLabel(row.key), dp(80),
                                [] { return namesOf(host::keyNames, labelOf); });
        row.key = key ? static_cast<Key>(*key) : row.key;
        landmark(mark);
        ImGui::SameLine();
        textItem({textSize("sets it to").x + dp(2), ImGui::GetFrameHeight()}, "sets it to",
                 theme().dim);
        ImGui::SameLine();
        editValue(row.value, ImGui::GetContentRegionAvail().x - dp(192));
        landmark(mark + " value");
        ImGui::SameLine();
        const auto mode = choice("mode", keyModeLabels[static_cast<std::size_t>(row.mode)], dp(156),
                                 [] { return keyModeLabels; });
        row.mode = mode ? static_cast<KeyBinding::Mode>(*mode) : row.mode;
        landmark(mark + " mode");
        ImGui::SameLine();
        const bool removed = button("remove", icon::close, {.size = {dp(24), 0}, .flat = true});
        landmark(mark + " remove");
        return !removed;
    }

    void editValue(Value& value, float width) {
        const host::Simulation& simulation = context_->simulation();
        const std::string text = formatValue(simulation.world(), value);
        const auto* number = std::get_if<double>(&value);
        if (const auto* flag = std::get_if<bool>(&value)) {
            value = *flag != button("value", *flag ? "on" : "off", {.size = {width, 0}});
        } else if (spec_.field.type == ValueType::Choice) {
            const auto chosen = choice("value", text, width, [&] { return spec_.field.choices; });
            value = chosen ? spec_.field.choices[*chosen] : value;
        } else if (number != nullptr && spec_.field.type == ValueType::Number) {
            const std::string shown = text::shortNumber(display_.factor * *number);
            if (const auto typed = textBox("value", shown, display_.unit, width)) {
                tryTo([&] {
                    value = typedNumber(*typed, display_.unit,
                                        host::pixelsPerMetre(simulation.world())) /
                            display_.factor;
                });
            }
        } else if (const auto typed = textBox("value", text, spec_.field.unit, width)) {
            tryTo([&] { value = simulation.parseValue(spec_.path, *typed); });
        }
    }

    void bind() const {
        std::vector<KeyBinding> bindings;
        for (const KeyBinding& row : rows_) {
            for (const Path& path : paths_) {
                bindings.push_back({row.key, path, row.value, row.mode});
                checkBinding(context_->simulation(), bindings.back());
            }
        }
        context_->defer([&session = context_->session, bindings, paths = paths_] {
            session.editor.editSetup("Bind keys", [&](host::Setup& setup) {
                std::erase_if(setup.keys, [&](const KeyBinding& old) {
                    const Path speed{old.path.subject, "motorSpeed"};
                    const bool follows = host::accompaniesSpeed(old, session.player.setup().keys);
                    return std::ranges::count(paths, old.path) > 0 ||
                           (follows && std::ranges::count(paths, speed) > 0);
                });
                setup.keys.insert(setup.keys.end(), bindings.begin(), bindings.end());
            });
        });
    }

    Context* context_;
    std::vector<Path> paths_;
    FieldSpec spec_;
    Display display_;
    std::vector<KeyBinding> rows_; ///< their paths are not used
    std::string problem_;
};

} // namespace

void askForKeys(Context& context, std::vector<Path> paths) {
    const std::string others =
        paths.size() > 1 ? fmt::format(", and {} more", paths.size() - 1) : "";
    const std::string title = fmt::format("Keys for {}{}", pathLabel(context, paths[0]), others);
    const auto dialog = std::make_shared<KeysDialog>(context, std::move(paths));
    context.dialogs.show({.name = "keys", .title = title, .width = 500, .content = [dialog] {
                              return dialog->draw();
                          }});
}

} // namespace fulcrum::ui
