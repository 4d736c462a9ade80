// GDevelop's variables, each of which is known or not.
#pragma once

#include "common/json.hpp"

#include <set>

namespace fulcrum::formats::gdevelop {

/// Thrown on reading what something that was not followed may have changed.
class Unknown : public Error {
public:
    Unknown(const std::string& what, const std::string& cause)
        : Error(what + " is not known: " + cause),
          causeStart_(std::string_view(this->what()).size() - cause.size()) {}

    /// The first thing that was not followed, however many steps lie between.
    static std::string causeOf(const Error& error);

private:
    std::size_t causeStart_;
};

/// A value as both number and text, as GDevelop converts them.
struct Variable {
    double number = 0;
    std::string text = "0";
    std::string doubt{};  ///< why it is not known, if it is not
    bool jointId = false; ///< in spite of any doubt, its number stands for a joint

    static Variable ofNumber(double number);
    static Variable ofText(std::string text);
    static Variable ofFlag(bool flag);
    [[nodiscard]] bool truth() const { return !text.empty() && text != "0" && text != "false"; }
};

/// Those of the project, a scene, an event or an instance. A child's key is "parent.child".
class Variables {
public:
    /// Declares those of a list, in place of any that have the same names.
    void read(Json list);
    /// Whether a list declared the key's top variable.
    [[nodiscard]] bool declares(std::string_view key) const;

    /// Throws Unknown.
    [[nodiscard]] Variable get(std::string_view key, bool asJointId = false) const;
    void set(const std::string& key, Variable value);
    /// Makes it unknown, with its children.
    void doubt(const std::string& key, const std::string& cause);
    void doubtAll(const std::string& cause);
    /// Gives each the last value that it was known to have.
    void forgetDoubts();

private:
    void readUnder(const std::string& prefix, Json list);
    void eraseChildren(const std::string& key);

    std::map<std::string, Variable, std::less<>> values_;
    std::map<std::string, Variable, std::less<>> lastKnown_;
    std::set<std::string, std::less<>> declared_;
    std::string doubt_; ///< about every key that is not in `values_`
};

} // namespace fulcrum::formats::gdevelop
