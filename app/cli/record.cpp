#include "cli/commands.hpp"
#include "render/gif.hpp"
#include "ui/photographer.hpp"

namespace fulcrum::cli {

int record(const PictureOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    const render::Size size{options.width, options.height};
    ui::Photographer photographer(session, {size, options.ui, options.light});
    render::GifEncoder gif(size);

    // The clip plays at the scene's time scale, as the window would.
    constexpr double period = 1.0 / render::GifEncoder::framesPerSecond;
    double due = 0;
    const auto addFramesDue = [&] {
        const WorldDef& def = session.world().def();
        while (due < session.world().time() + def.timeStep / 2) {
            gif.add(photographer.picture(period));
            due += period * (def.timeScale > 0 ? def.timeScale : 1);
        }
    };
    addFramesDue();
    simulate(session, options.duration, [&] {
        photographer.afterStep();
        addFramesDue();
    });
    writeFileAtomically(options.output, gif.finish());
    return 0;
}

} // namespace fulcrum::cli
