"""Files to sections, passages and sentences."""
