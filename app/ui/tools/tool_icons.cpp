// The tools' icons, as strokes on a grid of 20 by 20.
#include "ui/tools/tool_icons.hpp"

#include "ui/widgets/widgets.hpp"

#include <sstream>

namespace fulcrum::ui {
namespace {

// Each figure is a letter and its numbers, and ends with a semicolon: `l` an open line and `p` a
// closed one, through x y pairs; `o` a ring and `d` a dot, by x y r; `a` an arc, by x y r and two
// angles in degrees, clockwise.
const std::map<std::string_view, const char*> iconStrokes{
    {"select", "p 5 2 5 16 8.5 12.8 11 18 13.2 17 10.8 12 15.5 11.8;"},
    {"box", "p 3 4 17 4 17 16 3 16;"},
    {"circle", "o 10 10 7.5; l 10 10 17.5 10;"},
    {"capsule",
     "a 6.5 13.5 4 45 225; a 13.5 6.5 4 225 405; l 3.7 10.7 10.7 3.7; l 9.3 16.3 16.3 9.3;"},
    {"polygon", "p 3 5 10 8.5 16 2.5 18 14 9 18 2 14;"},
    {"terrain", "p 1.5 12 6.5 5 11 11 14 8 18.5 12 18.5 17 1.5 17;"},
    {"bar", "o 4 16 2.3; o 8 5 2.3; o 17 9 2.3; l 4.8 13.8 7.2 7.2; l 10.1 5.9 14.9 8.1;"},
    {"tracer", "d 2 17 1.1; d 4 11 1.1; d 7 6.5 1.1; d 11 5 1.1; o 16 9 3;"},
    {"pivot", "o 6 14 3.2; l 8 11.5 15 3; l 9.2 14.3 18 15; d 6 14 1.1;"},
    {"weld", "p 5 5 15 5 15 15 5 15; l 8 8 12 12; l 12 8 8 12; l 1 10 5 10; l 15 10 19 10;"},
    {"distance", "o 4.5 15.5 2.5; o 15.5 4.5 2.5; l 6.3 13.7 13.7 6.3;"},
    {"rope", "d 3 5 2; d 17 5 2; l 3 5 4.3 11 7 14.8 10 16 13 14.8 15.7 11 17 5;"},
    {"wheel", "o 10 14.5 4.5; l 10 14.5 10 9.5 6.5 8 13.5 6 6.5 4 10 2.5; l 5 1.5 15 1.5;"},
    {"prismatic", "l 1 10 6 10; l 14 10 19 10; p 6 6.5 14 6.5 14 13.5 6 13.5; l 1.5 7 1.5 13; l "
                  "18.5 7 18.5 13;"},
    {"line", "l 1 10 6.5 10; l 13.5 10 19 10; o 10 10 3.5; l 1.5 7 1.5 13; l 18.5 7 18.5 13;"},
    {"pulley", "o 10 6 4.5; l 5.5 6 5.5 15; l 14.5 6 14.5 12; d 5.5 16.5 2.4; d 14.5 13.5 2.4;"},
    {"gear", "o 7 12 5.5; o 15.3 5.5 3.5; d 7 12 1.4; d 15.3 5.5 1.1;"},
    {"motor", "a 10 10 7 20 315; l 15.5 1.5 15.3 5.4 11.3 5.6; d 10 10 2;"},
    {"angle", "l 14 3 3 16 18 16; a 3 16 9 310 360;"},
    {"servo", "p 2 11 9 11 9 18 2 18; l 10.5 9.5 16 4; l 11.5 3.5 16.5 3.5 16.5 8.5;"},
    {"mouse", "o 12 8 4; l 12 1 12 6; l 14 8 19 8; l 9.2 10.8 4.5 15.5; d 4 16 2;"},
    {"friction",
     "p 6 5 14 5 14 12.5 6 12.5; l 1 13 19 13; l 6 14 3 18; l 11 14 8 18; l 16 14 13 18;"},
    {"chain", "o 4.5 4.5 2.8; o 10 10 2.8; o 15.5 15.5 2.8; l 5.5 5.5 9 9; l 11 11 14.5 14.5;"},
    {"bridge",
     "l 2.5 4 2.5 17; l 17.5 4 17.5 17; l 2.5 6 6 10 10 11.2 14 10 17.5 6; l 0.5 14 19.5 14;"},
    {"car", "l 3 13.5 1 13.5 1 9.5 4 9 6.5 4.5 12 4.5 15 9 19 10 19 13.5 17 13.5; l 8 13.5 12 "
            "13.5; o 5.5 14 2.5; o 14.5 14 2.5;"},
    {"truck", "l 3 13.5 1 13.5 1 3.5 12 3.5 12 13.5 8 13.5; l 12 6.5 16.5 6.5 19 10 19 13.5 17.5 "
              "13.5; o 5.5 14 2.5; o 15 14 2.5;"},
    {"ragdoll", "o 10 3.5 2.4; l 10 6 10 12 6 19; l 10 12 14 19; l 3.5 10.5 10 7.5 16.5 5.5;"},
    {"stack", "p 2.5 10 10 10 10 17.5 2.5 17.5; l 10 10 17.5 10 17.5 17.5 10 17.5; l 6.2 10 6.2 "
              "2.5 13.8 2.5 13.8 10;"},
};

struct IconFigure {
    char kind = 'l';
    std::vector<float> numbers{};
};

const std::vector<IconFigure>& figuresOfIcon(std::string_view name) {
    static const auto all = [] {
        std::map<std::string_view, std::vector<IconFigure>> parsed;
        for (const auto& [key, strokes] : iconStrokes) {
            std::istringstream text(strokes);
            text.imbue(std::locale::classic());
            for (IconFigure figure; text >> figure.kind; figure = {}) {
                for (float number = 0; text.peek() != ';' && text >> number;) {
                    figure.numbers.push_back(number);
                }
                text.ignore();
                parsed[key].push_back(figure);
            }
        }
        return parsed;
    }();
    return all.at(name);
}

} // namespace

void drawToolIcon(const ToolEntry& tool, ImVec2 at, ImVec2 size, Colour colour) {
    if (!iconStrokes.contains(tool.name)) {
        const WithFont font(theme().title);
        fitText(at, size, tool.icon != nullptr ? tool.icon : "?", colour, 0.5F);
        return;
    }
    const float unit = 0.95F * theme().scale;
    const ImVec2 corner = shifted(at, size.x / 2 - 10 * unit, size.y / 2 - 10 * unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [kind, n] : figuresOfIcon(tool.name)) {
        const ImVec2 first = shifted(corner, unit * n[0], unit * n[1]);
        if (kind == 'd') {
            list.AddCircleFilled(first, unit * n[2], packed(colour), 16);
        } else if (kind == 'o') {
            list.AddCircle(first, unit * n[2] + 0.5F, packed(colour), 24, 1.5F * unit);
        } else {
            if (kind == 'a') {
                const auto degree = static_cast<float>(radians(1));
                list.PathArcTo(first, unit * n[2], degree * n[3], degree * n[4], 16);
            }
            for (std::size_t i = 0; kind != 'a' && i + 1 < n.size(); i += 2) {
                list.PathLineTo(shifted(corner, unit * n[i], unit * n[i + 1]));
            }
            list.PathStroke(packed(colour), kind == 'p' ? ImDrawFlags_Closed : 0, 1.5F * unit);
        }
    }
}

} // namespace fulcrum::ui
