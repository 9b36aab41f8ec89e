"""What happens to a person: a ban, leaving the group, erasure."""
