"""What running needs and comparing does not: loading, the cache, workers and progress."""
