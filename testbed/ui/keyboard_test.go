package ui

import (
	"strings"
	"testing"
)

// places are the keys that type letters and punctuation, row by row.
var places = strings.Fields(`Backquote Minus Equal
	Q W E R T Y U I O P BracketLeft BracketRight Backslash
	A S D F G H J K L Semicolon Quote
	Z X C V B N M Comma Period Slash`)

// layouts has what each of the places types.
var layouts = map[string]string{
	"US":      "`-=" + `qwertyuiop[]\` + "asdfghjkl;'" + "zxcvbnm,./",
	"AZERTY":  "²)=" + "azertyuiop^$*" + "qsdfghjklmù" + "wxcvbn,;:!",
	"QWERTZ":  "^ß´" + "qwertzuiopü+#" + "asdfghjklöä" + "yxcvbnm,.-",
	"Dvorak":  "`[]" + `',.pyfgcrl/=\` + "aoeuidhtns-" + ";qjkxbmwvz",
	"Russian": "ё-=" + `йцукенгшщзхъ\` + "фывапролджэ" + "ячсмитьбю.",
}

func keyboardOf(layout string) (k Keyboard, typed map[Key]string) {
	typed = map[Key]string{}
	for i, character := range []rune(layouts[layout]) {
		typed[Key(places[i])] = string(character)
	}
	return NewKeyboard(func(place Key) string { return typed[place] }), typed
}

func TestTheKeyThatAShortcutShowsIsTheOneThatWorks(t *testing.T) {
	for _, layout := range []string{"US", "AZERTY", "QWERTZ", "Dvorak"} {
		k, typed := keyboardOf(layout)
		for _, c := range characterKeys {
			shown := k.Spell(c.character)
			var got Key
			for place, character := range typed {
				if strings.ToUpper(character) == shown {
					got = k.At(place)
				}
			}
			if got != c.key {
				t.Errorf("%s: %s is shown as %s, and that key gives %q", layout, c.character, shown, got)
			}
		}
	}
}

func TestShortcutsAreSpelledForTheKeyboard(t *testing.T) {
	azerty, _ := keyboardOf("AZERTY")
	qwertz, _ := keyboardOf("QWERTZ")
	russian, _ := keyboardOf("Russian")
	unknown := NewKeyboard(func(Key) string { return "" })
	for _, c := range []struct {
		keyboard    Keyboard
		chord, want string
	}{
		{azerty, "Ctrl+W", "Ctrl+W"}, {azerty, "Shift+.", "Shift+:"}, {qwertz, "[", "Ü"}, {qwertz, "F5", "F5"},
		{russian, "Ctrl+S", "Ctrl+S"}, {russian, ",", "Б"}, {unknown, "[", "["},
		{Keyboard{Mac: true}, "Ctrl+Shift+S", "Cmd+Shift+S"}, {Keyboard{Browser: true}, "Ctrl+W", "Alt+W"},
	} {
		if got := c.keyboard.Spell(c.chord); got != c.want {
			t.Errorf("%s is spelled %s, want %s", c.chord, got, c.want)
		}
	}
	if russian.At("S") != "S" || unknown.At("Comma") != "Comma" || azerty.At("Digit1") != "Digit1" {
		t.Error("a key that the layout does not move has left its place")
	}
}
