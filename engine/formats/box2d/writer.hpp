// What the code for every version of Box2D has in common.
#pragma once

#include "common/nearest.hpp"

namespace fulcrum::formats {

std::string box2d2Code(Job& job);
std::string box2d31Code(Job& job);
std::string box2d32Code(Job& job);

std::string floatLiteral(double number);
/// `{x, y}`.
std::string floatPair(Vec2 point);

class Box2dWriter {
public:
    explicit Box2dWriter(Job& job) : job_(&job) {}
    Box2dWriter(const Box2dWriter&) = delete;
    Box2dWriter& operator=(const Box2dWriter&) = delete;
    virtual ~Box2dWriter() = default;

    std::string write();

protected:
    /// How a version spells what all have.
    struct Dialect {
        std::string_view bodyType;
        std::string_view jointType;
        std::string_view vectorCast; ///< goes before `{x, y}` to make a b2Vec2
        std::string_view worldType;
        std::string_view structHead;
        std::string_view structTail;
        std::string_view ground; ///< makes it, as `{}`
        std::string_view torque; ///< applies one, given a body and an amount
    };

    [[nodiscard]] virtual Dialect dialect() const = 0;
    virtual void openBuild() = 0;
    virtual void writeBody(const Box2dBody& body) = 0;
    virtual void writeJoint(const Box2dJoint& joint) = 0;
    virtual void openStep() = 0;
    /// A null point is the centre of mass.
    virtual void writeForce(BodyId body, const NamedForce& force) = 0;
    virtual void closeStep() = 0;

    [[nodiscard]] std::string vectorLiteral(Vec2 point) const;
    // Each writes `field = value;`, unless the value is `usual`.
    void set(std::string_view field, double value, std::optional<double> usual = {});
    void set(std::string_view field, Vec2 value, std::optional<Vec2> usual = {});
    void setFlag(std::string_view field, bool value, bool usual = false);
    void setBodyType(BodyType type);
    void setFilter(std::string_view owner, const ShapeDef& shape, std::uint32_t everyLayer);
    /// Declares the array `points`.
    void writePoints(const std::vector<Vec2>& points);

    // Limits and motor, which have the same names in every version.
    void setDrive(const Pivot& pivot);
    void setDrive(const Prismatic& slider);
    void setDrive(const Wheel& wheel);

    // The fields that have the same names up to version 3.1.
    void setAnchors(const JointDef& def);
    void setAxial(const Pivot& pivot);
    void setAxial(const Prismatic& slider);
    void setAxial(const Wheel& wheel);
    void setServo(const JointDef& def);

    Job& job() { return *job_; }
    Code& code() { return code_; }

private:
    template <class Kind> void setLimits(const Kind& kind, std::string_view measure);
    template <class Kind> void setMotor(const Kind& kind, std::string_view bound, double most);
    void writeThings(const std::vector<Box2dJoint>& joints);
    void writeForces(BodyId body);

    Job* job_;
    Code code_;
};

} // namespace fulcrum::formats
