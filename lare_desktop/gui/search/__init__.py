"""The search field and its filters, and the results that they ask for."""
