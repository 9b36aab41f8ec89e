"""Everything that must outlive the process: the ledger, live tables and unsent messages."""
