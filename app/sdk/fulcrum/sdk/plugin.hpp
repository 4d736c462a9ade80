// The boundary between a scene's library and the host. A scene needs only Info from here.
#pragma once

#include <fulcrum/sdk/input.hpp>
#include <fulcrum/sdk/overlay.hpp>
#include <fulcrum/sdk/panel.hpp>
#include <fulcrum/sdk/parameters.hpp>
#include <fulcrum/world.hpp>

#include <cstddef>
#include <new>
#include <string_view>
#include <type_traits>

namespace fulcrum::sdk {

struct Info {
    std::string_view title{};
    std::string_view group = "Other"; ///< its subject, in the list of scenes
    int order = 1000;                 ///< its place under Next and Prev; ties go by name
    std::string_view hint{};          ///< one line on what it shows and what to try
    bool takesMouse = false;          ///< the left button goes to the scene, and drags no body
};

/// Raise it for a change to these headers or the engine's that leaves the sizes below as they are.
inline constexpr std::uint64_t abiRevision = 1;

/// Equal in a plugin and a host that agree on the layout of what they exchange.
inline constexpr std::uint64_t abi = [] {
    std::uint64_t mix = abiRevision;
    for (const std::size_t size :
         {sizeof(std::string), sizeof(std::vector<int>), sizeof(WorldDef), sizeof(BodyDef),
          sizeof(BodyState), sizeof(ShapeDef), sizeof(JointDef), sizeof(JointState), sizeof(Events),
          sizeof(Rows), sizeof(JointFrame), sizeof(CustomKind), sizeof(Info), sizeof(Input),
          sizeof(Mark), sizeof(Overlay), sizeof(Control), sizeof(Panel), sizeof(Parameter)}) {
        mix = mix * 1000003 + size;
    }
    return mix;
}();

/// A scene's hooks, on `size` bytes that the host owns.
struct Plugin {
    std::uint64_t abi = 0; ///< stays first in every version
    Info info{};
    std::size_t size = 0;
    void (*create)(void*) = nullptr;
    void (*kinds)(CustomKinds&) = nullptr;
    void (*declare)(void*, Parameters&) = nullptr;
    void (*build)(void*, World&) = nullptr;
    void (*apply)(void*, World&) = nullptr;
    void (*present)(void*, const World&, Panel&) = nullptr;
    void (*step)(void*, World&, const Input&) = nullptr;
    void (*press)(void*, World&, std::string_view) = nullptr;
    void (*draw)(const void*, const World&, const Input&, Overlay&) = nullptr;
};

/// Hooks are found by name alone, so one with the wrong arguments is a compile error.
template <class Scene> constexpr Plugin pluginOf() {
    static_assert(
        std::is_trivially_copyable_v<Scene> && std::is_trivially_destructible_v<Scene>,
        "A scene is plain data: numbers, handles and std::array, but no string or vector");
    static_assert(alignof(Scene) <= alignof(std::max_align_t));

    Plugin plugin{.abi = abi, .info = Scene::info, .size = sizeof(Scene)};
    plugin.create = [](void* self) { new (self) Scene{}; };
    plugin.build = [](void* self, World& world) { static_cast<Scene*>(self)->build(world); };
    if constexpr (requires { &Scene::kinds; }) {
        plugin.kinds = &Scene::kinds;
    }
    if constexpr (requires { &Scene::declare; }) {
        plugin.declare = [](void* self, Parameters& parameters) {
            static_cast<Scene*>(self)->declare(parameters);
        };
    }
    if constexpr (requires { &Scene::apply; }) {
        plugin.apply = [](void* self, World& world) { static_cast<Scene*>(self)->apply(world); };
    }
    if constexpr (requires { &Scene::present; }) {
        plugin.present = [](void* self, const World& world, Panel& panel) {
            static_cast<Scene*>(self)->present(world, panel);
        };
    }
    if constexpr (requires { &Scene::step; }) {
        plugin.step = [](void* self, World& world, const Input& input) {
            static_cast<Scene*>(self)->step(world, input);
        };
    }
    if constexpr (requires { &Scene::press; }) {
        plugin.press = [](void* self, World& world, std::string_view button) {
            static_cast<Scene*>(self)->press(world, button);
        };
    }
    if constexpr (requires { &Scene::draw; }) {
        plugin.draw = [](const void* self, const World& world, const Input& input, Overlay& out) {
            static_cast<const Scene*>(self)->draw(world, input, out);
        };
    }
    return plugin;
}

} // namespace fulcrum::sdk
