-- A node holds its lease for as long as it has a row. Whoever finds one expired deletes it.
CREATE TABLE nodes (
  id TEXT PRIMARY KEY,
  address TEXT NOT NULL,
  -- By the database's clock.
  expires_at BIGINT NOT NULL
);

-- A match by its id, or another thing that only one node may run.
CREATE TABLE owners (
  name TEXT PRIMARY KEY,
  node TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE
);
CREATE INDEX owners_by_node ON owners (node);

CREATE INDEX matches_by_rematch ON matches (rematch) WHERE rematch IS NOT NULL;
