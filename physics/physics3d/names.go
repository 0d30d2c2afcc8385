package physics3d

import "github.com/retrace/retrace/physics/internal/dim3/state"

// String reads like "revolute".
func (k JointKind) String() string { return state.JointKinds.Text(uint64(k)) }
