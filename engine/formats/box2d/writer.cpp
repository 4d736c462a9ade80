#include "box2d/writer.hpp"

namespace fulcrum::formats {
std::string floatLiteral(double number) {
    const auto single = static_cast<float>(std::clamp(number, -unbounded, unbounded));
    const std::string text = std::abs(single) < 1e-15F ? "0" : fmt::format("{}", single);
    return text + (text.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string floatPair(Vec2 point) {
    return fmt::format("{{{}, {}}}", floatLiteral(point.x), floatLiteral(point.y));
}

std::string Box2dWriter::write() {
    const std::vector<Box2dJoint> joints = nearestJoints(*job_);
    const Dialect words = dialect();
    Code handles;
    if (job_->whole() || usesGround(joints)) {
        handles.line("{} ground;", words.bodyType);
    }
    for (const BodyId body : job_->bodies()) {
        handles.line("{} {};", words.bodyType, job_->identifier(body));
    }
    for (const Box2dJoint& joint : joints) {
        handles.line("{} {};", words.jointType, job_->identifier(joint.id));
    }
    if (!job_->whole()) {
        code_.put(handles.text());
        writeThings(joints);
        for (const BodyId body : job_->bodies()) {
            if (isPushed(job_->world().def(body))) {
                code_.blank();
                code_.comment("Before each step:");
                writeForces(body);
            }
        }
        return job_->preamble(fmt::format("It needs a {} `world`.", words.worldType)) +
               code_.text();
    }
    code_.put("#pragma once\n\n#include <box2d/box2d.h>\n\n");
    code_.open(words.structHead);
    code_.put(handles.text());
    code_.close(words.structTail);
    code_.blank();
    openBuild();
    writeThings(joints);
    code_.line("return scene;");
    code_.close();
    code_.blank();
    openStep();
    code_.line("(void)scene;");
    for (const BodyId body : job_->bodies()) {
        writeForces(body);
    }
    closeStep();
    return job_->preamble("Call buildScene once, and stepScene for each step.") + code_.text();
}

void Box2dWriter::writeThings(const std::vector<Box2dJoint>& joints) {
    const auto block = [&](const std::string& label, const auto& content) {
        code_.comment(label);
        code_.open();
        content();
        code_.close();
    };
    if (job_->whole() || usesGround(joints)) {
        block("Holds the joints that are fixed to the world.",
              [&] { code_.line(fmt::runtime(dialect().ground), job_->variable(ground)); });
    }
    for (const BodyId body : job_->bodies()) {
        block(job_->label(body), [&] { writeBody(nearestBody(*job_, body)); });
    }
    for (const Box2dJoint& joint : joints) {
        block(job_->label(joint.id), [&] { writeJoint(joint); });
    }
}

void Box2dWriter::writeForces(BodyId body) {
    const BodyDef def = job_->world().def(body);
    if (!isPushed(def)) {
        return;
    }
    if (def.force != Vec2{}) {
        writeForce(body, {.force = def.force});
    }
    for (const NamedForce& force : def.forces) {
        writeForce(body, force);
    }
    if (def.torque != 0) {
        code_.line(fmt::runtime(dialect().torque), job_->variable(body), floatLiteral(def.torque));
    }
}

std::string Box2dWriter::vectorLiteral(Vec2 point) const {
    return std::string(dialect().vectorCast) + floatPair(point);
}

void Box2dWriter::set(std::string_view field, double value, std::optional<double> usual) {
    if (value != usual) {
        code_.line("{} = {};", field, floatLiteral(value));
    }
}

void Box2dWriter::set(std::string_view field, Vec2 value, std::optional<Vec2> usual) {
    if (value != usual) {
        code_.line("{} = {};", field, vectorLiteral(value));
    }
}

void Box2dWriter::setFlag(std::string_view field, bool value, bool usual) {
    if (value != usual) {
        code_.line("{} = {};", field, value);
    }
}

void Box2dWriter::setBodyType(BodyType type) {
    constexpr std::array names{"dynamic", "static", "kinematic"};
    code_.line("def.type = b2_{}Body;", names.at(static_cast<std::size_t>(type)));
}

void Box2dWriter::setFilter(std::string_view owner, const ShapeDef& shape,
                            std::uint32_t everyLayer) {
    if (shape.layers != 1) {
        code_.line("{}.filter.categoryBits = 0x{:X};", owner, shape.layers);
    }
    if (shape.masks != everyLayer) {
        code_.line("{}.filter.maskBits = 0x{:X};", owner, shape.masks);
    }
    if (shape.group != 0) {
        code_.line("{}.filter.groupIndex = {};", owner, shape.group);
    }
}

void Box2dWriter::writePoints(const std::vector<Vec2>& points) {
    constexpr std::size_t perLine = 3;
    code_.open("const b2Vec2 points[] =");
    for (std::size_t i = 0; i < points.size(); i += perLine) {
        code_.line("{},", joined(std::span(points).subspan(i, std::min(perLine, points.size() - i)),
                                 floatPair));
    }
    code_.close(";");
}

void Box2dWriter::setAnchors(const JointDef& def) {
    set("def.localAnchorA", *def.anchorA);
    set("def.localAnchorB", *def.anchorB);
}

template <class Kind> void Box2dWriter::setLimits(const Kind& kind, std::string_view measure) {
    if (kind.limit) {
        setFlag("def.enableLimit", true);
        set(fmt::format("def.lower{}", measure), kind.min);
        set(fmt::format("def.upper{}", measure), kind.max);
    }
}

/// A motor that is off keeps its numbers, for the game to turn it on.
template <class Kind>
void Box2dWriter::setMotor(const Kind& kind, std::string_view bound, double most) {
    setFlag("def.enableMotor", kind.motor);
    set("def.motorSpeed", kind.motorSpeed, 0);
    if (kind.motor || std::isfinite(most)) {
        set(bound, most, 0);
    }
}

void Box2dWriter::setDrive(const Pivot& pivot) {
    setLimits(pivot, "Angle");
    setMotor(pivot, "def.maxMotorTorque", pivot.maxMotorTorque);
}

void Box2dWriter::setDrive(const Prismatic& slider) {
    setLimits(slider, "Translation");
    setMotor(slider, "def.maxMotorForce", slider.maxMotorForce);
}

void Box2dWriter::setDrive(const Wheel& wheel) {
    setLimits(wheel, "Translation");
    setMotor(wheel, "def.maxMotorTorque", wheel.maxMotorTorque);
}

void Box2dWriter::setAxial(const Pivot& pivot) {
    set("def.referenceAngle", *pivot.referenceAngle, 0);
    setDrive(pivot);
}

void Box2dWriter::setAxial(const Prismatic& slider) {
    set("def.localAxisA", normalised(slider.axis));
    set("def.referenceAngle", *slider.referenceAngle, 0);
    setDrive(slider);
}

void Box2dWriter::setAxial(const Wheel& wheel) {
    set("def.localAxisA", normalised(wheel.axis));
    setDrive(wheel);
}

void Box2dWriter::setServo(const JointDef& def) {
    const auto& servo = std::get<Servo>(def.kind);
    set("def.linearOffset", *servo.offset, Vec2{});
    set("def.angularOffset", *servo.offsetAngle, 0);
    set("def.maxForce", def.maxForce);
    set("def.maxTorque", def.maxTorque);
    set("def.correctionFactor", servo.correction);
}

} // namespace fulcrum::formats
