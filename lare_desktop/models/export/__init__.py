"""The networks in torch, and their export to int8 for the CPU."""
