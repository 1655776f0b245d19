"""The class's answers through a pool of judges."""
