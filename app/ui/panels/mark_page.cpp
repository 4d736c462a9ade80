// The inspector's page for a tracer, a note, a gauge or an image.
#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/marks.hpp"

namespace fulcrum::ui {
namespace {

class MarkPage {
public:
    MarkPage(Context& context, std::size_t index, host::Mark mark)
        : context_(context), index_(index), mark_(std::move(mark)) {}

    void draw() const {
        using Kind = host::Mark::Kind;
        if (mark_.kind == Kind::Tracer) {
            number({"Dots every", "The time between dots. Leave it empty for a line.",
                    Dimension::Time, "s", "line", 0},
                   &host::Mark::every);
            number({"Lasts", "How long the trace stays. Leave it empty for ever.", Dimension::Time,
                    "s", "for ever", infinity},
                   &host::Mark::lasts);
        } else if (mark_.kind == Kind::Note) {
            noteText();
        } else if (mark_.kind == Kind::Image) {
            imageRows();
        }
        for (std::size_t i = 0; i < mark_.points.size(); ++i) {
            const WithId id(i);
            if (mark_.points.size() > 1) {
                sectionTitle(mark_.kind == Kind::Protractor && i == 0
                                 ? "Vertex"
                                 : fmt::format("End {}", mark_.kind == Kind::Ruler ? i + 1 : i));
            }
            carrier(i);
            place(i);
        }
        if (mark_.kind != Kind::Image) {
            colour();
        }
        ImGui::Dummy({0, dp(4)});
        actionButton(context_, "delete", "Delete",
                     {{ImGui::GetContentRegionAvail().x - dp(18), 0}});
    }

private:
    struct Quantity {
        const char* label = "";
        const char* help = "";
        Dimension dimension = Dimension::None;
        const char* unit = "";
        const char* blank = nullptr; ///< the word for `otherwise`, which an empty box gives
        double otherwise = 0;
    };

    void change(const std::string& label, std::function<void(host::Mark&)> edit) const {
        context_.defer([&context = context_, label, index = index_, edit = std::move(edit)] {
            editMark(context, label, index, edit);
        });
    }

    static void line(const char* label, const char* help,
                     const std::function<void(Row&, float width)>& content) {
        const WithId id(label);
        Row row(label, help);
        row.label(row.column());
        row.moveTo(row.column());
        content(row, row.width() - row.column());
    }

    [[nodiscard]] Display displayFor(Dimension dimension, const char* unit, bool mirrored) const {
        return displayOf({.dimension = dimension, .unit = unit, .mirrored = mirrored},
                         context_.settings.units, context_.world().def());
    }

    void number(const Quantity& quantity, double host::Mark::* member) const {
        line(quantity.label, quantity.help, [&](Row& row, float width) {
            const Display shown = displayFor(quantity.dimension, quantity.unit,
                                             quantity.dimension == Dimension::Angle);
            const bool blank = quantity.blank != nullptr && mark_.*member == quantity.otherwise;
            const auto typed = textBox(
                "box", blank ? quantity.blank : text::shortNumber(shown.factor * mark_.*member),
                blank ? "" : shown.unit, width);
            row.adopt("box");
            if (typed) {
                change(quantity.label, [=](host::Mark& mark) {
                    const bool cleared =
                        quantity.blank != nullptr && (typed->empty() || *typed == quantity.blank);
                    mark.*member = cleared
                                       ? quantity.otherwise
                                       : typedNumber(*typed, shown.unit, mark.scale) / shown.factor;
                });
            }
        });
    }

    void noteText() const {
        line("Text", "What it says.", [&](Row& row, float width) {
            if (const auto typed = textBox("box", mark_.text, {}, width, 0);
                typed && !typed->empty()) {
                change("Text", [typed](host::Mark& mark) { mark.text = *typed; });
            }
            row.adopt("box");
        });
    }

    void imageRows() const {
        paragraph(platform::shortPath(mark_.file), theme().dim, icon::image);
        number({"Width", "Its height follows.", Dimension::Length, "m"}, &host::Mark::width);
        number({"Angle", "On its body.", Dimension::Angle, "rad"}, &host::Mark::angle);
        line("Opacity", "Fade it to trace over it.", [&](Row& row, float width) {
            if (double opacity = mark_.opacity;
                slider("slider", opacity, {0, 1}, {width, ImGui::GetFrameHeight()})) {
                change("Opacity", [opacity](host::Mark& mark) {
                    mark.opacity = sketch::rounded(opacity, 0.01);
                });
            }
            row.adopt("slider");
        });
        line("Flipped", "From left to right.", [&](Row& row, float /*width*/) {
            row.moveTo(row.width() - toggleWidth());
            if (bool flipped = mark_.flipped; toggle("switch", flipped)) {
                change("Flip", [flipped](host::Mark& mark) { mark.flipped = flipped; });
            }
            row.adopt("switch");
        });
    }

    void carrier(std::size_t i) const {
        line("Rides on", "It stays where it is now, and moves with that body.",
             [&](Row& row, float width) {
                 const World& world = context_.world();
                 const auto bodies = [&] {
                     std::vector<BodyId> all = world.bodies();
                     if (mark_.kind != host::Mark::Kind::Tracer) {
                         all.insert(all.begin(), ground);
                     }
                     return all;
                 };
                 const BodyId old = mark_.points[i].body;
                 const auto chosen = choice("box", displayName(world, old), width, [&] {
                     return namesOf(bodies(),
                                    [&](BodyId body) { return displayName(world, body); });
                 });
                 row.adopt("box");
                 if (chosen) {
                     const BodyId body = bodies()[*chosen];
                     const Vec2 local =
                         world.toLocal(body, world.toWorld(old, mark_.points[i].local));
                     const double turn = mark_.kind == host::Mark::Kind::Image
                                             ? world.state(old).angle - world.state(body).angle
                                             : 0;
                     change("Rides on", [=](host::Mark& mark) {
                         mark.points[i] = {body, sketch::tidy(local)};
                         mark.angle += turn;
                     });
                 }
             });
    }

    void place(std::size_t i) const {
        line("At", "In that body's frame.", [&](Row& row, float width) {
            const Display shown = displayOf({.type = ValueType::Vector,
                                             .dimension = Dimension::Length,
                                             .unit = "m",
                                             .mirrored = true},
                                            context_.settings.units, context_.world().def());
            const float half = std::floor((width - dp(4)) / 2);
            for (const bool y : {false, true}) {
                double Vec2::* member = y ? &Vec2::y : &Vec2::x;
                const double factor = y ? shown.factorY : shown.factor;
                row.moveTo(y ? row.width() - half : row.column());
                const auto typed = textBox(
                    y ? "y" : "x", text::shortNumber(factor * mark_.points[i].local.*member),
                    shown.unit, half);
                row.adopt(y ? "y" : "x");
                if (typed) {
                    change("Move a mark", [=](host::Mark& mark) {
                        mark.points[i].local.*member =
                            typedNumber(*typed, shown.unit, mark.scale) / factor;
                    });
                }
            }
        });
    }

    void colour() const {
        line("Colour", "Auto suits the theme.", [&](Row& row, float width) {
            if (std::optional<std::uint32_t> chosen = mark_.colour;
                colourPicker("box", chosen, width)) {
                change("Colour", [chosen](host::Mark& mark) { mark.colour = chosen; });
            }
            row.adopt("box");
        });
    }

    Context& context_;
    std::size_t index_;
    host::Mark mark_;
};

} // namespace

void inspectMark(Context& context) {
    if (std::optional<host::Mark> mark = markAt(context, *context.mark)) {
        MarkPage(context, *context.mark, std::move(*mark)).draw();
    }
}

} // namespace fulcrum::ui
