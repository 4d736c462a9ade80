// C for Box2D 3. Versions 3.1 and 3.2 make bodies and shapes alike, and joints each in its own way.
#pragma once

#include "box2d/writer.hpp"

namespace fulcrum::formats {

class Box2d3Writer : public Box2dWriter {
public:
    explicit Box2d3Writer(Job& task);

protected:
    /// b2MakeRot only approximates a sine.
    static std::string rotationLiteral(double angle);
    /// Box2D 3 knows an angle only within a turn.
    static double withinATurn(double angle) { return std::remainder(angle, 2 * pi); }
    /// Limits must lie within half a turn of the reference, so it may move to their middle.
    /// Returns how far it has moved.
    static double centreLimits(Pivot& pivot);

    /// Declares `def`, of a type such as "Revolute". `base` holds the fields that all types have.
    void declareJoint(const JointDef& def, std::string_view type, std::string_view base);
    void setSpring(double frequency, double damping);
    /// The linear and the angular one.
    void setSprings(double frequency, double damping);
    void setLengths(const JointDef& def, const Distance& distance);
    void setSuspension(const Wheel& wheel);

private:
    [[nodiscard]] Dialect dialect() const override;
    void openBuild() override;
    void openStep() override;
    void closeStep() override;
    void writeForce(BodyId body, const NamedForce& force) override;
    void writeBody(const Box2dBody& body) override;

    bool early() { return job().target() == ExportTarget::Box2D31; }
    void setMaterial(const std::string& material, const ShapeDef& shape);
    void writeShape(const std::string& body, const ShapeDef& shape);
    void writeChain(const std::string& body, const ShapeDef& shape, std::vector<Vec2> points);
    void writeSolid(const std::string& body, const ShapeDef& shape);

    bool sensed_ = false; ///< there is a sensor, which sees only shapes that ask for its events
};

} // namespace fulcrum::formats
