#include "ui/widgets/fallback_fonts.hpp"

#include "platform/display.hpp"

#include <fulcrum/files.hpp>

#include <imgui_internal.h>
#include <stb_truetype.h>

#include <set>
#include <utility>

namespace fulcrum::ui {
namespace {

class FallbackFont {
public:
    /// It has no letters if it is not of a kind that ImGui's rasteriser reads.
    FallbackFont(const char* file, int index) : index_(index) {
        try {
            bytes_ = readFile(file);
        } catch (const Error&) {
            return;
        }
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        const int offset = stbtt_GetFontOffsetForIndex(data, index);
        usable_ = offset >= 0 && stbtt_InitFont(&info_, data, offset) != 0;
    }
    FallbackFont(const FallbackFont&) = delete;
    FallbackFont& operator=(const FallbackFont&) = delete;

    /// False if it does not have the letter.
    bool take(ImWchar letter) {
        if (!usable_ || stbtt_FindGlyphIndex(&info_, letter) == 0) {
            return false;
        }
        ranges_.insert(ranges_.begin(), 2, letter);
        return true;
    }

    void merge(float em) {
        if (ranges_.size() == 1) {
            return;
        }
        ImFontConfig config;
        config.MergeMode = true;
        config.FontDataOwnedByAtlas = false;
        config.FontNo = index_;
        config.OversampleH = 2;
        config.RasterizerMultiply = 1.15F;
        // ImGui sizes a font by its line's height, of which the em is another share in each.
        const float height =
            stbtt_ScaleForMappingEmToPixels(&info_, em) / stbtt_ScaleForPixelHeight(&info_, 1);
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes_.data(), static_cast<int>(bytes_.size()),
                                                   height, &config, ranges_.data());
    }

private:
    std::string bytes_;
    int index_;
    stbtt_fontinfo info_{};
    bool usable_ = false;
    std::vector<ImWchar> ranges_{0};
};

struct Fallbacks {
    std::set<ImWchar> met{};
    std::vector<ImWchar> wanted{};
    std::map<std::pair<std::string, int>, FallbackFont> fonts{}; ///< by file, and place in it
};

Fallbacks& fallbacks() {
    static Fallbacks all;
    return all;
}

bool findFontFor(ImWchar letter) {
    return std::ranges::any_of(platform::fontsFor(letter), [&](const platform::FontFile& font) {
        auto& fonts = fallbacks().fonts;
        return fonts.try_emplace({font.file, font.index}, font.file.c_str(), font.index)
            .first->second.take(letter);
    });
}

void noteLetter(ImWchar letter) {
#if IMGUI_VERSION_NUM < 19200
    const bool drawn = ImGui::GetFont()->FindGlyphNoFallback(letter) != nullptr;
#else
    const bool drawn = ImGui::GetFont()->IsGlyphInFont(letter);
#endif
    if (!drawn && fallbacks().met.insert(letter).second) {
        fallbacks().wanted.push_back(letter);
    }
}

} // namespace

void noteLetters(std::string_view text) {
    while (!text.empty()) {
        unsigned letter = static_cast<unsigned char>(text.front());
        int size = 1;
        if (letter >= 0x80) {
            size = ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size());
            noteLetter(static_cast<ImWchar>(letter));
        }
        text.remove_prefix(std::clamp<std::size_t>(size, 1, text.size()));
    }
}

bool findFallbackFonts() {
    return std::ranges::count_if(std::exchange(fallbacks().wanted, {}), findFontFor) > 0;
}

void mergeFallbackFonts(float em) {
    for (auto& [name, font] : fallbacks().fonts) {
        font.merge(em);
    }
}

} // namespace fulcrum::ui
