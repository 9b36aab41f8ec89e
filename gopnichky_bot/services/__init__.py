"""Use cases. Each returns facts or raises a refusal, and none calls Telegram.

A service that is given a transaction leaves the commit to its caller.
"""
