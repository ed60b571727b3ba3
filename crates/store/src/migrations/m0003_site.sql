CREATE TABLE users (
  id KEY,
  name TEXT NOT NULL,
  -- In lower case.
  folded TEXT NOT NULL UNIQUE,
  password TEXT,
  is_admin BOOLEAN NOT NULL DEFAULT FALSE,
  handle_id BIGINT,
  muted_until BIGINT NOT NULL DEFAULT 0,
  ban TEXT,
  is_deleted BOOLEAN NOT NULL DEFAULT FALSE,
  seen_at BIGINT NOT NULL DEFAULT 0,
  created_at BIGINT NOT NULL
);
CREATE INDEX users_online ON users (seen_at);

CREATE TABLE credentials (
  id KEY,
  hash BLOB NOT NULL UNIQUE,
  user_id BIGINT REFERENCES users,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  expires_at BIGINT
);
CREATE INDEX credentials_of_user ON credentials (user_id);

CREATE TABLE identities (
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  user_id BIGINT NOT NULL REFERENCES users,
  PRIMARY KEY (issuer, subject)
);
CREATE INDEX identities_of_user ON identities (user_id);

CREATE TABLE handles (
  id KEY,
  user_id BIGINT NOT NULL REFERENCES users,
  look TEXT NOT NULL,
  color TEXT NOT NULL,
  is_square BOOLEAN NOT NULL
);
CREATE INDEX handles_of_user ON handles (user_id);

CREATE TABLE paintings (
  look TEXT PRIMARY KEY,
  user_id BIGINT NOT NULL REFERENCES users,
  png BLOB NOT NULL,
  created_at BIGINT NOT NULL
);
CREATE INDEX paintings_of_user ON paintings (user_id);

CREATE TABLE games (
  key KEY,
  name TEXT NOT NULL UNIQUE,
  -- Null for the operator's own.
  owner_id BIGINT REFERENCES users,
  is_listed BOOLEAN NOT NULL DEFAULT FALSE,
  popularity BIGINT NOT NULL DEFAULT 0,
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL,
  title TEXT NOT NULL,
  -- These three have a space before and after each word.
  kinds TEXT NOT NULL DEFAULT ' ',
  tags TEXT NOT NULL DEFAULT ' ',
  search TEXT NOT NULL DEFAULT ' ',
  visibility TEXT NOT NULL DEFAULT 'public',
  is_open_source BOOLEAN NOT NULL DEFAULT TRUE,
  is_embeddable BOOLEAN NOT NULL DEFAULT TRUE,
  is_withdrawn BOOLEAN NOT NULL DEFAULT FALSE,
  removal TEXT,
  -- The number of the release that new matches play, and of the last that was made.
  current BIGINT,
  latest BIGINT NOT NULL DEFAULT 0,
  url TEXT,
  host TEXT,
  is_host_approved BOOLEAN NOT NULL DEFAULT FALSE,
  remix_of BIGINT REFERENCES games,
  description TEXT NOT NULL DEFAULT '',
  rules TEXT NOT NULL DEFAULT ''
);
CREATE INDEX games_by_popularity ON games (popularity DESC, key) WHERE is_listed;
CREATE INDEX games_of_owner ON games (owner_id);
CREATE UNIQUE INDEX games_by_host ON games (host) WHERE is_host_approved;

CREATE TABLE releases (
  game_key BIGINT NOT NULL REFERENCES games,
  number BIGINT NOT NULL,
  version TEXT NOT NULL REFERENCES versions,
  bytes BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  note TEXT NOT NULL,
  info TEXT NOT NULL,
  PRIMARY KEY (game_key, number)
);
CREATE INDEX releases_of_version ON releases (version);

CREATE TABLE projects (
  id KEY,
  owner_id BIGINT NOT NULL REFERENCES users,
  name TEXT NOT NULL,
  remix_of BIGINT REFERENCES games,
  updated_at BIGINT NOT NULL,
  UNIQUE (owner_id, name)
);

CREATE TABLE project_files (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  path TEXT NOT NULL,
  bytes BIGINT NOT NULL,
  content BLOB NOT NULL,
  PRIMARY KEY (project_id, path)
);

CREATE TABLE user_records (
  user_id BIGINT NOT NULL REFERENCES users,
  game_key BIGINT NOT NULL REFERENCES games,
  -- Both are JSON.
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  updated_at BIGINT NOT NULL,
  PRIMARY KEY (user_id, game_key, key)
);

CREATE TABLE plays (
  game_key BIGINT NOT NULL REFERENCES games,
  day BIGINT NOT NULL,
  -- 0 for guests.
  user_id BIGINT NOT NULL,
  sessions BIGINT NOT NULL,
  PRIMARY KEY (game_key, day, user_id)
);
CREATE INDEX plays_of_user ON plays (user_id) WHERE user_id > 0;

CREATE TABLE faults (
  game_key BIGINT NOT NULL REFERENCES games,
  version TEXT NOT NULL,
  line BIGINT NOT NULL,
  times BIGINT NOT NULL,
  last_at BIGINT NOT NULL,
  report TEXT NOT NULL,
  PRIMARY KEY (game_key, version, line)
);

CREATE TABLE ratings (
  game_key BIGINT NOT NULL REFERENCES games,
  user_id BIGINT NOT NULL REFERENCES users,
  -- 0 until the first rated match.
  rating BIGINT NOT NULL,
  played BIGINT NOT NULL,
  wins BIGINT NOT NULL,
  PRIMARY KEY (game_key, user_id)
);
CREATE INDEX leaders ON ratings (game_key, rating DESC, wins DESC, user_id);
CREATE INDEX ratings_of_user ON ratings (user_id);

CREATE TABLE relations (
  user_id BIGINT NOT NULL REFERENCES users,
  other_id BIGINT NOT NULL REFERENCES users,
  kind TEXT NOT NULL,
  PRIMARY KEY (user_id, other_id, kind)
);
CREATE INDEX relations_to_user ON relations (other_id);

CREATE TABLE invitations (
  id KEY,
  from_id BIGINT NOT NULL REFERENCES users,
  to_id BIGINT NOT NULL REFERENCES users,
  match_key BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
  created_at BIGINT NOT NULL,
  UNIQUE (to_id, match_key)
);
CREATE INDEX invitations_to_match ON invitations (match_key);

CREATE TABLE reports (
  id KEY,
  reporter_id BIGINT REFERENCES users,
  user_id BIGINT REFERENCES users,
  game_key BIGINT REFERENCES games,
  reason TEXT NOT NULL,
  evidence TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  closed_at BIGINT
);

CREATE TABLE notices (
  id KEY,
  notice TEXT NOT NULL,
  created_at BIGINT NOT NULL
);

ALTER TABLE matches ADD COLUMN game_key BIGINT REFERENCES games;
ALTER TABLE matches ADD COLUMN standing TEXT;
ALTER TABLE matches ADD COLUMN is_public BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE matches ADD COLUMN vacancy TEXT;
ALTER TABLE matches ADD COLUMN vacant_until BIGINT;
ALTER TABLE seats ADD COLUMN user_id BIGINT REFERENCES users;
ALTER TABLE seats ADD COLUMN sitter TEXT;
ALTER TABLE seats ADD COLUMN spare_tokens BLOB;
ALTER TABLE seats ADD COLUMN rated_user BIGINT;
ALTER TABLE seats ADD COLUMN rating_change BIGINT;
ALTER TABLE seats ADD COLUMN is_over BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE chat ADD COLUMN user_id BIGINT;

INSERT INTO games (name, title, created_at, updated_at, is_withdrawn)
  SELECT name, name, MIN(created_at), MAX(created_at), TRUE FROM versions GROUP BY name;
UPDATE matches SET game_key =
  (SELECT games.key FROM versions JOIN games ON games.name = versions.name WHERE versions.hash = matches.version);

CREATE INDEX matches_of_version ON matches (version);
CREATE INDEX running_matches ON matches (game_key, key) WHERE phase <> 'finished';
CREATE INDEX vacant_matches ON matches (vacant_until) WHERE vacant_until IS NOT NULL;
CREATE INDEX seats_of_user ON seats (user_id, is_over, match_key) WHERE user_id IS NOT NULL;
CREATE INDEX chat_of_user ON chat (user_id) WHERE user_id IS NOT NULL;
