package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Keyboard is a keyboard layout. Systems report a key by its place, which is named for
// what a US keyboard has there. Keyboard finds the place of each letter and punctuation
// mark, so that the shortcut that is shown is the one that works. Digits stay in their
// places, because every layout prints them there.
//
// The zero value is a US keyboard.
type Keyboard struct {
	Mac     bool // Command stands for Control
	Browser bool // the browser keeps Ctrl+W for itself, so Alt+W stands for it

	keys     map[Key]Key       // by place
	standIns map[string]string // by a character that the layout lacks: what is printed on the key that stands in
}

// characterKey is a key that a layout may move.
type characterKey struct {
	key       Key
	character string
}

// characterKeys has the keys that shortcuts do not use last, so that they are the last
// to be given a stand-in.
var characterKeys = func() (keys []characterKey) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		keys = append(keys, characterKey{Key(letter), string(letter)})
	}
	return append(keys, []characterKey{
		{"Comma", ","}, {"Period", "."}, {"Minus", "-"}, {"Equal", "="}, {"BracketLeft", "["}, {"BracketRight", "]"},
		{"Semicolon", ";"}, {"Quote", "'"}, {"Slash", "/"}, {"Backslash", `\`}, {"Backquote", "`"},
	}...)
}()

// NewKeyboard reads a layout from a function that gives the character which a place
// types without Shift, or "" if that is not known.
//
// A character goes to the key that types it. One that no key types keeps its US place if
// that is free, and otherwise takes any free key.
func NewKeyboard(typedAt func(place Key) string) Keyboard {
	k := Keyboard{keys: map[Key]Key{}, standIns: map[string]string{}}
	var free []Key
	printed := map[Key]string{}
	for _, c := range characterKeys {
		free = append(free, c.key)
		printed[c.key] = strings.ToUpper(typedAt(c.key))
	}

	rules := []func(c characterKey, place Key) bool{
		func(c characterKey, place Key) bool { return printed[place] == c.character },
		func(c characterKey, place Key) bool { return place == c.key },
		func(characterKey, Key) bool { return true },
	}
	unplaced := characterKeys
	for _, suits := range rules {
		var left []characterKey
		for _, c := range unplaced {
			i := slices.IndexFunc(free, func(place Key) bool { return suits(c, place) })
			if i < 0 {
				left = append(left, c)
				continue
			}
			k.assign(c, free[i], printed[free[i]])
			free = slices.Delete(free, i, i+1)
		}
		unplaced = left
	}
	return k
}

func (k Keyboard) assign(c characterKey, place Key, printed string) {
	k.keys[place] = c.key
	// Keyboards of other alphabets have the Latin letters printed in their US places too.
	alsoPrinted := place == c.key && unicode.IsLetter(rune(c.character[0]))
	if printed != "" && printed != c.character && !alsoPrinted {
		k.standIns[c.character] = printed
	}
}

// At returns the key that the layout has in a place.
func (k Keyboard) At(place Key) Key {
	if key, ok := k.keys[place]; ok {
		return key
	}
	return place
}

// Spell returns a shortcut such as "Ctrl+S" or "Shift+," as this keyboard has it.
func (k Keyboard) Spell(chord string) string {
	if k.Browser && chord == "Ctrl+W" {
		return "Alt+W"
	}
	keyAt := strings.LastIndex(chord, "+") + 1
	modifiers, key := chord[:keyAt], chord[keyAt:]
	if k.Mac {
		modifiers = strings.Replace(modifiers, "Ctrl", "Cmd", 1)
	}
	if standIn, ok := k.standIns[key]; ok {
		key = standIn
	}
	return modifiers + key
}

var punctuationNames = map[string]string{",": "Comma", ".": "Full stop", ";": "Semicolon", "'": "Apostrophe", "-": "Minus", "=": "Equals"}

// Name is like Spell, and gives a word for a punctuation mark, which is hard to see alone.
func (k Keyboard) Name(chord string) string {
	spelled := k.Spell(chord)
	return cmp.Or(punctuationNames[spelled], spelled)
}

// WithShortcut adds a shortcut to a hint, as in "Stop comparing (Ctrl+W)".
func (k Keyboard) WithShortcut(hint, chord string) string { return hint + " (" + k.Name(chord) + ")" }
