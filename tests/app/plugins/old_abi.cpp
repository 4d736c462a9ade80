#include <fulcrum/sdk.hpp>

extern "C" [[gnu::visibility("default")]] const fulcrum::sdk::Plugin* fulcrumScene() {
    static constexpr fulcrum::sdk::Plugin plugin{.abi = fulcrum::sdk::abi + 1};
    return &plugin;
}
