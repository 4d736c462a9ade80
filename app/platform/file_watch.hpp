#pragma once

#include <cstdint>
#include <filesystem>

namespace fulcrum::platform {

/// Tells when a file has been rewritten, made or removed.
class FileWatch {
public:
    FileWatch() = default;
    /// The file as it is now counts as a change only if it is `news`.
    explicit FileWatch(std::filesystem::path file, bool news = false);

    /// True once for each change, on the second call that sees it: by then its writer has finished.
    bool changed();

private:
    struct Stamp {
        std::filesystem::file_time_type time{};
        std::uintmax_t size = 0;
        friend bool operator==(const Stamp&, const Stamp&) = default;
    };

    [[nodiscard]] Stamp stamp() const;

    std::filesystem::path file_;
    Stamp known_;
    Stamp seen_;
};

} // namespace fulcrum::platform
