package lang

// Type is what a value holds in each lane.
type Type string

// The types of numbers are spelled as in Go.
const (
	Float32   Type = "float32"
	Float64   Type = "float64"
	Int32     Type = "int32"
	Uint32    Type = "uint32"
	Condition Type = "condition"
)

// Op is a kind of operation. Each is described at the method that has its name.
type Op string

// These operations bring values into a kernel.
const (
	Constant Op = "Constant"
	Param    Op = "Param"
	Load     Op = "Load"
	Gather   Op = "Gather"
	Offset   Op = "Offset"
	Pick     Op = "Pick" // one of the several results of a Gather or an Offset
	Own      Op = "Own"
	Other    Op = "Other"
	Presence Op = "Presence"
	Word     Op = "Word"
)

// These operations work on values alone.
const (
	Plus       Op = "Plus"
	Minus      Op = "Minus"
	Times      Op = "Times"
	Over       Op = "Over"
	AtMost     Op = "AtMost"
	AtLeast    Op = "AtLeast"
	Sqrt       Op = "Sqrt"
	Abs        Op = "Abs"
	Negate     Op = "Negate"
	Below      Op = "Below"
	And        Op = "And"
	Or         Op = "Or"
	Not        Op = "Not"
	Choose     Op = "Choose"
	Widen      Op = "Widen"
	Narrow     Op = "Narrow"
	ToFloat    Op = "ToFloat"
	Bits       Op = "Bits"
	Mask       Op = "Mask"
	IsReadOnly Op = "IsReadOnly"
	ReadOnlyIf Op = "ReadOnlyIf"
)

// These operations are effects. They have no result, and are kept although nothing uses them.
const (
	Store         Op = "Store"
	StoreBits     Op = "StoreBits"
	Scatter       Op = "Scatter"
	StoreLeast    Op = "StoreLeast"
	StoreGreatest Op = "StoreGreatest"
	ReturnBits    Op = "ReturnBits"
	Sum           Op = "Sum"
	SkipUnless    Op = "SkipUnless"

	RequireAtMost      Op = "RequireAtMost"
	RequireBytesAtMost Op = "RequireBytesAtMost"
)

var (
	numbers = []Type{Float32, Float64, Int32}
	floats  = []Type{Float32, Float64}
	words   = []Type{Float32, Int32}
)

// OperandTypes is the types that each operation works on. A kernel can use no others, and the
// generator fails unless tested kernels use them all.
var OperandTypes = map[Op][]Type{
	Constant: numbers,
	Param:    words,
	Load:     {Float32, Float64, Int32, Uint32},
	Gather:   words,
	Offset:   {Float64},
	Pick:     words,
	Own:      words,
	Other:    words,
	Presence: {Float32},
	Word:     {Uint32},

	Plus:       numbers,
	Minus:      numbers,
	Times:      floats,
	Over:       floats,
	AtMost:     numbers,
	AtLeast:    numbers,
	Sqrt:       floats,
	Abs:        floats,
	Negate:     floats,
	Below:      numbers,
	And:        {Condition},
	Or:         {Condition},
	Not:        {Condition},
	Choose:     numbers,
	Widen:      {Float32},
	Narrow:     {Float64},
	ToFloat:    {Int32},
	Bits:       {Float32},
	Mask:       {Uint32},
	IsReadOnly: {Int32},
	ReadOnlyIf: {Int32},

	Store:         numbers,
	StoreBits:     {Condition},
	Scatter:       words,
	StoreLeast:    {Int32},
	StoreGreatest: {Int32},
	ReturnBits:    {Condition},
	Sum:           {Float32},
	SkipUnless:    {Condition},

	RequireAtMost:      {Uint32},
	RequireBytesAtMost: {Uint32},
}
