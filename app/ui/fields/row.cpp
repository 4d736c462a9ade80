#include "ui/fields/row.hpp"

#include "ui/fields/fields.hpp"

#include <cctype>

namespace fulcrum::ui {
namespace {

float gutterWidth() { return dp(18); }

bool nearlySame(const Value& a, const Value& b) {
    const auto close = [](double x, double y) {
        return x == y || std::abs(x - y) < 1e-9 * std::min(std::abs(x), std::abs(y));
    };
    if (a.index() == b.index() && std::holds_alternative<double>(a)) {
        return close(std::get<double>(a), std::get<double>(b));
    }
    if (a.index() == b.index() && std::holds_alternative<Vec2>(a)) {
        return close(std::get<Vec2>(a).x, std::get<Vec2>(b).x) &&
               close(std::get<Vec2>(a).y, std::get<Vec2>(b).y);
    }
    return a == b;
}

/// The numbers that a field can put on a plot.
std::vector<Path> plottable(const FieldSpec& spec) {
    const Path& path = spec.path;
    if (spec.field.type == ValueType::Vector) {
        return {{path.subject, path.field, Component::X}, {path.subject, path.field, Component::Y}};
    }
    const bool number =
        spec.field.type == ValueType::Number || spec.field.type == ValueType::Integer;
    return number ? std::vector{path} : std::vector<Path>{};
}

void togglePlots(Context& context, std::span<const Path> paths) {
    const bool shown = context.plots.shows(paths.front());
    for (const Path& path : paths) {
        if (context.plots.shows(path) == shown) {
            context.plots.toggle(context.player, path);
        }
    }
}

/// The rows that put a field in the last plot, as more curves or as its x.
void joinPlotRows(Context& context, std::span<const Path> paths) {
    std::vector<host::Plot> plots = context.plots.all();
    if (paths.empty() || plots.empty() ||
        std::ranges::count(plots.back().curves, paths.front()) > 0) {
        return;
    }
    host::Plot& last = plots.back();
    if (menuRow("Add to the last plot", {},
                last.curves.size() + paths.size() <= Plots::mostCurves)) {
        last.curves.insert(last.curves.end(), paths.begin(), paths.end());
    }
    if (paths.size() == 1 && menuRow("Use as the last plot's x")) {
        last.against = paths.front();
        last.rangeX = {};
    }
    if (plots != context.plots.all()) {
        context.plots.show(context.player, std::move(plots));
    }
}

bool smallIconButton(const char* id, const char* symbol, Colour colour) {
    const ImVec2 size{gutterWidth(), ImGui::GetFrameHeight()};
    const bool pressed = ImGui::InvisibleButton(id, size);
    const WithFont font(theme().small);
    fitText(ImGui::GetItemRectMin(), size, symbol, ImGui::IsItemHovered() ? theme().text : colour,
            0.7F);
    return pressed;
}

} // namespace

std::string labelOf(std::string_view name) {
    std::string label;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const auto letter = static_cast<unsigned char>(name[i]);
        if (i == 0) {
            label += static_cast<char>(std::toupper(letter));
        } else if (std::isupper(letter) != 0 && name[i - 1] != ' ') {
            // A last capital is a name, as in "anchorA".
            label += ' ';
            label += static_cast<char>(i + 1 == name.size() ? letter : std::tolower(letter));
        } else {
            label += name[i];
        }
    }
    return label;
}

FieldSpec specOf(const Context& context, const Path& path) {
    const host::Simulation& simulation = context.simulation();
    FieldSpec spec{path, simulation.describe(path), simulation.read(path),
                   context.document.whyIdle(path, context.world()), labelOf(path.field)};
    if (path.component != Component::Whole) {
        spec.label += path.component == Component::X ? " x" : " y";
    }
    return spec;
}

std::vector<Path> peersOf(const Context& context, const FieldSpec& spec, std::size_t most) {
    std::vector<Path> peers;
    const World& world = context.world();
    const auto consider = [&](const Subject& subject) {
        Path path{subject, spec.path.field, spec.path.component};
        // A limit is an angle on one kind of joint and a length on another.
        if (subject != spec.path.subject && exists(world, path) &&
            (!std::holds_alternative<JointId>(subject) ||
             describe(world, path).dimension == spec.field.dimension)) {
            peers.push_back(std::move(path));
        }
    };
    const bool ofJoints = std::holds_alternative<JointId>(spec.path.subject);
    const std::vector<Selection>& all = context.selected;
    const auto joints = std::lower_bound(all.begin(), all.end(), Selection(JointId{}));
    const auto alike = ofJoints ? std::span(joints, all.end()) : std::span(all.begin(), joints);
    for (const Selection& thing : alike.first(spec.shared ? std::min(most, alike.size()) : 0)) {
        if (ofJoints) {
            consider(std::get<JointId>(thing));
        } else if (const BodyId body = std::get<BodyId>(thing);
                   std::holds_alternative<BodyId>(spec.path.subject)) {
            consider(body);
        } else {
            for (std::uint32_t i = 0; i < world.shapes(body).size() && peers.size() < most; ++i) {
                consider(ShapeId{body, i});
            }
        }
    }
    return peers;
}

void share(const Context& context, FieldSpec& spec) {
    constexpr std::size_t mostCompared = 64; // this runs for each row of each frame
    spec.shared = true;
    const Vec2* own = std::get_if<Vec2>(&spec.value);
    for (const Path& path : peersOf(context, spec, mostCompared)) {
        const Value value = read(context.world(), path);
        const Vec2* other = std::get_if<Vec2>(&value);
        spec.mixed = spec.mixed || !nearlySame(value, spec.value);
        if (own != nullptr) {
            spec.mixedX = spec.mixedX || other == nullptr || !nearlySame(own->x, other->x);
            spec.mixedY = spec.mixedY || other == nullptr || !nearlySame(own->y, other->y);
        }
    }
}

void setField(Context& context, const FieldSpec& spec, const Value& value, Component typed) {
    std::vector<host::SetValue> edits{{spec.path, value}};
    for (const Path& path : spec.also) {
        edits.push_back({path, value});
    }
    for (Path& path : peersOf(context, spec)) {
        if (typed != Component::Whole &&
            std::holds_alternative<Vec2>(read(context.world(), path))) {
            const Vec2 vector = std::get<Vec2>(value);
            path.component = typed;
            edits.push_back({std::move(path), typed == Component::X ? vector.x : vector.y});
        } else {
            edits.push_back({std::move(path), value});
        }
    }
    context.defer([&context, edits = std::move(edits)] { context.editor.set(edits); });
}

Row::Row(std::string label, std::string help)
    : label_(std::move(label)), help_(std::move(help)), origin_(ImGui::GetCursorScreenPos()),
      width_(ImGui::GetContentRegionAvail().x - gutterWidth()) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
}

Row::Row(Context& context, const FieldSpec& spec) : Row(spec.label, spec.field.help) {
    context_ = &context;
    spec_ = &spec;
    if (!spec.idle.empty()) {
        ImGui::GetStyle().Alpha = 0.45F;
    }
}

Row::~Row() {
    ImGui::PopStyleVar();
    moveTo(0);
    ImGui::Dummy({width_, height_});
}

float Row::column() const { return std::round(0.39F * width_); }

void Row::moveTo(float x, float y) const { ImGui::SetCursorScreenPos(shifted(origin_, x, y)); }

void Row::explain() const {
    if (!lingering()) {
        return;
    }
    if (spec_ == nullptr || !context_->simulation().exists(spec_->path)) {
        showTooltip(label_, help_);
    } else {
        showTooltip(context_->simulation().pathText(spec_->path), help_,
                    spec_->mixed ? "The selected things differ in this." : spec_->idle);
    }
}

void Row::adopt(std::string_view part) {
    height_ = std::max(height_, ImGui::GetItemRectMax().y - origin_.y);
    explain();
    if (!notingLandmarks() || part.empty()) {
        return;
    }
    if (spec_ == nullptr) {
        landmark(label_ + ' ' + std::string(part));
    } else if (context_->simulation().exists(spec_->path)) {
        landmark(context_->simulation().pathText(spec_->path) + ' ' + std::string(part));
    }
}

void Row::label(float room) {
    const float inset = ImGui::GetStyle().FramePadding.y;
    const float wrap = room - dp(4);
    const float height = textSize(label_, wrap).y + 2 * inset;
    drawText(*ImGui::GetWindowDrawList(), shifted(origin_, 0, inset), label_,
             mix(theme().dim, theme().text, 0.55), wrap);
    if (spec_ != nullptr && spec_->mixed && spec_->field.access != Access::Reading) {
        const float left = std::min(textSize(label_, wrap).x + dp(6), wrap);
        ImGui::GetWindowDrawList()->AddCircleFilled(
            shifted(origin_, left, ImGui::GetFrameHeight() / 2), dp(2), packed(theme().warning));
    }
    moveTo(0);
    ImGui::Dummy({std::max(room - gutterWidth(), 1.0F), height});
    adopt("label");
    if (spec_ != nullptr) {
        offerShortcuts(room);
    }
}

void Row::offerShortcuts(float room) {
    const bool pointed =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::IsMouseHoveringRect(origin_, shifted(origin_, room, ImGui::GetFrameHeight()));
    float left = room - dp(3);
    const auto offer = [&](const char* id, const char* symbol, bool on) {
        left -= gutterWidth();
        ImGui::GetWindowDrawList()->AddRectFilled(
            shifted(origin_, left, 0),
            shifted(origin_, left + gutterWidth() + dp(3), ImGui::GetFrameHeight()),
            packed(theme().panel));
        moveTo(left);
        const bool pressed = smallIconButton(id, symbol, on ? theme().accent : theme().dim);
        landmark(id);
        return pressed;
    };
    const std::vector<Path> paths = plottable(*spec_);
    const bool shown = !paths.empty() && context_->plots.shows(paths.front());
    if (!paths.empty() && (shown || pointed)) {
        if (offer("plot", icon::plot, shown)) {
            togglePlots(*context_, paths);
        }
        tooltip(shown ? "Stop plotting" : "Plot");
    }
    if (pointed) {
        if (offer("more", icon::more, false) || ImGui::IsMouseReleased(1)) {
            ImGui::OpenPopup("field menu");
        }
        tooltip("More", "Pin it to the scene's panel, or bind keys to it.");
    }
    popupMenu("field menu", dp(230), [&] {
        if (!paths.empty() && menuRow(shown ? "Stop plotting" : "Plot")) {
            togglePlots(*context_, paths);
        }
        joinPlotRows(*context_, paths);
        FieldSpec whole = *spec_;
        std::ranges::copy(peersOf(*context_, whole), std::back_inserter(whole.also));
        whole.shared = false;
        fieldMenu(*context_, whole);
        if (menuRow("Copy its path")) {
            ImGui::SetClipboardText(context_->simulation().pathText(spec_->path).c_str());
        }
    });
}

bool Row::resetButton() const {
    moveTo(width_);
    const bool pressed = smallIconButton("reset", icon::reset, theme().accent);
    tooltip("Reset", "Back to the default.");
    return pressed;
}

void Row::offerReset(std::span<const FieldSpec> specs) {
    std::vector<host::SetValue> edits;
    for (const FieldSpec& spec : specs) {
        if (spec.field.access == Access::Reading) {
            continue;
        }
        const std::optional<Value> initial =
            context_->document.defaultValue(spec.path, context_->world());
        if (initial && !nearlySame(*initial, spec.value)) {
            edits.push_back({spec.path, *initial});
            for (const Path& path : spec.also) {
                edits.push_back(
                    {path,
                     context_->document.defaultValue(path, context_->world()).value_or(*initial)});
            }
        }
    }
    if (edits.empty()) {
        if (!spec_->idle.empty()) {
            moveTo(width_);
            smallIconButton("idle", icon::info, theme().dim);
            explain();
        }
        return;
    }
    if (resetButton()) {
        for (const FieldSpec& spec : specs) {
            for (const Path& path : peersOf(*context_, spec)) {
                if (const std::optional<Value> initial =
                        context_->document.defaultValue(path, context_->world())) {
                    edits.push_back({path, *initial});
                }
            }
        }
        context_->defer([&editor = context_->editor, edits] {
            try {
                editor.set(edits);
            } catch (const Error&) {
                // A pair of limits may have to move in the other order, so min never passes max.
                editor.set({edits.rbegin(), edits.rend()});
            }
        });
    }
    if (notingLandmarks() && context_->simulation().exists(spec_->path)) {
        landmark(context_->simulation().pathText(spec_->path) + " reset");
    }
}

} // namespace fulcrum::ui
