"""Speed, memory and disk benchmarks, on real photos and on generated libraries of any size."""
