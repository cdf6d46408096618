-- Write the first $row_count triples as a count file.
copy (from shuffled_counts limit $row_count) to $path (format parquet)
