-- Each thread has its own temporary table.
create or replace temp table join_candidates as from {{ ref("column_filter/candidates") }}
