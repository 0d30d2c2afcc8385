package system

import "github.com/ebitengine/purego"

func loads(file string) bool {
	_, err := purego.Dlopen(file, purego.RTLD_LAZY)
	return err == nil
}
