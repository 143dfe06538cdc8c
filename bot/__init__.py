"""The CLI, the server and the embedded Rasa."""
