"""Turn a kata's suites into the data that `export/checker/` tries a student's code against."""
