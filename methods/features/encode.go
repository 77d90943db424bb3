package features

import (
	"slices"

	"github.com/tenfold/tenfold/methods/internal/wire"
)

type saved struct {
	Weighting   Weighting
	Unit, Equal bool
	Blocks      []vocabulary
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (s *Space) MarshalBinary() ([]byte, error) {
	return wire.Marshal(saved{s.weighting, s.unit, s.equal, s.blocks})
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (s *Space) UnmarshalBinary(data []byte) error {
	v, err := wire.Unmarshal[saved](data)
	if err != nil {
		return err
	}
	*s = Space{weighting: v.Weighting, unit: v.Unit, equal: v.Equal, blocks: v.Blocks}
	for _, b := range s.blocks {
		s.columns += len(b.Terms)
	}
	for _, b := range s.blocks {
		if len(b.Columns) != len(b.Terms) || len(b.Weights) != len(b.Terms) ||
			slices.ContainsFunc(b.Columns, func(j int32) bool { return j < 0 || int(j) >= s.columns }) {
			return wire.ErrDamaged
		}
	}
	return nil
}
