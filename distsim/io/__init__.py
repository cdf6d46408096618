"""Input streams, path expansion, delimited tables and workbooks, atomic writes and result writers."""
