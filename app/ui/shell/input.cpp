#include "ui/shell/input.hpp"

#include "text/unicode.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tools/marks.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

std::uint32_t sceneKeyBit(SDL_Scancode scancode) {
    // In the order of sdk::Key.
    constexpr std::array places{SDL_SCANCODE_LEFT,   SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP,
                                SDL_SCANCODE_DOWN,   SDL_SCANCODE_A,     SDL_SCANCODE_D,
                                SDL_SCANCODE_W,      SDL_SCANCODE_S,     SDL_SCANCODE_Q,
                                SDL_SCANCODE_E,      SDL_SCANCODE_Z,     SDL_SCANCODE_X,
                                SDL_SCANCODE_RETURN, SDL_SCANCODE_LSHIFT};
    const auto place =
        std::ranges::find(places, scancode == SDL_SCANCODE_RSHIFT ? SDL_SCANCODE_LSHIFT : scancode);
    return place == places.end() ? 0 : sdk::bitOf(static_cast<sdk::Key>(place - places.begin()));
}

/// The key of a US keyboard that a press stands for, which is how shortcuts are listed. A letter
/// goes by what is printed on the key, or by its place if the layout lacks it, as Russian does.
/// The other keys go by place, so that AZERTY's digits need no Shift.
SDL_Scancode shortcutKey(const SDL_Keysym& key) {
    if (key.sym >= SDLK_a && key.sym <= SDLK_z) {
        return static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
    }
    const bool letterIsElsewhere =
        key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z &&
        SDL_GetScancodeFromKey(SDLK_a + (key.scancode - SDL_SCANCODE_A)) != SDL_SCANCODE_UNKNOWN;
    if (!letterIsElsewhere) {
        return key.scancode;
    }
    // These two have given their own places to letters on Dvorak.
    return key.sym == SDLK_COMMA    ? SDL_SCANCODE_COMMA
           : key.sym == SDLK_PERIOD ? SDL_SCANCODE_PERIOD
                                    : SDL_SCANCODE_UNKNOWN;
}

/// A scene's keys go by place, so on some layouts one of them is also a shortcut's letter.
bool sceneReads(const host::Session& session, std::uint32_t bit) {
    const auto& code = session.document.source().code;
    return bit != 0 && ((code && code->plugin()->hooks().step != nullptr) ||
                        std::ranges::any_of(session.player.setup().keys, [&](const auto& binding) {
                            return sdk::bitOf(binding.key) == bit;
                        }));
}

bool toolTakes(Context& context, SDL_Scancode key) {
    if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) {
        return activeTool(context).press(context, Tool::Key::Confirm);
    }
    return (key == SDL_SCANCODE_BACKSPACE || key == SDL_SCANCODE_DELETE) &&
           activeTool(context).press(context, Tool::Key::Back);
}

/// A size starts with a digit or a point, and from then on takes every letter.
bool typesSize(Context& context, SDL_Scancode key) {
    std::string* typed = activeTool(context).typedSize();
    if (typed == nullptr || key == SDL_SCANCODE_ESCAPE) {
        return false;
    }
    if (key == SDL_SCANCODE_TAB) {
        *typed += ';';
    }
    return !typed->empty() || key == SDL_SCANCODE_PERIOD ||
           (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0);
}

void typeSize(Context& context, std::string_view letters) {
    std::string* typed = activeTool(context).typedSize();
    if (typed != nullptr && !ImGui::GetIO().WantTextInput &&
        (!typed->empty() || letters.find_first_of("0123456789.;(") == 0)) {
        *typed += letters;
    }
}

/// An image goes behind the scene, and anything else is opened.
void takeDropped(Context& context, const std::filesystem::path& file) {
    const std::string extension = text::lowered(file.extension().string());
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        context.defer([&context, file] { addImage(context, file, ground); });
    } else {
        requestScene(context, file.string());
    }
}

/// A box takes any number of letters in one frame, so a slow frame need not fall behind a typist.
bool isLetterInBox(const SDL_Event& event) {
    const SDL_Keysym& key = event.key.keysym;
    return ImGui::GetIO().WantTextInput && key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE &&
           (key.mod & KMOD_CTRL) == 0;
}

bool isButtonEvent(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

} // namespace

bool InputQueue::pump(Context& context) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        waiting_.push_back(event);
    }
    const bool any = !waiting_.empty();
    bool moved = false;
    while (!waiting_.empty()) {
        const SDL_Event event = waiting_.front();
        if (moved && isButtonEvent(event)) {
            break; // a frame must first see where the pointer has gone
        }
        waiting_.pop_front();
        handle(context, event);
        moved = moved || event.type == SDL_MOUSEMOTION;
        if (isButtonEvent(event) ||
            (event.type == SDL_KEYDOWN && event.key.repeat == 0 && !isLetterInBox(event)) ||
            (event.type == SDL_KEYUP && !waiting_.empty() && waiting_.front().type == SDL_KEYDOWN &&
             !isLetterInBox(waiting_.front()))) {
            break;
        }
    }
    return any;
}

void InputQueue::handle(Context& context, const SDL_Event& event) {
    if (event.type != SDL_MOUSEWHEEL || event.wheel.preciseY == 0) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    const bool holding = std::ranges::count(buttons_, true) > 0;
    if (event.type == SDL_QUIT) {
        context.requests.quit = true;
    } else if (event.type == SDL_DROPFILE) {
        takeDropped(context, event.drop.file);
        SDL_free(event.drop.file);
    } else if (event.type == SDL_TEXTINPUT) {
        typeSize(context, event.text.text);
    } else if (event.type == SDL_MOUSEMOTION) {
        mouse_ = {static_cast<double>(event.motion.x), static_cast<double>(event.motion.y)};
        if (buttons_[2] && ImGui::GetIO().WantCaptureMouse) { // a pan over a panel scrolls it
            wheel_ += static_cast<float>(event.motion.yrel) / (5 * ImGui::GetFontSize());
        }
    } else if (event.type == SDL_MOUSEWHEEL) {
        wheel_ += event.wheel.preciseY; // a touchpad or a pinch gives parts of a notch
    } else if (isButtonEvent(event)) {
        constexpr std::array<Uint8, 3> order{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
        for (std::size_t i = 0; i < order.size(); ++i) {
            buttons_[i] =
                event.button.button == order[i] ? event.button.state == SDL_PRESSED : buttons_[i];
        }
        mouse_ = {static_cast<double>(event.button.x), static_cast<double>(event.button.y)};
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            // SDL times the events themselves, which ImGui cannot when frames are slow.
            context.doubleClick = event.button.clicks % 2 == 0 && length(*mouse_ - pressedAt_) < 5;
            pressedAt_ = *mouse_;
        }
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        handleKey(context, event.key);
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               !holding) {
        mouse_.reset();
    }
}

void InputQueue::handleKey(Context& context, const SDL_KeyboardEvent& key) {
    modifiers_ = key.keysym.mod;
    const std::uint32_t bit = sceneKeyBit(key.keysym.scancode);
    if (key.state != SDL_PRESSED) {
        sceneKeys_ &= ~bit;
        return;
    }
    const bool escapes =
        key.keysym.scancode == SDL_SCANCODE_ESCAPE && !ImGui::GetIO().WantTextInput;
    if ((escapes && closeMenu()) || context.dialogs.takeKey(key.keysym.scancode)) {
        return;
    }
    const bool functionKey =
        key.keysym.scancode >= SDL_SCANCODE_F1 && key.keysym.scancode <= SDL_SCANCODE_F12;
    if ((ImGui::GetIO().WantTextInput && !functionKey) ||
        (modifiers_ & (KMOD_LALT | KMOD_GUI)) != 0) {
        return;
    }
    if (toolTakes(context, key.keysym.scancode) || ((modifiers_ & KMOD_CTRL) == 0 && !functionKey &&
                                                    typesSize(context, key.keysym.scancode))) {
        return;
    }
    const Shortcut pressed{shortcutKey(key.keysym), (modifiers_ & KMOD_CTRL) != 0,
                           (modifiers_ & KMOD_SHIFT) != 0};
    const bool plays = !pressed.control && sceneReads(context.session, bit);
    if (const Action* action = plays ? nullptr : actionFor(context.actions, pressed)) {
        if (key.repeat == 0 || action->repeats) {
            request(context, *action);
        }
    } else if (!pressed.control) {
        sceneKeys_ |= bit;
    }
}

void InputQueue::tellImGui() {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMouseWheelEvent(0, std::exchange(wheel_, 0));
#else
    io.MouseWheel = std::exchange(wheel_, 0);
    // This backend asks SDL how the mouse is now, which is ahead of the queue, and is stale while
    // a button is held if there is no window manager. Later ones follow the events.
    io.MousePos = mouse_ ? toIm(*mouse_) : ImVec2{-FLT_MAX, -FLT_MAX};
    std::ranges::copy(buttons_, io.MouseDown);
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    // It also takes the shortcuts of a text box by place.
    constexpr auto letters =
        std::to_array<std::pair<ImGuiKey, SDL_Keycode>>({{ImGuiKey_A, SDLK_a},
                                                         {ImGuiKey_C, SDLK_c},
                                                         {ImGuiKey_V, SDLK_v},
                                                         {ImGuiKey_X, SDLK_x},
                                                         {ImGuiKey_Y, SDLK_y},
                                                         {ImGuiKey_Z, SDLK_z}});
    for (const auto& [key, letter] : letters) {
        const SDL_Scancode place = SDL_GetScancodeFromKey(letter);
        io.KeyMap[key] = place != SDL_SCANCODE_UNKNOWN ? place : SDL_SCANCODE_A + (letter - SDLK_a);
    }
#endif
}

} // namespace fulcrum::ui
