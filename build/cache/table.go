package cache

import (
	"bytes"
	"encoding/gob"
	"sync"
)

// Table holds many small values of one kind, in memory and in one file. Values
// are shared between callers and must not be changed. It is safe for concurrent use.
type Table[V any] struct {
	cache *Cache
	name  string
	load  sync.Once

	mu      sync.Mutex
	stored  map[string]V
	used    map[string]func() (V, error)
	changed bool
}

// NewTable returns the table of the given name. With a nil Cache it lives only in memory.
func NewTable[V any](c *Cache, name string) *Table[V] {
	return &Table[V]{cache: c, name: name + ".table", used: map[string]func() (V, error){}}
}

// Get returns the value under key, calling compute, once, if there is none.
func (t *Table[V]) Get(key string, compute func() (V, error)) (V, error) {
	t.load.Do(t.read)
	t.mu.Lock()
	get := t.used[key]
	if get == nil {
		if value, found := t.stored[key]; found {
			get = func() (V, error) { return value, nil }
		} else {
			get, t.changed = sync.OnceValues(compute), true
		}
		t.used[key] = get
	}
	t.mu.Unlock()
	return get()
}

// row is a value in a table's file. Gob is much quicker at many small messages than at one large.
type row[V any] struct {
	Key   string
	Value V
}

func (t *Table[V]) read() {
	content, _ := t.cache.read(t.name)
	t.stored = map[string]V{}
	for decoder := gob.NewDecoder(bytes.NewReader(content)); ; {
		var next row[V]
		if decoder.Decode(&next) != nil {
			return
		}
		t.stored[next.Key] = next.Value
	}
}

// Turn forgets the values that were not asked for since the last Turn, unless none was.
func (t *Table[V]) Turn() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.used) == 0 {
		return
	}
	t.changed = t.changed || len(t.stored) != len(t.used)
	t.stored = make(map[string]V, len(t.used))
	for key, get := range t.used {
		if value, err := get(); err == nil {
			t.stored[key] = value
		}
	}
	clear(t.used)
}

// Save turns the table and writes it, if it differs from the file.
func (t *Table[V]) Save() {
	t.Turn()
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.changed || t.cache == nil {
		return
	}
	var encoded bytes.Buffer
	encoder := gob.NewEncoder(&encoded)
	for key, value := range t.stored {
		if encoder.Encode(row[V]{key, value}) != nil {
			return
		}
	}
	t.cache.write(t.name, encoded.Bytes())
	t.changed = false
}
