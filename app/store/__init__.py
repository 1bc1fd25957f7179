"""Tables, queries and migrations, for SQLite and PostgreSQL alike.

A query is a plain function whose first argument is a connection. `Database` runs it in a
transaction.
"""
