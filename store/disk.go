package store

import (
	"errors"
	"slices"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// DiskFault reports whether an error is the disk's, such as that it is full, and no fault of what was being written.
func DiskFault(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains([]int{codes.SQLITE_FULL, codes.SQLITE_IOERR, codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_BUSY}, cause.Code()&0xff)
}
