"""Question banks and exams from a document set."""
