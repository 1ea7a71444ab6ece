"""Where the print stands: its direction, its paragraphs and tables, and the order to read them in."""
