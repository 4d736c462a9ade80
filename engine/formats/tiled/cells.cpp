#include "tiled/cells.hpp"

#include "common/base64.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace fulcrum::formats::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t bytesPerCell = 4;

Bytes fromBase64(std::string_view text) {
    // libb64 would pass over anything else.
    constexpr std::string_view marks = "+/= \t\r\n";
    const auto isLegal = [&](char c) {
        return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
               marks.find(c) != std::string_view::npos;
    };
    if (!std::ranges::all_of(text, isLegal) || text.size() > std::numeric_limits<int>::max()) {
        throw Error("its cells are not valid base64");
    }
    return decodeBase64(text);
}

// Each gives nothing if the data is damaged, or would be longer than `most`.

std::optional<Bytes> fromDeflate(const Bytes& packed, std::size_t most) {
    constexpr int eitherHeader = 32; // zlib's or gzip's
    Bytes bytes(most + 1);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    const bool whole = inflateInit2(&stream, MAX_WBITS + eitherHeader) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    bytes.resize(stream.total_out);
    return whole && bytes.size() <= most ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<Bytes> fromZstd(const Bytes& packed, std::size_t most) {
    Bytes bytes(most);
    const std::size_t size = ZSTD_decompress(bytes.data(), most, packed.data(), packed.size());
    if (ZSTD_isError(size) != 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

std::vector<Gid> binaryCells(std::string_view text, std::string_view packing, std::size_t count) {
    std::optional<Bytes> bytes = fromBase64(text);
    if (packing == "zlib" || packing == "gzip") {
        bytes = fromDeflate(*bytes, bytesPerCell * count);
    } else if (packing == "zstd") {
        bytes = fromZstd(*bytes, bytesPerCell * count);
    } else if (!packing.empty()) {
        throw Error("the compression must be zlib, gzip or zstd, not " + cited(packing));
    }
    if (!bytes) {
        throw Error(
            fmt::format("its {} data is damaged, or holds more than its {} cells", packing, count));
    }
    if (bytes->size() % bytesPerCell != 0) {
        throw Error("its data ends in the middle of a cell");
    }
    std::vector<Gid> cells(bytes->size() / bytesPerCell);
    for (std::size_t i = 0; i < bytes->size(); ++i) {
        cells[i / bytesPerCell].bits |= std::uint32_t{(*bytes)[i]} << (8 * (i % bytesPerCell));
    }
    return cells;
}

Gid gidFromText(std::string_view text) {
    const auto bits = numberFrom<std::uint32_t>(trimmed(text));
    return bits ? Gid{*bits} : throw Error("a cell must be a tile's number, not " + cited(text));
}

std::vector<Gid> csvCells(std::string_view text) {
    std::vector<Gid> cells;
    for (text = trimmed(text); !text.empty();) {
        const std::size_t comma = std::min(text.find(','), text.size());
        cells.push_back(gidFromText(text.substr(0, comma)));
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    return cells;
}

std::vector<Gid> listedCells(const Element& data) {
    std::vector<Gid> cells;
    for (const pugi::xml_node tile : data.xml().children("tile")) {
        cells.push_back(gidFromText(tile.attribute("gid").as_string("0")));
    }
    for (const Json item : data.json()["data"]) {
        const double number = item.number();
        const bool plain = item.is(JsonType::Number) && number == std::floor(number) &&
                           number >= 0 && number <= allLayers;
        cells.push_back(plain ? Gid{static_cast<std::uint32_t>(number)} : gidFromText(item.dump()));
    }
    return cells;
}

std::vector<Gid> decodedCells(const Element& layer, const Element& data, std::size_t count) {
    const Element format = layer.isXml() ? layer.child("data") : layer;
    const std::string_view encoding = format.text("encoding");
    const std::string_view text = data.isXml() ? data.xml().child_value() : data.text("data");
    if (data.json()["data"].is(JsonType::List) || encoding.empty()) {
        return listedCells(data);
    }
    if (encoding == "csv") {
        return csvCells(text);
    }
    if (encoding != "base64") {
        throw Error("the encoding must be csv or base64, not " + cited(encoding));
    }
    return binaryCells(text, format.text("compression"), count);
}

} // namespace

std::vector<Chunk> chunksOf(const Element& layer) {
    const auto chunkOf = [](const Element& sized, const Element& data, std::int64_t x,
                            std::int64_t y) {
        const Chunk chunk{data, x, y, sized.whole("width"), sized.whole("height")};
        if (chunk.width < 0 || chunk.height < 0) {
            sized.refuse("its width and height must not be below 0");
        }
        return chunk;
    };
    const Element data = layer.isXml() ? layer.child("data") : layer;
    std::vector<Chunk> chunks;
    for (const Element& chunk : data.children("chunk", "chunks")) {
        chunks.push_back(chunkOf(chunk, chunk, chunk.whole("x"), chunk.whole("y")));
    }
    // An infinite map's empty layer has neither chunks nor cells.
    const bool hasCells = data.has("data") || !trimmed(data.xml().child_value()).empty() ||
                          !data.xml().child("tile").empty();
    if (chunks.empty() && hasCells) {
        chunks.push_back(chunkOf(layer, data, 0, 0));
    }
    return chunks;
}

std::vector<Gid> cellsOf(const Element& layer, const Chunk& chunk) {
    const auto count = static_cast<std::size_t>(chunk.width * chunk.height);
    std::vector<Gid> cells;
    try {
        cells = decodedCells(layer, chunk.data, count);
    } catch (const Error& error) {
        layer.refuse(error.what());
    }
    if (cells.size() != count) {
        layer.refuse(fmt::format("it has {} cells where {} by {} are due", cells.size(),
                                 chunk.width, chunk.height));
    }
    return cells;
}

} // namespace fulcrum::formats::tiled
