"""Other programs' files as text, JSON, tables or databases, within limits and never changed."""
