package store

// Size returns the bytes in the database.
func (v View) Size() (bytes uint64, err error) {
	err = v.Raw("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&bytes).Error
	return bytes, err
}
