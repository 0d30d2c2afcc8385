package constraint

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestEdgesAgreeWithAPlainListOfThem(t *testing.T) {
	const nodes, edges = 5, 12
	anyNode := rapid.Int32Range(0, nodes-1)
	rapid.Check(t, func(t *rapid.T) {
		graph := NewEdges(nodes, edges)
		model := map[int32][2]int32{}
		for _, edge := range rapid.SliceOfN(rapid.Int32Range(0, edges-1), 20, 80).Draw(t, "toggled") {
			if _, exists := model[edge]; exists {
				graph.Remove(edge)
				delete(model, edge)
			} else {
				ends := [2]int32{anyNode.Draw(t, "a"), anyNode.Draw(t, "b")}
				graph.Add(edge, ends[0], ends[1])
				model[edge] = ends
			}
			for node := range int32(nodes) {
				expectEdgesAt(t, &graph, model, node)
			}
		}
	})
}

func expectEdgesAt(t *rapid.T, graph *Edges, model map[int32][2]int32, node int32) {
	// Both maps list the edges by the node at their other end.
	got, want := map[int32][]int32{}, map[int32][]int32{}
	for edge, other := range graph.At(node) {
		got[other] = append(got[other], edge)
		slices.Sort(got[other])
	}
	for _, edge := range slices.Sorted(maps.Keys(model)) {
		ends := model[edge]
		for side, end := range ends {
			if other := ends[1-side]; end == node {
				want[other] = append(want[other], edge)
			}
		}
	}
	if !maps.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("node %d has the edges %v, want %v", node, got, want)
	}
	for other := range int32(len(graph.nodes)) {
		if between := slices.Sorted(graph.Between(node, other)); !slices.Equal(between, want[other]) {
			t.Fatalf("the edges between %d and %d are %v, want %v", node, other, between, want[other])
		}
	}
}
