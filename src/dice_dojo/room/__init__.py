"""Internal: `dojo room`. It stores and shows what pairs report, and never runs their code."""
