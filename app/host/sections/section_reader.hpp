// What the readers of a scene file's sections share.
#pragma once

#include "text/errors.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <span>

namespace fulcrum::host {

using SetupJson = nlohmann::ordered_json;

inline std::string dumped(const SetupJson& json) {
    return json.dump(-1, ' ', false, SetupJson::error_handler_t::replace);
}

/// Each Error that it throws, and each sentence that it adds to `leftOut`, starts with the place.
class SectionReader {
public:
    explicit SectionReader(std::vector<std::string>& leftOut) : leftOut_(&leftOut) {}

protected:
    void at(std::string place, const std::function<void()>& action) {
        place_ = std::move(place);
        text::within(place_, action);
    }

    void eachOf(const SetupJson& root, const char* key,
                const std::function<void(const SetupJson&)>& action) {
        const SetupJson list = root.value(key, SetupJson::array());
        if (!list.is_array()) {
            throw Error(fmt::format("{}: must be a list", key));
        }
        for (std::size_t i = 0; i < list.size(); ++i) {
            at(fmt::format("{}[{}]", key, i), [&] { action(list[i]); });
        }
    }

    /// A scene is worth opening without a key or a pin whose body was taken out by hand.
    void unlessGone(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& failure) {
            leftOut_->push_back(fmt::format("{}: left out: {}", place_, failure.what()));
        }
    }

    void expectObject(const SetupJson& json, std::initializer_list<std::string_view> keys) {
        if (!json.is_object()) {
            throw Error("must be an object");
        }
        for (const auto& [key, value] : json.items()) {
            if (std::ranges::count(keys, key) == 0) {
                leftOut_->push_back(fmt::format("{}.{}: unknown key, ignored", place_, key));
            }
        }
    }

    static std::string textIn(const SetupJson& json, std::string_view what) {
        if (!json.is_string()) {
            throw Error(fmt::format("{} must be text in quotes", what));
        }
        return json.get<std::string>();
    }

    /// Empty if the object has no such key.
    static std::string textAt(const SetupJson& object, const char* key) {
        return textIn(object.value(key, SetupJson("")), fmt::format("\"{}\"", key));
    }

    static bool flagAt(const SetupJson& object, const char* key, bool otherwise = false) {
        const SetupJson flag = object.value(key, SetupJson(otherwise));
        if (!flag.is_boolean()) {
            throw Error(fmt::format("\"{}\" must be true or false", key));
        }
        return flag.get<bool>();
    }

    static std::size_t choiceIn(const SetupJson& json, std::string_view what,
                                std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, textIn(json, what));
        if (found == names.end()) {
            throw Error(fmt::format("{} must be one of {}, not {}", what, fmt::join(names, ", "),
                                    dumped(json)));
        }
        return static_cast<std::size_t>(found - names.begin());
    }

private:
    std::vector<std::string>* leftOut_;
    std::string place_;
};

} // namespace fulcrum::host
