package physics

import (
	"strconv"
	"strings"
)

var (
	bodyTypeNames  = []string{Static: "static", Kinematic: "kinematic", Dynamic: "dynamic"}
	jointKindNames = []string{
		RevoluteJoint: "revolute", DistanceJoint: "distance", MouseJoint: "mouse", PrismaticJoint: "prismatic",
		WheelJoint: "wheel", WeldJoint: "weld", MotorJoint: "motor", FilterJoint: "filter",
		GearJoint: "gear", PulleyJoint: "pulley", RatchetJoint: "ratchet",
	}
	particleKindNames = []string{
		WaterParticle: "water", ViscousParticle: "viscous", TensileParticle: "tensile",
		PowderParticle: "powder", SpringParticle: "spring", ElasticParticle: "elastic",
	}
)

// nameOf returns a value's name, or its number if it has none.
func nameOf[T ~uint8](value T, names []string) string {
	if int(value) < len(names) && names[value] != "" {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

// String reads like "dynamic".
func (t BodyType) String() string { return nameOf(t, bodyTypeNames) }

// String reads like "revolute".
func (k JointKind) String() string { return nameOf(k, jointKindNames) }

// String reads like "water" or "viscous|tensile".
func (k ParticleKind) String() string {
	if k == WaterParticle {
		return nameOf(k, particleKindNames)
	}
	var names []string
	for bit := ParticleKind(1); bit != 0; bit <<= 1 {
		if k&bit != 0 {
			names = append(names, nameOf(bit, particleKindNames))
		}
	}
	return strings.Join(names, "|")
}
