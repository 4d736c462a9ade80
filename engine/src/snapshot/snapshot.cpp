// The wrapping of a snapshot: a mark, a version, the state, and a checksum of all three.
#include "snapshot/snapshot.hpp"

#include "snapshot/checksum.hpp"
#include "world/impl.hpp"

#include <fmt/core.h>

namespace fulcrum {
namespace {

constexpr std::array<char, 8> snapshotMark{'F', 'u', 'l', 'c', 's', 'n', 'a', 'p'};
/// A release that changes the layout, or any result, must raise it.
constexpr std::uint32_t snapshotVersion = 1;

} // namespace

std::vector<std::byte> World::snapshot() const {
    detail::ByteWriter out;
    out.put(snapshotMark, snapshotVersion);
    detail::writeState(impl_->state, out);
    out.put(detail::checksumOf(out.written()));
    return {out.written().begin(), out.written().end()};
}

World World::fromSnapshot(std::span<const std::byte> bytes, std::shared_ptr<CustomKinds> kinds) {
    constexpr std::size_t sumSize = sizeof(std::uint64_t);
    if (bytes.size() < sizeof snapshotMark + sizeof snapshotVersion + sumSize ||
        std::memcmp(bytes.data(), snapshotMark.data(), sizeof snapshotMark) != 0) {
        throw Error("these bytes are not a snapshot of a world");
    }
    const std::span<const std::byte> summed = bytes.first(bytes.size() - sumSize);
    detail::ByteReader in(summed.subspan(sizeof snapshotMark));
    if (const auto version = in.get<std::uint32_t>(); version != snapshotVersion) {
        throw Error(fmt::format("the snapshot is of version {}, and this Fulcrum reads only {}",
                                version, snapshotVersion));
    }
    if (detail::ByteReader(bytes.last(sumSize)).get<std::uint64_t>() !=
        detail::checksumOf(summed)) {
        throw Error("the snapshot is damaged or cut short: its checksum is wrong");
    }
    World world({}, std::move(kinds));
    try {
        detail::readState(world.impl_->state, in);
    } catch (const Error& error) {
        throw Error(fmt::format("the snapshot cannot be loaded: {}", error.what()));
    }
    return world;
}

} // namespace fulcrum
