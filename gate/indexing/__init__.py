"""Keeping the store in step with the documents."""
