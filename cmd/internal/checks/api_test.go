package checks

import (
	"errors"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add new names to "+apiFile)

const apiFile = "docs/api.txt"

// publicPackages returns the packages of some patterns that are not internal, as compiled.
func publicPackages(t *testing.T, patterns ...string) (packages []*types.Package) {
	exports := map[string]string{}
	command := append([]string{"go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, patterns...)
	for line := range strings.Lines(run(t, ".", nil, command...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(),
		"gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for path, file := range exports {
		if file != "" && !strings.Contains(path, "/internal") {
			pkg, err := loader.Import(path)
			if err != nil {
				t.Fatal(err)
			}
			packages = append(packages, pkg)
		}
	}
	return packages
}

// surface lists what a package exports, an entry a line, without the names of parameters.
type surface struct {
	pkg     *types.Package
	entries []string
}

func (s *surface) add(format string, args ...any) {
	s.entries = append(s.entries, strings.TrimPrefix(s.pkg.Path(), module)+": "+fmt.Sprintf(format, args...))
}

func (s *surface) text(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		switch {
		case other == s.pkg:
			return ""
		case strings.Contains(other.Path(), "/internal/"):
			return "internal/" + other.Name()
		}
		return other.Name()
	})
}

func (s *surface) signature(f *types.Func) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	sig := f.Signature()
	bare := types.NewSignatureType(nil, nil, nil, unnamed(sig.Params()), unnamed(sig.Results()), sig.Variadic())
	var parameters []string
	for p := range sig.TypeParams().TypeParams() {
		parameters = append(parameters, p.Obj().Name()+" "+s.text(p.Constraint()))
	}
	name := f.Name()
	if parameters != nil {
		name += "[" + strings.Join(parameters, ", ") + "]"
	}
	return name + strings.TrimPrefix(s.text(bare), "func")
}

func (s *surface) object(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		if o.Name() == "Version" {
			s.add("const Version %s", s.text(o.Type()))
		} else {
			s.add("const %s %s = %s", o.Name(), s.text(o.Type()), o.Val())
		}
	case *types.Var:
		s.add("var %s %s", o.Name(), s.text(o.Type()))
	case *types.Func:
		s.add("func %s", s.signature(o))
	case *types.TypeName:
		if o.IsAlias() {
			s.add("type %s = %s", o.Name(), s.text(types.Unalias(o.Type())))
		} else {
			s.named(o)
		}
	}
}

func (s *surface) named(o *types.TypeName) {
	name := s.text(o.Type())
	switch inner := o.Type().Underlying().(type) {
	case *types.Struct:
		s.add("type %s struct", name)
		if types.Comparable(o.Type()) {
			s.add("type %s is comparable", name)
		}
		for field := range inner.Fields() {
			if field.Exported() {
				s.add("field %s.%s %s", o.Name(), field.Name(), s.text(field.Type()))
			}
		}
	case *types.Interface:
		s.iface(name, inner)
	default:
		s.add("type %s %s", name, s.text(inner))
	}
	byValue := types.NewMethodSet(o.Type())
	for method := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
		receiver := o.Name()
		if byValue.Lookup(s.pkg, method.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		if f, ok := method.Obj().(*types.Func); ok && f.Exported() {
			s.add("method (%s) %s", receiver, s.signature(f))
		}
	}
}

// iface lists an interface as one entry, because a method that is added breaks those who implement it.
// Nobody can implement one that is sealed, so each of its methods is an entry.
func (s *surface) iface(name string, t *types.Interface) {
	var methods []string
	for method := range t.Methods() {
		if method.Exported() {
			methods = append(methods, s.signature(method))
		}
	}
	if len(methods) == t.NumMethods() {
		s.add("type %s interface { %s }", name, strings.Join(methods, "; "))
		return
	}
	s.add("type %s interface { unexported }", name)
	for _, method := range methods {
		s.add("method (%s) %s", name, method)
	}
}

func TestTheExportedAPIKeepsEveryEntryOfItsList(t *testing.T) {
	var now []string
	for _, pkg := range publicPackages(t, "./physics/...", "./render/...", "./webrtc", "./webrtc/signaling") {
		s := surface{pkg: pkg}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				s.object(pkg.Scope().Lookup(name))
			}
		}
		now = append(now, s.entries...)
	}
	slices.Sort(now)

	text, err := os.ReadFile(apiFile)
	if err != nil && (!*update || !errors.Is(err, fs.ErrNotExist)) {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, entry := range listed {
		if !slices.Contains(now, entry) {
			t.Errorf("programs rely on this, and it is gone or has changed: %s", entry)
		}
	}
	for _, entry := range now {
		if strings.Contains(entry, "internal/") {
			t.Errorf("users cannot name a type in this: %s", entry)
		} else if !*update && !slices.Contains(listed, entry) {
			t.Errorf("this is new, so run make api: %s", entry)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(apiFile, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
