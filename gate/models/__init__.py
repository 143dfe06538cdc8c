"""Encoder, reranker, reader and generator, and their runtimes."""
