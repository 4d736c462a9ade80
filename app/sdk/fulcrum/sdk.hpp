// All that a scene plugin sees. docs/writing-a-scene.md is the guide.
//
// A scene is a struct of plain data: its parameters, and whatever it remembers between steps. The
// host owns that data and copies it with the world, so a scene keeps nothing in globals.
//
//     struct Windmill {
//         static constexpr Info info{.title = "Windmill", .group = "Joints", .hint = "Try ..."};
//
//         void build(World& world);                        // the only hook that is required
//         static void kinds(CustomKinds& kinds);           // its own kinds of joint
//         void declare(Parameters& parameters);            // scene.NAME
//         void apply(World& world);                        // after build and each live parameter
//         void present(const World& world, Panel& panel);  // controls, view and selection
//         void step(World& world, const Input& input);     // before each step of the world
//         void press(World& world, std::string_view button);
//         void draw(const World& world, const Input& input, Overlay& overlay) const;
//     };
//     FULCRUM_SCENE(Windmill)
//
// Any hook may be static or const. The scene's name is its library's: scenes/angle_ratio.cpp makes
// `angle-ratio`.
#pragma once

#include <fulcrum/sdk/input.hpp>
#include <fulcrum/sdk/overlay.hpp>
#include <fulcrum/sdk/panel.hpp>
#include <fulcrum/sdk/parameters.hpp>
#include <fulcrum/sdk/plugin.hpp>
#include <fulcrum/world.hpp>

#if defined(_WIN32)
#define FULCRUM_SCENE_ENTRY __declspec(dllexport)
#else
#define FULCRUM_SCENE_ENTRY [[gnu::visibility("default")]]
#endif

/// Makes this library the plugin of one scene. Write it once, outside any namespace.
#define FULCRUM_SCENE(Type)                                                                        \
    extern "C" FULCRUM_SCENE_ENTRY const ::fulcrum::sdk::Plugin* fulcrumScene() {                  \
        static constexpr ::fulcrum::sdk::Plugin plugin = ::fulcrum::sdk::pluginOf<Type>();         \
        return &plugin;                                                                            \
    }
