"""Scoring labelled questions, and setting the error rate from them."""
