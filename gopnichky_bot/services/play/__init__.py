"""A table's life, from asking for one to its last reveal."""
