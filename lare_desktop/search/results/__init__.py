"""From ranked pictures to results: stacks, and marks that show what matched."""
