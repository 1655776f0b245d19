"""The Python that runs in the page's worker. It may import nothing compiled."""
