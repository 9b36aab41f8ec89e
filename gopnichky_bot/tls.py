"""Whose certificates to trust."""

import ssl

import certifi


def trusting_context() -> ssl.SSLContext:
    """Trust the system's roots and also certifi's, since Python on macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
