package read

import (
	"fmt"

	"github.com/tenfold/tenfold/methods/taxonomy"
)

// Taxonomy reads a table with the columns child and parent. An empty parent is the root.
func Taxonomy(path, encoding string) (*taxonomy.Tree, error) {
	var edges []taxonomy.Edge
	table := TableOptions{Columns: []string{"child", "parent"}, Encoding: encoding}
	err := eachRow(path, request{TableOptions: table, shortRows: true}, func(r row) error {
		if r.Cells[0] == "" {
			return fmt.Errorf("%s:%d: the child is empty", r.File, r.Line)
		}
		edges = append(edges, taxonomy.Edge{Child: r.Cells[0], Parent: r.Cells[1]})
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(edges) == 0 {
		return nil, fmt.Errorf("%s: no child,parent rows", path)
	}
	tree, err := taxonomy.FromEdges(edges)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tree, nil
}

// MeSH reads a table with the columns mesh_name and mesh_tree_number, and a row
// for each place of a heading.
func MeSH(path string) (*taxonomy.Tree, error) {
	var places []taxonomy.Place
	err := eachPair(path, "", "mesh_name", "mesh_tree_number", func(name, number string) {
		places = append(places, taxonomy.Place{Name: name, Number: number})
	})
	if err != nil {
		return nil, err
	}
	if len(places) == 0 {
		return nil, fmt.Errorf("%s: no headings", path)
	}
	return taxonomy.FromPlaces(places), nil
}
