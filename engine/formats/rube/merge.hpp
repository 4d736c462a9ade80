// A three-way merge of one object of a R.U.B.E. file. The scene is written twice, as it was
// imported and as it is, and the file's own value stands wherever those two agree.
#pragma once

#include "common/json.hpp"

namespace fulcrum::formats {

class MergedObject {
public:
    explicit MergedObject(Json file);

    /// Takes what differs between `before` and `after`, but for the keys in `apart`.
    void merge(Json before, Json after, const std::vector<std::string_view>& apart = {});
    /// Of a fixture, whose geometry goes under one of several keys.
    void mergeFixture(Json before, Json after);
    /// The value is JSON text.
    void set(std::string_view key, const std::string& value);
    void erase(std::string_view key);
    [[nodiscard]] bool has(std::string_view key) const;

    [[nodiscard]] std::string text() const;

private:
    void take(Json before, Json after);

    Json file_;
    std::vector<std::pair<std::string_view, std::string>> members_;
};

} // namespace fulcrum::formats
