#pragma once

#include "host/plugins/plugin_library.hpp"
#include "text/errors.hpp"

#include <fulcrum/property.hpp>

#include <mutex>

namespace fulcrum::host {

/// The bytes of a scene's struct.
using SceneData = std::vector<std::byte>;

/// A parameter that a scene has declared, by its place in the scene's data.
struct SceneParameter {
    Field field{}; ///< named "scene.NAME"
    std::string label{};
    sdk::Parameter::Role role = sdk::Parameter::Role::Setting;
    bool rebuild = false;
    std::size_t offset = 0;

    [[nodiscard]] Value read(const SceneData& data) const;
    /// Throws Error for a value of the wrong type or out of range.
    void write(SceneData& data, const Value& value) const;
    [[nodiscard]] bool accepts(const Value& value) const;
    [[nodiscard]] Value parse(std::string_view text) const;
};

/// A flag, a number, or else the text itself.
Value parsePlainValue(std::string_view text);
/// Takes a flag, 0 or 1. Throws Error, naming `name`, for anything else.
bool checkedFlag(std::string_view name, const Value& value);

/// A plugin, with what it declares. It holds no state of any run, so all copies of one share it.
class SceneCode {
public:
    /// Throws Error if a hook throws, or declares something that cannot work.
    explicit SceneCode(SharedPlugin plugin);

    [[nodiscard]] const SharedPlugin& plugin() const { return plugin_; }
    [[nodiscard]] const SceneData& initialData() const { return initialData_; }
    [[nodiscard]] const std::vector<SceneParameter>& parameters() const { return parameters_; }
    /// By its whole path. Null if there is none.
    [[nodiscard]] const SceneParameter* find(std::string_view path) const;
    /// The table keeps the library loaded.
    [[nodiscard]] const std::shared_ptr<CustomKinds>& kinds() const { return kinds_; }
    /// Throws what a custom joint's rows threw inside the last step, if they did.
    void rethrowFromRows() const;

private:
    struct RowsFailure {
        std::mutex mutex{};
        std::string message{};
    };

    void declareParameters();
    void declareKinds();

    SharedPlugin plugin_;
    SceneData initialData_;
    std::vector<SceneParameter> parameters_;
    std::shared_ptr<CustomKinds> kinds_;
    std::shared_ptr<RowsFailure> rowsFailure_ = std::make_shared<RowsFailure>();
};

} // namespace fulcrum::host
