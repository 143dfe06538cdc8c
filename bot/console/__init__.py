"""The help desk's console: /admin, and its API under /api/admin."""
