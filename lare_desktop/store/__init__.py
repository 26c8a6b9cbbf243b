"""The library file: schema, migrations and vectors. The only SQL."""
