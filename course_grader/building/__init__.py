"""source/ to release/ and the gradebook."""
