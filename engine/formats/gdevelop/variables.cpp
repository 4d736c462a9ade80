#include "gdevelop/variables.hpp"

#include "gdevelop/level.hpp"

#include <charconv>

namespace fulcrum::formats::gdevelop {

std::string Unknown::causeOf(const Error& error) {
    const auto* unknown = dynamic_cast<const Unknown*>(&error);
    return std::string(error.what()).substr(unknown != nullptr ? unknown->causeStart_ : 0);
}

Variable Variable::ofNumber(double number) {
    return {.number = number, .text = numberText(number == 0 ? 0 : number)};
}

Variable Variable::ofText(std::string text) {
    // GDevelop reads as much of the start as is a number.
    std::string_view start = trimmed(text);
    start.remove_prefix(start.starts_with('+') ? 1 : 0);
    double number = 0;
    std::from_chars(std::to_address(start.begin()), std::to_address(start.end()), number);
    return {.number = std::isfinite(number) ? number : 0, .text = std::move(text)};
}

Variable Variable::ofFlag(bool flag) {
    return {.number = flag ? 1.0 : 0.0, .text = flag ? "true" : "false"};
}

void Variables::read(Json list) {
    for (const Json json : list) {
        eraseChildren(*declared_.emplace(json["name"].text()).first);
    }
    readUnder("", list);
}

void Variables::readUnder(const std::string& prefix, Json list) {
    std::size_t index = 0;
    for (const Json json : list) {
        const std::string key =
            prefix + (json["name"] ? std::string(json["name"].text()) : std::to_string(index));
        const Json value = json["value"];
        if (value.is(JsonType::Flag) || json["type"].text() == "boolean") {
            set(key, Variable::ofFlag(flagOf(value)));
        } else if (value.is(JsonType::Text)) {
            set(key, Variable::ofText(std::string(value.text())));
        } else {
            set(key, Variable::ofNumber(value.number()));
        }
        readUnder(key + '.', json["children"]);
        ++index;
    }
}

bool Variables::declares(std::string_view key) const {
    return declared_.contains(key.substr(0, key.find('.')));
}

Variable Variables::get(std::string_view key, bool asJointId) const {
    auto found = values_.find(key);
    const bool exact = found != values_.end();
    if (exact && asJointId && found->second.jointId) {
        return found->second;
    }
    for (std::string_view parent = key;
         found == values_.end() && parent.find('.') != std::string_view::npos;) {
        parent = parent.substr(0, parent.rfind('.'));
        found = values_.find(parent);
    }
    const bool own = found != values_.end() && (exact || !found->second.doubt.empty());
    if (const std::string& cause = own ? found->second.doubt : doubt_; !cause.empty()) {
        throw Unknown("the variable " + cited(key), cause);
    }
    return exact ? found->second : Variable{};
}

void Variables::set(const std::string& key, Variable value) {
    if (value.doubt.empty() || value.jointId) {
        lastKnown_[key] = value;
    }
    values_[key] = std::move(value);
}

void Variables::forgetDoubts() {
    values_ = lastKnown_;
    doubt_.clear();
}

void Variables::eraseChildren(const std::string& key) {
    constexpr char afterDot = '.' + 1;
    values_.erase(values_.lower_bound(key + '.'), values_.lower_bound(key + afterDot));
}

void Variables::doubt(const std::string& key, const std::string& cause) {
    eraseChildren(key);
    set(key, {.doubt = cause});
}

void Variables::doubtAll(const std::string& cause) {
    values_.clear();
    doubt_ = cause;
}

} // namespace fulcrum::formats::gdevelop
