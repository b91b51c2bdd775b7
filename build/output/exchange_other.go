//go:build !linux && !darwin

package output

import "errors"

// exchange would make two folders change places in one step, but this system cannot.
func exchange(_, _ string) error { return errors.ErrUnsupported }
