#include "cli/commands.hpp"
#include "render/pictures/clip.hpp"
#include "ui/shell/photographer.hpp"

namespace fulcrum::cli {

int record(const PictureOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    session.document.checkOutput(options.output);
    const bool mp4 = options.format({".gif", ".mp4"}) == ".mp4";
    const render::Size size{options.width, options.height};
    ui::Photographer photographer(session, {size, options.ui, options.light});
    const auto clip = mp4 ? render::makeMp4Encoder(size) : render::makeGifEncoder(size);

    // The clip plays at the scene's time scale, as the window would.
    constexpr double period = 1.0 / render::ClipEncoder::framesPerSecond;
    double due = 0;
    const auto addFramesDue = [&] {
        const WorldDef& def = session.player.world().def();
        while (due < session.player.world().time() + def.timeStep / 2) {
            clip->add(photographer.picture(period), 1);
            due += period * (def.timeScale > 0 ? def.timeScale : 1);
        }
    };
    addFramesDue();
    simulate(session, options.duration, [&] {
        photographer.afterStep();
        addFramesDue();
    });
    session.document.writeOutput(options.output, clip->finish());
    return 0;
}

} // namespace fulcrum::cli
