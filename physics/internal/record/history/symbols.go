package history

// Symbol is what a game calls one value of a field of its input, such as "Left|Jump".
type Symbol struct {
	Field string
	Bits  uint64
	Text  string
}

// AddSymbol names a value.
func (l *Log) AddSymbol(s Symbol) {
	l.Symbols = append(l.Symbols, s)
	l.textBytes += int64(len(s.Field)+len(s.Text)) + textOverhead
}
