// Package wire encodes models as bytes. A model's encoding is the gob of a struct
// without maps, so that the same model gives the same bytes, and a field can be
// added without breaking the models already saved.
package wire

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
)

// ErrDamaged says that a model decoded, but makes no sense.
var ErrDamaged = errors.New("the model is damaged")

// Marshal encodes a struct.
func Marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

// Unmarshal decodes what Marshal gave.
func Unmarshal[T any](data []byte) (v T, err error) {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&v); err != nil {
		return v, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return v, nil
}
