-- One row per sense and each of its best neighbours. $rows is a JSON array of objects.
select unnest(from_json($rows, '[{
    "sense": "integer", "rank": "integer", "neighbour": "varchar", "score": "double", "shared": "integer",
    "sense_size": "integer", "contexts": "varchar", "example": "varchar"
}]'), recursive := true)
