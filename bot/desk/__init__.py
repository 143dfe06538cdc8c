"""The help desk's records: turns, gaps, labels, tickets and unfinished work. Their methods block on the store."""
