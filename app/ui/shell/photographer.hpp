#pragma once

#include "ui/shell/graphics.hpp"
#include "ui/shell/testbed.hpp"

namespace fulcrum::ui {

/// Takes pictures of a session, with no display and without the user's settings.
class Photographer {
public:
    struct Options {
        render::Size size{};
        bool panels = false;
        bool light = false;
    };

    /// Frames the scene as it is now.
    Photographer(host::Session& session, const Options& options);

    /// Call it after each step of the session.
    void afterStep();
    /// Takes in whatever has moved out of the picture, unless the scene has a view of its own.
    void reframe();
    /// `seconds` have passed since the last one, in which a following camera has moved.
    render::Image picture(double seconds = infinity);

private:
    Options options_;
    Graphics graphics_;
    Testbed testbed_;
    bool laidOut_ = false;
};

} // namespace fulcrum::ui
