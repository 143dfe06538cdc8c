"""Rasa custom actions: tracker in, one call to the gate, reply out."""
