#pragma once

#include "render/image.hpp"

#include <memory>

struct st_gif;

namespace fulcrum::render {

/// Makes a looping GIF in memory. Each frame gets the 255 colours that suit it best.
class GifEncoder {
public:
    static constexpr int framesPerSecond = 25; ///< a GIF's delays are whole hundredths of a second

    explicit GifEncoder(Size size);
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;
    ~GifEncoder();

    void add(const Image& frame);
    /// The bytes of the file. No frame may follow.
    std::string finish();

private:
    std::string bytes_;
    st_gif* gif_ = nullptr;
    Image previous_;
};

} // namespace fulcrum::render
