-- One row: the size of the text that the database was built from.
select
    (select count(*) from {{ ref("documents") }}) as documents,
    (select count(*) from {{ ref("sentences") }}) as sentences
