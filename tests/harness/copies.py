"""Many matches at little cost: copies, made by SQL, of one that the server stored."""

COLUMNS = """SELECT string_agg(quote_ident(attname), ', ') FROM pg_attribute
              WHERE attrelid = '{table}'::regclass AND attnum > 0 AND NOT attisdropped
                AND attgenerated = '' AND attname <> '{key}'"""

COPY = """INSERT INTO {table} ({key}, {columns}) OVERRIDING SYSTEM VALUE
          SELECT new_id, {columns} FROM {table}, copy WHERE {key} = {match_id} ORDER BY new_id"""


def copy_match(session, match_id, count):
    """With its entrants, and with every column, so that a private match's copies are private."""
    session.rows(
        f"""BEGIN; SET LOCAL session_replication_role = replica;
            CREATE TEMP TABLE copy ON COMMIT DROP AS
            SELECT nextval('match_id_seq') AS new_id FROM generate_series(1, {count})"""
    )
    for table, key in (("match", "id"), ("entrant", "match_id")):
        columns = session.value(COLUMNS.format(table=table, key=key))
        session.rows(COPY.format(table=table, key=key, columns=columns, match_id=match_id))
    session.rows("COMMIT; VACUUM ANALYZE match, entrant")
