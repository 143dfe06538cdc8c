"""Components that config.yml names. They run inside Rasa, so they import nothing of askgate."""
