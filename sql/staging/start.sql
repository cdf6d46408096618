-- Creates the table of the rows read and the table of their sums, and returns the memory limit in bytes.
-- A staged row's context_id is verb id * particle_count + particle id, for the particles known at that time.
create table staged_rows (noun_id integer, context_id integer, count double, particle_count integer);
create table triples (noun_id integer, context_id integer, count double);

select parse_formatted_bytes(current_setting('memory_limit'))
