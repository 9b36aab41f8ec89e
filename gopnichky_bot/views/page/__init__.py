"""What the table's page and the replay are told. Plain text: a page never takes it for HTML."""
