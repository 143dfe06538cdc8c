"""Tables, migrations and search."""
