package cache

import "sync"

// Recent remembers, in memory, the values that were used last, up to a number
// of bytes. It is safe for concurrent use.
type Recent[V any] struct {
	limit int
	size  func(V) int

	mu sync.Mutex
	// When young is full it becomes old, and what was old is forgotten.
	young, old map[string]V
	youngBytes int
}

// NewRecent returns a memory of about limit bytes, as measured by size.
func NewRecent[V any](limit int, size func(V) int) *Recent[V] {
	return &Recent[V]{limit: limit, size: size, young: map[string]V{}}
}

// Get returns the value for key, computing it if it is not remembered.
func (r *Recent[V]) Get(key string, compute func() V) V {
	value, found := r.Find(key)
	if !found {
		value = compute()
		r.Put(key, value)
	}
	return value
}

// Find returns the value for key, if it is remembered.
func (r *Recent[V]) Find(key string) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, found := r.young[key]
	if !found {
		if value, found = r.old[key]; found {
			r.put(key, value)
		}
	}
	return value, found
}

// Put remembers a value.
func (r *Recent[V]) Put(key string, value V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.put(key, value)
}

func (r *Recent[V]) put(key string, value V) {
	r.young[key] = value
	if r.youngBytes += len(key) + r.size(value); r.youngBytes > r.limit/2 {
		r.young, r.old, r.youngBytes = map[string]V{}, r.young, 0
	}
}
