"""What follows from events, in the same transaction. `bus` lists the subscribers."""
