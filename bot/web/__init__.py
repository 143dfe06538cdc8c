"""The public port: the JSON API, the widget and the chat page."""
