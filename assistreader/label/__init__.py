"""Pure logic on read lines: which way is up, reading order, headings, facts and doubt."""
