"""Everything that is kept: in SQLite on one machine, or in PostgreSQL for several."""
