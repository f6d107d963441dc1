package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"errand/internal/fake"
)

// TestReferenceKeepsEveryExportedName guards the promise that a program written against a release
// builds with every later one. UPDATE=1 adds new names to the list, but never takes one out.
func TestReferenceKeepsEveryExportedName(t *testing.T) {
	const path = "testdata/exports.list"
	var lines []string
	for _, pkg := range publicPackages(t) {
		for _, name := range pkg.Scope().Names() {
			for _, line := range declaration(pkg.Scope().Lookup(name)) {
				lines = append(lines, pkg.Path()+": "+line+"\n")
			}
		}
	}
	promised, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(promised)) {
		if !slices.Contains(lines, line) {
			t.Errorf("this has gone or changed: put it back or, if no release has it, delete its line in %s\n%s", path, line)
		}
	}
	if !t.Failed() {
		slices.Sort(lines)
		fake.Reference(t, path, strings.Join(lines, ""))
	}
}

// publicPackages loads the packages that another module can import.
func publicPackages(t *testing.T) (public []*types.Package) {
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`, "../../...")
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if file == "" || slices.Contains(strings.Split(path, "/"), "internal") {
			continue
		}
		compiled[path] = file
		pkg, err := loader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, pkg)
	}
	return public
}

// declaration gives a line for each thing that a caller can rely on in an object.
func declaration(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	name, kind := object.Name(), object.Type()
	switch object.(type) {
	case *types.Const:
		return []string{"const " + name + " " + spelling(kind)}
	case *types.Var:
		return []string{"var " + name + " " + spelling(kind)}
	case *types.Func:
		return []string{"func " + name + signature(kind.(*types.Signature))}
	}
	named, ok := kind.(*types.Named)
	if !ok {
		return []string{"type " + name + " = " + spelling(types.Unalias(kind))}
	}
	shape := "struct" // it may gain fields, so each has its own line
	if _, ok := named.Underlying().(*types.Struct); !ok {
		shape = spelling(named.Underlying())
	}
	return append(members(name, named), "type "+name+typeParameters(named.TypeParams())+" "+shape)
}

// members lists exported methods and fields, with those that an unexported embedded type lends.
func members(owner string, kind types.Type) (lines []string) {
	if pointer, ok := kind.(*types.Pointer); ok {
		kind = pointer.Elem()
	}
	if named, ok := kind.(*types.Named); ok {
		for method := range named.Methods() {
			receiver := owner
			if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok {
				receiver = "*" + owner
			}
			if method.Exported() {
				lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, method.Name(), signature(method.Signature())))
			}
		}
	}
	if fields, ok := kind.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			switch {
			case field.Exported() && field.Embedded():
				lines = append(lines, "field "+owner+" embeds "+spelling(field.Type()))
			case field.Exported():
				lines = append(lines, "field "+owner+"."+field.Name()+" "+spelling(field.Type()))
			case field.Embedded():
				lines = append(lines, members(owner, field.Type())...)
			}
		}
	}
	return lines
}

// spelling writes a type without the names of parameters, which are free to change. An interface
// is written whole, since a new method breaks whatever implements it.
func spelling(kind types.Type) string {
	switch kind := kind.(type) {
	case *types.Signature:
		return "func" + signature(kind)
	case *types.Interface:
		if kind.IsMethodSet() {
			var methods []string
			for method := range kind.Methods() {
				methods = append(methods, method.Name()+signature(method.Signature()))
			}
			return "interface{" + strings.Join(methods, "; ") + "}"
		}
	}
	return types.TypeString(kind, (*types.Package).Name)
}

func signature(s *types.Signature) string {
	spell := func(tuple *types.Tuple) (list []string) {
		for v := range tuple.Variables() {
			list = append(list, spelling(v.Type()))
		}
		return list
	}
	in, out := spell(s.Params()), strings.Join(spell(s.Results()), ", ")
	if s.Variadic() {
		in[len(in)-1] = strings.Replace(in[len(in)-1], "[]", "...", 1)
	}
	if s.Results().Len() > 1 {
		out = "(" + out + ")"
	}
	return strings.TrimSpace(typeParameters(s.TypeParams()) + "(" + strings.Join(in, ", ") + ") " + out)
}

func typeParameters(parameters *types.TypeParamList) string {
	if parameters.Len() == 0 {
		return ""
	}
	var list []string
	for p := range parameters.TypeParams() {
		list = append(list, p.String()+" "+spelling(p.Constraint()))
	}
	return "[" + strings.Join(list, ", ") + "]"
}
