#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/marks.hpp"

#include <fulcrum/material.hpp>

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

/// A subject's fields, in the order of its table.
std::vector<FieldSpec> specsOf(const Context& context, const Subject& subject) {
    std::vector<FieldSpec> specs;
    const bool many = context.selected.size() > 1 && !std::holds_alternative<WholeWorld>(subject) &&
                      !std::holds_alternative<ForceId>(subject);
    for (Property& property : properties(context.world(), subject)) {
        const std::string name = property.field.name;
        if (many && (name == "name" || property.field.type == ValueType::Points)) {
            continue;
        }
        specs.push_back({{subject, name},
                         std::move(property.field),
                         std::move(property.value),
                         property.idle,
                         labelOf(name)});
        if (many) {
            share(context, specs.back());
        }
    }
    return specs;
}

/// Draws the first of `specs`, and returns how many of them that has used.
std::size_t inspectField(Context& context, std::span<const FieldSpec> specs) {
    const FieldSpec& spec = specs.front();
    const WithId id(spec.field.name.c_str());
    const bool ofWorld = std::holds_alternative<WholeWorld>(spec.path.subject);
    if (spec.field.name == "min" && specs.size() > 1 && specs[1].field.name == "max") {
        FieldSpec min = spec;
        min.label = "Limits";
        min.field.help = "The lower and upper limits. Leave a box empty for no limit on that side.";
        limitsRow(context, min, specs[1]);
        return 2;
    }
    if (ofWorld && spec.field.name == "scale") {
        scaleRow(context, spec);
        componentRows(context, spec);
        if (const Vec2 scale = std::get<Vec2>(spec.value); scale.x != scale.y) {
            const WithFont font(theme().small);
            paragraph("The two scales differ, so the view is stretched as the game's would be, and "
                      "circles look oval. They still roll as circles.",
                      theme().dim, icon::info);
        }
    } else if (ofWorld && spec.field.name == "gravity") {
        componentRows(context, spec);
    } else {
        fieldRow(context, spec);
    }
    return 1;
}

void inspectFields(Context& context, std::span<const FieldSpec> specs) {
    while (!specs.empty()) {
        specs = specs.subspan(inspectField(context, specs));
    }
}

/// Draws the named fields, and takes them out of `specs`.
void inspectFirst(Context& context, std::vector<FieldSpec>& specs,
                  std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        const auto spec = std::ranges::find_if(
            specs, [&](const FieldSpec& each) { return each.field.name == name; });
        if (spec == specs.end()) {
            continue;
        }
        if (name == "name" && std::exchange(context.focusName, false)) {
            ImGui::SetScrollY(0);
            focusNextBox();
        }
        inspectField(context, {spec, spec + 1});
        specs.erase(spec);
    }
}

/// Rows that a group has besides its fields.
using Extras = std::function<void(std::string_view group)>;

/// Each group under a heading that folds. Those named in `last` follow the others.
void inspectGroups(Context& context, std::vector<FieldSpec> specs,
                   const std::vector<std::string_view>& last, const Extras& extras = {}) {
    constexpr std::array<std::string_view, 4> closed{"Anchors", "Placement", "Collision", "Fluid"};
    std::ranges::stable_sort(specs, {}, [&](const FieldSpec& spec) {
        const auto place = std::ranges::find(last, spec.field.group);
        return place == last.end() ? -1 : place - last.begin();
    });
    for (auto first = specs.begin(); first != specs.end();) {
        const std::string& group = first->field.group;
        const auto end = std::find_if(
            first, specs.end(), [&](const FieldSpec& spec) { return spec.field.group != group; });
        const WithId id(group.c_str());
        const bool open = fold("fold", group, std::ranges::find(closed, group) == closed.end());
        landmark("group " + group);
        if (open) {
            inspectFields(context, {first, end});
            if (extras) {
                extras(group);
            }
        }
        first = end;
    }
}

void materialRow(Context& context, ShapeId shape) {
    Row row("Preset", "Sets the density, the three frictions and the restitution.");
    row.label(row.column());
    row.moveTo(row.column());
    const std::optional<Material> current = materialOf(context.world().shape(shape));
    const auto chosen =
        choice("preset", current ? current->name : "custom", row.width() - row.column(),
               [] { return namesOf(materials::all, &Material::name); });
    row.adopt("box");
    if (chosen) {
        const Material& material = materials::all[*chosen];
        FieldSpec spec{.path = {shape, "density"}, .shared = context.selected.size() > 1};
        std::vector<Path> shapes = peersOf(context, spec);
        shapes.insert(shapes.begin(), spec.path);
        std::vector<host::SetValue> edits;
        for (const Path& path : shapes) {
            edits.insert(edits.end(),
                         {{{path.subject, "density"}, material.density},
                          {{path.subject, "friction"}, material.friction},
                          {{path.subject, "staticFriction"}, material.staticFriction},
                          {{path.subject, "rollingFriction"}, material.rollingFriction},
                          {{path.subject, "restitution"}, material.restitution}});
        }
        context.defer([&context, edits] { context.editor.set(edits); });
    }
}

bool wideButton(const char* id, std::string_view label, std::string_view help) {
    const bool pressed = button(id, label, {{ImGui::GetContentRegionAvail().x - dp(18), 0}});
    landmark(id);
    tooltip(label, help);
    return pressed;
}

void deferCommand(Context& context, host::Command command) {
    context.defer([&context, command = std::move(command)] { context.editor.apply(command); });
}

void namedForces(Context& context, BodyId body) {
    const std::vector<NamedForce> forces = context.world().def(body).forces;
    for (std::uint32_t i = 0; i < forces.size(); ++i) {
        const WithId id(std::size_t{i});
        sectionTitle(forces[i].name);
        inspectFields(context, specsOf(context, ForceId{body, i}));
        if (wideButton("remove force", "Remove this force", {})) {
            deferCommand(context, host::RemoveForce{body, forces[i].name});
        }
    }
    if (wideButton("add force", "Add a named force",
                   "A permanent force, at any point of the body.")) {
        std::string name = "push";
        for (int n = 2; std::ranges::find(forces, name, &NamedForce::name) != forces.end(); ++n) {
            name = fmt::format("push-{}", n);
        }
        deferCommand(context, host::AddForce{body, {.name = name}});
    }
}

/// `specs` are those of a body's only shape, less the ones that have been shown.
void inspectShapes(Context& context, std::size_t& shownShape, BodyId body,
                   const std::vector<FieldSpec>& specs) {
    const std::size_t count = context.world().shapes(body).size();
    if (count == 0) {
        return;
    }
    shownShape = std::min(shownShape, count - 1);
    if (count > 1) {
        const auto name = [count](std::size_t i) {
            return fmt::format("Shape {} of {}", i + 1, count);
        };
        ImGui::Dummy({0, dp(2)});
        shownShape =
            choice("shape", name(shownShape), ImGui::GetContentRegionAvail().x - dp(18), [&] {
                return namesUpTo(count, name);
            }).value_or(shownShape);
    }
    const ShapeId shape{body, static_cast<std::uint32_t>(shownShape)};
    const WithId id("shape fields");
    inspectGroups(context, count == 1 ? specs : specsOf(context, shape), {},
                  [&](std::string_view group) {
                      if (group == "Material") {
                          materialRow(context, shape);
                      }
                  });
}

void bodyButtons(Context& context, BodyId body) {
    const ImVec2 half{std::floor((ImGui::GetContentRegionAvail().x - dp(22)) / 2), 0};
    bool& forces = context.settings.layers.forces;
    forces = forces != button("forces", "Show forces", {.size = half, .on = forces});
    landmark("show forces");
    tooltip("Free-body view", "An arrow for each force on this body. They sum to m·a.");
    ImGui::SameLine();
    const bool followed = context.view.followed() == body;
    if (button("follow", "Follow", {.size = half, .on = followed})) {
        context.view.follow(followed ? BodyId{} : body);
    }
    landmark("follow");
    tooltip("Follow", "The camera keeps this body in the middle. Save keeps the choice.");
}

void inspectBody(Context& context, std::size_t& shownShape, BodyId body) {
    std::vector<FieldSpec> specs = specsOf(context, body);
    inspectFirst(context, specs, {"name", "type"});
    std::vector<FieldSpec> ofShape;
    if (context.world().shapes(body).size() == 1) {
        const WithId id("size");
        ofShape = specsOf(context, ShapeId{body, 0});
        const bool round =
            std::holds_alternative<Circle>(context.world().shape({body, 0}).geometry);
        inspectFirst(context, ofShape, {"length", "size", round ? "radius" : ""});
    }
    inspectFirst(context, specs, {"mass", "colour"});
    bodyButtons(context, body);
    const auto rest = std::ranges::stable_partition(specs, [](const FieldSpec& spec) {
        return spec.field.group == "Motion" || spec.field.group == "Readings";
    });
    inspectGroups(context, {specs.begin(), rest.begin()}, {});
    inspectShapes(context, shownShape, body, ofShape);
    inspectGroups(context, {rest.begin(), rest.end()}, {"Forces", "Body"},
                  [&](std::string_view group) {
                      if (group == "Forces") {
                          namedForces(context, body);
                      } else if (group == "Mass" &&
                                 wideButton("align", "Align",
                                            "Moves its origin to its centre of mass. Its shapes "
                                            "and joints stay where they are.")) {
                          deferCommand(context, host::Align{body});
                      }
                  });
}

void inspectJoint(Context& context, JointId joint) {
    if (!context.world().def(joint).active) {
        restoreRow(context, joint, "Restore",
                   peersOf(context, {.path = {joint, "active"}, .shared = true}));
    }
    if (context.world().state(joint).conflicting) {
        paragraph("Other joints ask for something that this one rules out.", theme().warning,
                  icon::warning);
    }
    std::vector<FieldSpec> specs = specsOf(context, joint);
    // What a joint is watched for comes before its many settings.
    const char* load = exists(context.world(), Path{joint, "tension"}) ? "tension" : "force";
    inspectFirst(context, specs,
                 {"name", "bodyA", "bodyB", "translation", "angle", "distance", load});
    inspectGroups(context, std::move(specs),
                  {"Softness", "Strength", "Readings", "Joint", "Anchors"});
}

/// A button for the gravity of each of a few places.
void gravityPresets(Context& context) {
    constexpr std::array<std::string_view, 4> names{"Earth", "Mars", "Moon", "Space"};
    constexpr std::array<Vec2, 4> gravities{{{0, -9.8}, {0, -3.71}, {0, -1.62}, {0, 0}}};
    auto place = static_cast<std::size_t>(
        std::ranges::find(gravities, context.world().def().gravity) - gravities.begin());
    if (segments("gravities", place, names, ImGui::GetContentRegionAvail().x - dp(18))) {
        context.defer([&context, gravity = gravities.at(place)] {
            context.editor.set({WholeWorld{}, "gravity"}, gravity);
        });
    }
}

void opensPausedRow(Context& context) {
    Row row("Opens paused", "The scene waits for Play when it is opened. Save keeps the choice.");
    row.label(row.width() - toggleWidth());
    row.moveTo(row.width() - toggleWidth());
    if (bool paused = context.player.setup().paused; toggle("opens paused", paused)) {
        context.defer([&context, paused] {
            context.editor.editSetup("Opens paused",
                                     [&](host::Setup& setup) { setup.paused = paused; });
        });
    }
    row.adopt("switch");
}

void inspectWorld(Context& context) {
    for (const std::string& warning : context.warnings) {
        paragraph(warning, theme().warning, icon::warning);
    }
    const std::vector<std::string>& report = context.document.source().warnings;
    if (!report.empty() &&
        fold("report", fmt::format("Notes on the file ({})", report.size()), false)) {
        const WithFont font(theme().small);
        for (const std::string& note : report) {
            paragraph(note, theme().dim, icon::info);
        }
    }
    opensPausedRow(context);
    gravityPresets(context);
    inspectGroups(context, specsOf(context, WholeWorld{}), {});
}

/// The first tab's label. Where both bodies and joints are selected, each have a tab.
std::vector<std::string> selectionTabs(const Context& context, std::ptrdiff_t bodies) {
    const std::ptrdiff_t joints = std::ssize(context.selected) - bodies;
    const bool one = context.selected.size() == 1;
    std::vector<std::string> tabs;
    if (bodies > 0) {
        tabs.push_back(
            fmt::format("{}  {}", icon::body,
                        one ? displayName(context.world(), std::get<BodyId>(context.selection))
                            : text::counted(bodies, "body", "bodies")));
    }
    if (joints > 0) {
        tabs.push_back(
            fmt::format("{}  {}", icon::joint,
                        one ? displayName(context.world(), std::get<JointId>(context.selection))
                            : text::counted(joints, "joint", "joints")));
    }
    if (const auto mark = context.mark ? markAt(context, *context.mark) : std::nullopt) {
        tabs.push_back(fmt::format("{}  {}", icon::mark,
                                   host::markKindNames.at(static_cast<std::size_t>(mark->kind))));
    }
    return tabs.empty() ? std::vector<std::string>{"Selection"} : tabs;
}

void inspectorTabs(Context& context) {
    const std::vector<Selection>& all = context.selected;
    const auto firstJoint = std::lower_bound(all.begin(), all.end(), Selection(JointId{}));
    const std::vector<std::string> labels = selectionTabs(context, firstJoint - all.begin());
    std::vector<std::string_view> names(labels.begin(), labels.end());
    names.emplace_back("World");
    const bool onJoints = labels.size() == 2 && std::holds_alternative<JointId>(context.selection);
    std::size_t tab = context.showWorld ? labels.size() : static_cast<std::size_t>(onJoints);
    segments("tabs", tab, names, ImGui::GetContentRegionAvail().x);
    context.showWorld = tab == labels.size();
    if (labels.size() == 2 && !context.showWorld && (tab == 1) != onJoints) {
        context.selection = tab == 1 ? *firstJoint : all.front();
    }
}

void drawInspector(Context& context, std::size_t& shownShape) {
    inspectorTabs(context);
    const BodyId* body = std::get_if<BodyId>(&context.selection);
    const JointId* joint = std::get_if<JointId>(&context.selection);
    // A new scene starts at the top of each page.
    const WithId scene(static_cast<std::size_t>(context.document.openCount()));
    const char* page = body != nullptr ? "body" : context.mark ? "mark" : "joint";
    scrolling(context.showWorld ? "world" : page, [&] {
        if (context.showWorld) {
            inspectWorld(context);
        } else if (body != nullptr) {
            inspectBody(context, shownShape, *body);
        } else if (joint != nullptr) {
            inspectJoint(context, *joint);
        } else if (context.mark) {
            inspectMark(context);
        } else {
            paragraph("Click a body or a joint, in the view or in the list.", theme().dim);
        }
    });
}

} // namespace

Panel inspector() { return withState(drawInspector); }

} // namespace fulcrum::ui
