"""Internal: what each learning platform calls its files, and what it takes back."""
