"""Internal: the Runner whose workers are processes. No browser can import it."""
