"""Understand, retrieve, gate, read, decide."""
