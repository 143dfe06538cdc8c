"""The embedded Rasa: its environment, its training and its process."""

from gate.errors import AskgateError


class RasaError(AskgateError):
    """Rasa cannot be installed, trained or reached."""
