#include "cli/commands.hpp"
#include "ui/shell/photographer.hpp"

#include <fmt/format.h>

namespace fulcrum::cli {

std::string_view PictureOptions::format(std::initializer_list<std::string_view> extensions) const {
    for (const std::string_view extension : extensions) {
        if (text::lowered(output.extension().string()) == extension ||
            (!output.has_extension() && output.string().starts_with("/dev/"))) {
            return extension;
        }
    }
    throw Error(fmt::format("{}: the name picks the format, and must end in {}", output.string(),
                            fmt::join(extensions, " or ")));
}

int shot(const PictureOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    session.document.checkOutput(options.output);
    static_cast<void>(options.format({".png"}));
    ui::Photographer photographer(session,
                                  {{options.width, options.height}, options.ui, options.light});
    simulate(session, options.duration, [&] { photographer.afterStep(); });
    photographer.reframe();
    session.document.writeOutput(options.output, render::encodePng(photographer.picture()));
    return 0;
}

} // namespace fulcrum::cli
