#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// A field, and how a panel wants it shown.
struct FieldSpec {
    Path path{};
    Field field{};
    Value value{};
    std::string_view idle{}; ///< why it has no effect now
    std::string label{};
    std::vector<Path> also{};        ///< more paths that each edit sets
    std::optional<double> initial{}; ///< of a bound, when it is switched on
    bool roomy = false;              ///< a slider gets a line of its own
    bool shared = false;             ///< edits go to the rest of the selection too
    bool mixed = false;              ///< and not all of that has this value
    bool mixedX = false;             ///< the same, for a vector's components
    bool mixedY = false;
};

/// Throws Error if there is no such field.
FieldSpec specOf(const Context& context, const Path& path);
/// "maxMotorTorque" becomes "Max motor torque".
std::string labelOf(std::string_view name);
/// The same field of the rest of the selection, as far as they have it, and at most `most` of them.
std::vector<Path> peersOf(const Context& context, const FieldSpec& spec,
                          std::size_t most = std::numeric_limits<std::size_t>::max());
/// Makes a field the whole selection's.
void share(const Context& context, FieldSpec& spec);
/// Sets the field and those that go with it, or tells the user why not. Of a vector, the rest of
/// the selection takes only the component that was `typed`.
void setField(Context& context, const FieldSpec& spec, const Value& value,
              Component typed = Component::Whole);

/// A line of a panel: a label with its tooltip, room for controls, and a button that resets them.
/// Places in it are measured from its top left.
class Row {
public:
    Row(Context& context, const FieldSpec& spec);
    /// For a line that is no field of the scene.
    Row(std::string label, std::string help);
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;
    ~Row();

    /// Up to where the controls may reach.
    [[nodiscard]] float width() const { return width_; }
    /// Of what it holds so far.
    [[nodiscard]] float height() const { return height_; }
    /// Where controls start, beside a label of the usual width.
    [[nodiscard]] float column() const;
    /// Draws the label, wrapped to `room`.
    void label(float room);
    /// The next item goes here.
    void moveTo(float x, float y = 0) const;
    /// Gives the last item the row's tooltip, its share of the height, and a landmark.
    void adopt(std::string_view part = {});
    /// Offers to set these fields back to what the scene starts with, if any differs.
    void offerReset(std::span<const FieldSpec> specs);
    /// A button at the row's end. True when it is pressed.
    [[nodiscard]] bool resetButton() const;

private:
    void explain() const;
    void offerShortcuts(float room);

    Context* context_ = nullptr;
    const FieldSpec* spec_ = nullptr;
    std::string label_;
    std::string help_;
    ImVec2 origin_;
    float width_;
    float height_ = 0;
};

} // namespace fulcrum::ui
