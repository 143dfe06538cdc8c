"""Slack and Telegram. A message is stored before it is acknowledged, and answered from the store."""
