"""A whole class: who is due to be marked, and storing what the judges find."""
