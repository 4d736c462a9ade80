#pragma once

#include "ui/shell/testbed.hpp"

namespace fulcrum::ui {

class Graphics;

/// Makes a clip of the window as it is used. Frames are encoded and saved on another thread, and a
/// clip that is under way when the window closes is saved too.
class Recorder {
public:
    Recorder();
    ~Recorder();

    /// Call it after each frame, which took `seconds`.
    void serve(Testbed& testbed, double seconds);

private:
    class Clip;

    std::unique_ptr<Clip> clip_;
    std::vector<std::unique_ptr<Clip>> saving_;
};

/// The last frame, at the size in the settings if there is one. `scale` is that of the interface.
render::Image screenshotOf(Graphics& graphics, Testbed& testbed, bool withPanels, float scale);

} // namespace fulcrum::ui
