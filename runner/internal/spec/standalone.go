package spec

import (
	"maps"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"
)

// Standalone returns the experiment as YAML that runs from any folder: with its
// overrides applied and its paths made absolute. Each key in changes gets that
// value, or is removed if that is nil.
func (p Place) Standalone(changes map[string]any) ([]byte, error) {
	dir, err := filepath.Abs(p.file.dir)
	if err != nil {
		return nil, err
	}
	root := &yaml.Node{Kind: yaml.MappingNode}
	for key, value := range Pairs(p.file.root) {
		if _, changed := changes[key.Value]; !changed {
			root.Content = append(root.Content, key, absolute(value, "", dir))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if value := new(yaml.Node); changes[key] != nil {
			if err := value.Encode(changes[key]); err != nil {
				return nil, err
			}
			root.Content = append(root.Content, Scalar(key, 0), value)
		}
	}
	return yaml.Marshal(root)
}

func absolute(n *yaml.Node, key, dir string) *yaml.Node {
	if n.Kind == yaml.ScalarNode && (key == "path" || key == "labels_file") && !filepath.IsAbs(n.Value) {
		return Scalar(filepath.Join(dir, n.Value), 0)
	}
	out := &yaml.Node{Kind: n.Kind, Tag: n.Tag, Value: n.Value}
	for i, child := range n.Content {
		if key = ""; n.Kind == yaml.MappingNode && i%2 == 1 {
			key = n.Content[i-1].Value
		}
		out.Content = append(out.Content, absolute(child, key, dir))
	}
	return out
}
