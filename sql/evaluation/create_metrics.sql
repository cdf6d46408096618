-- One row per metric: of `total` cases, `judged` could be judged, and `correct` of those were correct.
create or replace table evaluation (
    metric varchar,
    value double,
    coverage double,
    strict double,
    correct bigint,
    judged bigint,
    missing bigint,
    total bigint,
    gold varchar
)
