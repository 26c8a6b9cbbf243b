"""An evaluation's tables, plots and report."""
