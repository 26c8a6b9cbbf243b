"""Dense-Set, retrieval metrics and benchmarks."""
