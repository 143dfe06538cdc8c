"""Recovers text, order and structure from the marks on a PDF's pages."""
