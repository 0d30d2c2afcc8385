package physics3d

// JointKind says what a joint does.
type JointKind uint8
