package vet

import (
	"go/ast"
	"go/token"
	"strings"
)

const directive = "retrace:ignore"

type line struct {
	file   *token.File
	number int
}

// excuses is the lines that comments have excused.
type excuses struct {
	files *token.FileSet
	lines map[line]bool
}

func findExcuses(files *token.FileSet, syntax []*ast.File) excuses {
	e := excuses{files: files, lines: map[line]bool{}}
	for _, file := range syntax {
		var hasCode map[line]bool // few files need it
		for _, group := range file.Comments {
			if !hasDirective(group) {
				continue
			}
			if hasCode == nil {
				hasCode = e.linesOfCode(file)
			}
			excused := e.lineOf(group.Pos())
			if !hasCode[excused] {
				excused = e.lineOf(group.End())
				excused.number++
			}
			e.lines[excused] = true
		}
		e.addDeclarations(file)
	}
	return e
}

func hasDirective(group *ast.CommentGroup) bool {
	if group == nil {
		return false
	}
	for _, comment := range group.List {
		words := strings.Fields(strings.Trim(comment.Text, "/*"))
		if len(words) > 0 && strings.TrimRight(words[0], ":,") == directive {
			return true
		}
	}
	return false
}

// addDeclarations excuses every line of the declarations that have the directive in their comments.
func (e excuses) addDeclarations(file *ast.File) {
	for _, declaration := range file.Decls {
		var comment *ast.CommentGroup
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			comment = d.Doc
		case *ast.GenDecl:
			comment = d.Doc
		}
		if !hasDirective(comment) {
			continue
		}
		last := e.lineOf(declaration.End())
		for l := e.lineOf(declaration.Pos()); l.number <= last.number; l.number++ {
			e.lines[l] = true
		}
	}
}

func (e excuses) linesOfCode(file *ast.File) map[line]bool {
	lines := map[line]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); isComment || node == nil {
			return false
		}
		lines[e.lineOf(node.Pos())] = true
		lines[e.lineOf(node.End())] = true
		return true
	})
	return lines
}

func (e excuses) lineOf(pos token.Pos) line {
	return line{e.files.File(pos), e.files.PositionFor(pos, false).Line}
}

func (e excuses) cover(pos token.Pos) bool { return len(e.lines) > 0 && e.lines[e.lineOf(pos)] }
