"""One class for each kind of row that a group owns. A `Transaction` hands them out."""
