"""Use cases. Each returns facts or raises a refusal, and never commits or speaks."""
