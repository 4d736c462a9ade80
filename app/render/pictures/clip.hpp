#pragma once

#include "render/pictures/image.hpp"

#include <memory>

namespace fulcrum::render {

/// Makes a clip from frames of one size. Its calls throw Error, with the cause.
class ClipEncoder {
public:
    static constexpr int framesPerSecond = 25; ///< a GIF's delays are whole hundredths of a second

    ClipEncoder() = default;
    ClipEncoder(const ClipEncoder&) = delete;
    ClipEncoder& operator=(const ClipEncoder&) = delete;
    virtual ~ClipEncoder() = default;

    /// It is shown for `frames` of the clip's.
    virtual void add(const Image& image, int frames) = 0;
    /// The bytes of the file. No frame may follow.
    virtual std::string finish() = 0;
};

/// It loops, and each frame gets the 255 colours that suit it best.
std::unique_ptr<ClipEncoder> makeGifEncoder(Size size);
/// By ffmpeg, which must be on the PATH. An odd side gains a pixel.
std::unique_ptr<ClipEncoder> makeMp4Encoder(Size size);
/// Throws Error with the reason if no MP4 can be made here.
void checkMp4();

} // namespace fulcrum::render
