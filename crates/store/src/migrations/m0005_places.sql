-- A user who shares nothing has no row, and one who does has no more in it than they chose.
CREATE TABLE whereabouts (
  user_id BIGINT PRIMARY KEY REFERENCES users,
  sharing TEXT NOT NULL,
  country TEXT NOT NULL,
  -- GeoNames' id.
  city BIGINT,
  latitude DOUBLE PRECISION,
  longitude DOUBLE PRECISION
);

CREATE TABLE places (
  id KEY,
  owner_id BIGINT NOT NULL REFERENCES users,
  city BIGINT NOT NULL,
  name TEXT NOT NULL,
  latitude DOUBLE PRECISION NOT NULL,
  longitude DOUBLE PRECISION NOT NULL,
  -- A business has these two.
  game_key BIGINT REFERENCES games,
  match_id TEXT,
  created_at BIGINT NOT NULL
);
CREATE INDEX places_of_city ON places (city);
CREATE INDEX places_of_owner ON places (owner_id);

CREATE TABLE favourites (
  user_id BIGINT NOT NULL REFERENCES users,
  place_id BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
  PRIMARY KEY (place_id, user_id)
);
CREATE INDEX favourites_of_user ON favourites (user_id);

CREATE TABLE visits (
  user_id BIGINT PRIMARY KEY REFERENCES users,
  place_id BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
  seen_at BIGINT NOT NULL
);
CREATE INDEX visits_to_place ON visits (place_id);

CREATE TABLE messages (
  id KEY,
  from_id BIGINT NOT NULL REFERENCES users,
  to_id BIGINT NOT NULL REFERENCES users,
  text TEXT NOT NULL,
  is_read BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL
);
CREATE INDEX messages_to_user ON messages (to_id, from_id, id);
CREATE INDEX messages_from_user ON messages (from_id);
