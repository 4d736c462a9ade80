#include "cli/commands.hpp"
#include "ui/photographer.hpp"

namespace fulcrum::cli {

int shot(const PictureOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    ui::Photographer photographer(session,
                                  {{options.width, options.height}, options.ui, options.light});
    simulate(session, options.duration, [&] { photographer.afterStep(); });
    photographer.reframe();
    writeFileAtomically(options.output, render::encodePng(photographer.picture()));
    return 0;
}

} // namespace fulcrum::cli
