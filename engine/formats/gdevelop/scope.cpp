#include "gdevelop/scope.hpp"

namespace fulcrum::formats::gdevelop {
namespace {

constexpr std::size_t mostWork = 20'000'000;
constexpr std::size_t mostMade = 50'000;

template <class Type> bool ordered(const Type& a, std::string_view sign, const Type& b) {
    if (sign == "=" || sign == "!=") {
        return (a == b) == (sign == "=");
    }
    if (sign == "<" || sign == "<=") {
        return sign == "<" ? a < b : a <= b;
    }
    if (sign == ">" || sign == ">=") {
        return sign == ">" ? a > b : a >= b;
    }
    throw Error("the comparison " + cited(sign) + " is not followed");
}

/// What follows the text in quotes with which `rest` starts.
std::string_view afterQuotes(std::string_view rest) {
    std::size_t at = 1;
    while (at < rest.size() && rest[at] != '"') {
        at += rest[at] == '\\' ? 2 : 1;
    }
    return rest.substr(std::min(at + 1, rest.size()));
}

} // namespace

Instruction::Instruction(Json json)
    : source(json), type(json["type"]["value"].text()), inverted(flagOf(json["type"]["inverted"])),
      children(json["subInstructions"]) {
    for (const Json parameter : json["parameters"]) {
        parameters.push_back(parameter.text());
    }
}

std::vector<Json> enabledIn(Json list) {
    std::vector<Json> enabled;
    for (const Json json : list) {
        if (!flagOf(json["disabled"])) {
            enabled.push_back(json);
        }
    }
    return enabled;
}

void Work::spend(std::size_t amount) {
    spent_ += amount;
    if (spent_ > mostWork) {
        throw OutOfWork{};
    }
}

void Work::make(std::size_t count) {
    made_ += count;
    if (made_ > mostMade) {
        throw OutOfWork{};
    }
}

Scope Scope::copy() const {
    work->spend(10);
    for (const auto& [object, some] : picks) {
        work->spend(1 + some.instances.size() / 16);
    }
    return *this;
}

void Scope::declare(std::string_view expression, std::string_view subject) {
    work->spend(1 + expression.size() / 8);
    bool skipped = false;
    while (!expression.empty()) {
        const std::size_t end =
            std::min(expression.find_first_of("+-*/()[].,\""), expression.size());
        const std::string_view word = trimmed(expression.substr(0, end));
        expression.remove_prefix(end);
        const auto objects = level->objectsOf(word);
        if (!skipped && !expression.starts_with('(') && std::ranges::count(objects, subject) == 0) {
            for (const std::string_view object : objects) {
                if (!picks.contains(object)) {
                    pickAll(object);
                }
            }
        }
        skipped = expression.starts_with('.') || word == "SceneInstancesCount";
        expression = expression.starts_with('"') ? afterQuotes(expression)
                                                 : expression.substr(expression.empty() ? 0 : 1);
    }
}

void Scope::declare(const Instruction& instruction) {
    if (instruction.isOneOf({"SceneInstancesCount", "PickedInstancesCount"})) {
        return;
    }
    if (instruction.creates()) { // so that the new instance is the only one picked
        for (const std::string_view object : level->objectsOf(instruction[1])) {
            picks.try_emplace(object);
        }
    }
    declare(instruction[0]);
    const auto subjects = level->objectsOf(instruction[0]);
    const bool onLists =
        subjects.empty() ||
        instruction.isOneOf({"PickNearest", "NbObjet", "Distance", "Collision", "CollisionNP"}) ||
        instruction.type.starts_with("Physics2::Collision");
    for (const std::string_view parameter : instruction.parameters) {
        for (std::size_t i = 0; i < (onLists ? 1 : subjects.size()); ++i) {
            declare(parameter, onLists ? std::string_view{} : subjects[i]);
        }
    }
}

void Scope::pickAll(std::string_view object) {
    const auto all = level->instancesOf(object);
    work->spend(1 + all.size() / 16);
    picks[object] = {{all.begin(), all.end()}, std::string(level->countDoubt(object))};
}

void Scope::pickOnly(std::string_view name, Instance* instance) {
    for (const std::string_view object : level->objectsOf(name)) {
        picks[object] = {};
    }
    picks[instance->object] = {{instance}};
}

std::span<Instance* const> Scope::pickedOfObject(std::string_view object) const {
    const auto some = picks.find(object);
    const std::string_view doubt =
        some != picks.end() ? some->second.doubt : level->countDoubt(object);
    if (!doubt.empty()) {
        throw Unknown("the list of " + cited(object) + " instances", std::string(doubt));
    }
    return some != picks.end() ? some->second.instances : level->instancesOf(object);
}

std::vector<Instance*> Scope::picked(std::string_view name) const {
    std::vector<Instance*> all;
    for (const std::string_view object : level->objectsOf(name)) {
        const auto some = pickedOfObject(object);
        all.insert(all.end(), some.begin(), some.end());
    }
    work->spend(all.size());
    return all;
}

std::string_view Scope::narrowed(std::string_view name) const {
    return current != nullptr && std::ranges::count(level->objectsOf(name), current->object) > 0
               ? current->object
               : name;
}

Instance* Scope::first(std::string_view name) const {
    if (current != nullptr && narrowed(name) == current->object) {
        return current;
    }
    for (const std::string_view object : level->objectsOf(name)) {
        if (const auto some = pickedOfObject(object); !some.empty()) {
            return some.front();
        }
    }
    return nullptr;
}

Instance* Scope::read(std::string_view name) const {
    const auto objects = level->objectsOf(narrowed(name));
    Instance* found = nullptr;
    for (std::size_t i = objects.size(); found == nullptr && i-- > 0;) {
        found = first(objects[i]);
    }
    return found;
}

void Scope::mayMakeBodies(std::string_view name, const std::string& cause) const {
    for (const std::string_view object : level->objectsOf(name)) {
        work->spend(level->instancesOf(object).size() / 16);
        for (Instance* instance : level->instancesOf(object)) {
            level->mayMakeBody(*instance, cause);
        }
    }
}

Variables& Scope::declarerOf(std::string_view key) const {
    Variables& holder = holderOf(key);
    if (!holder.declares(key)) {
        level->noteUndeclared(key.substr(0, key.find('.')));
    }
    return holder;
}

Variables& Scope::holderOf(std::string_view key) const {
    for (std::size_t i = locals.size(); i-- > 0;) {
        if (locals[i]->declares(key)) {
            return *locals[i];
        }
    }
    return !scene->declares(key) && global->declares(key) ? *global : *scene;
}

std::string fixedKey(std::string_view expression) {
    return std::string(trimmed(expression.substr(0, expression.find('['))));
}

bool saysYes(std::string_view word) { return word == "yes" || word == "oui"; }

bool compared(double a, std::string_view sign, double b) { return ordered(a, sign, b); }

bool compared(const std::string& a, std::string_view sign, const std::string& b) {
    if (sign == "startsWith" || sign == "endsWith") {
        return sign == "startsWith" ? a.starts_with(b) : a.ends_with(b);
    }
    return sign == "contains" ? a.find(b) != std::string::npos : ordered(a, sign, b);
}

double modified(const std::function<double()>& old, std::string_view sign, double operand) {
    if (sign == "+" || sign == "-") {
        return old() + (sign == "+" ? operand : -operand);
    }
    if (sign == "*" || sign == "/") {
        return sign == "*" ? old() * operand : old() / operand;
    }
    if (sign != "=") {
        throw Error("the operator " + cited(sign) + " is not followed");
    }
    return operand;
}

} // namespace fulcrum::formats::gdevelop
