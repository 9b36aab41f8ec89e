"""Counting finished games toward weeks, ratings and badges, and the news of that."""
