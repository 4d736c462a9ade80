#include "cli/varying.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {

Varying parseVarying(const host::Simulation& simulation, const std::string& text,
                     std::string_view form) {
    const std::size_t equals = text.find('=');
    const std::size_t first = text.find(':', equals);
    if (first == std::string::npos) {
        throw Error(fmt::format("it is not of the form {}", form));
    }
    Varying varying;
    for (std::size_t from = 0; from <= equals; from = text.find_first_of(",=", from) + 1) {
        varying.paths.push_back(text.substr(from, text.find_first_of(",=", from) - from));
    }
    const std::size_t second = text.find(':', first + 1);
    if (second != std::string::npos) {
        varying.rest = text.substr(second + 1);
    }
    // A parameter that rebuilds the scene may make what the path names, so it need not be there
    // yet.
    std::optional<std::string> unit;
    text::succeeds([&] { unit = simulation.unitOf(simulation.path(varying.paths.front())); });
    const double scale = host::pixelsPerMetre(simulation.world());
    varying.from = parseQuantity(text.substr(equals + 1, first - equals - 1), unit, scale);
    varying.to = parseQuantity(text.substr(first + 1, second - first - 1), unit, scale);
    if (!std::isfinite(varying.from) || !std::isfinite(varying.to)) {
        throw Error("FROM and TO must be finite numbers");
    }
    return varying;
}

host::Metric parseMetric(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos) {
        throw Error("it is not of the form MEASURE:PATH, such as max:pin.force");
    }
    return {host::findMeasure(text.substr(0, colon)), text.substr(colon + 1)};
}

host::Preparation preparation(const SceneOptions& options,
                              std::vector<std::vector<std::string>> paths) {
    return [options, paths = std::move(paths)](host::Session& session,
                                               std::span<const double> values) {
        std::vector<Setting> settings = settingsOf(options);
        for (std::size_t i = 0; i < values.size(); ++i) {
            for (const std::string& path : paths[i]) {
                settings.push_back({"--vary", fmt::format("{}={}", path, values[i])});
            }
        }
        session.editor.reset();
        applySettings(session, options.scene, std::move(settings));
    };
}

void showProgress(double share, std::string_view text) {
    constexpr std::size_t width = 30;
    if (platform::isTerminal(stderr)) {
        // The cursor goes back to the line's start, so that what follows takes the bar's place.
        fmt::print(stderr, "\033[K[{:{}}] {}\r{}",
                   std::string(static_cast<std::size_t>(width * share), '#'), width, text,
                   share == 1 ? "\033[K" : "");
    }
}

} // namespace fulcrum::cli
