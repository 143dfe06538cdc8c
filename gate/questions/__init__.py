"""Answer candidates to generated questions."""
