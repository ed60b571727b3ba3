-- It has one row. Whatever changes the ledger locks that first.
CREATE TABLE books (
  -- Null until a server has run with money.
  currency TEXT,
  operator_share BIGINT NOT NULL,
  premium_price BIGINT NOT NULL
);
INSERT INTO books VALUES (NULL, 0, 0);

CREATE TABLE purses (
  kind TEXT NOT NULL,
  -- 0 for nobody's.
  user_id BIGINT NOT NULL,
  -- A wallet's game, or a pool's month.
  part BIGINT NOT NULL,
  balance BIGINT NOT NULL,
  PRIMARY KEY (user_id, kind, part),
  CHECK (balance >= 0 OR kind IN ('bank', 'grants', 'unpaid'))
);

CREATE TABLE transfers (
  id KEY,
  key TEXT NOT NULL UNIQUE,
  reason TEXT NOT NULL,
  note TEXT NOT NULL,
  created_at BIGINT NOT NULL
);

CREATE TABLE entries (
  id KEY,
  transfer_id BIGINT NOT NULL REFERENCES transfers,
  kind TEXT NOT NULL,
  user_id BIGINT NOT NULL,
  part BIGINT NOT NULL,
  amount BIGINT NOT NULL,
  balance BIGINT NOT NULL
);
CREATE INDEX entries_of_transfer ON entries (transfer_id);
CREATE INDEX entries_of_user ON entries (user_id, id);

CREATE TABLE purchases (
  reference TEXT PRIMARY KEY,
  user_id BIGINT NOT NULL REFERENCES users,
  amount BIGINT NOT NULL,
  -- Stripe's id, once it is paid.
  payment TEXT UNIQUE,
  refunded BIGINT NOT NULL DEFAULT 0,
  created_at BIGINT NOT NULL
);

-- All that Stripe has said is refunded of a payment, which it may say first.
CREATE TABLE refunds (
  payment TEXT PRIMARY KEY,
  amount BIGINT NOT NULL
);

CREATE TABLE agreements (
  user_id BIGINT NOT NULL REFERENCES users,
  game_key BIGINT NOT NULL REFERENCES games,
  fees TEXT NOT NULL,
  cap BIGINT,
  is_cancelled BOOLEAN NOT NULL DEFAULT FALSE,
  -- What could not be paid.
  arrears BIGINT NOT NULL DEFAULT 0,
  -- The fees of one month.
  month BIGINT NOT NULL DEFAULT 0,
  spent BIGINT NOT NULL DEFAULT 0,
  renews_at BIGINT,
  PRIMARY KEY (user_id, game_key)
);
CREATE INDEX agreements_to_renew ON agreements (renews_at) WHERE renews_at IS NOT NULL;

-- So many periods in a row are paid for. Premium membership is the monthly fee of game 0.
CREATE TABLE terms (
  user_id BIGINT NOT NULL REFERENCES users,
  game_key BIGINT NOT NULL,
  fee TEXT NOT NULL,
  start BIGINT NOT NULL,
  periods BIGINT NOT NULL,
  PRIMARY KEY (user_id, game_key, fee)
);

CREATE TABLE memberships (
  user_id BIGINT PRIMARY KEY REFERENCES users,
  price BIGINT NOT NULL,
  paid_until BIGINT NOT NULL,
  renews BOOLEAN NOT NULL
);

CREATE TABLE trades (
  id KEY,
  payer_id BIGINT NOT NULL REFERENCES users,
  -- Null for the game's designer.
  payee_id BIGINT REFERENCES users,
  proposer_id BIGINT,
  game_key BIGINT REFERENCES games,
  match_id TEXT,
  amount BIGINT NOT NULL,
  note TEXT NOT NULL,
  payer_agrees BOOLEAN NOT NULL,
  payee_agrees BOOLEAN NOT NULL,
  state TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);
CREATE INDEX recent_trades ON trades (expires_at);

CREATE TABLE withdrawals (
  id KEY,
  user_id BIGINT NOT NULL REFERENCES users,
  amount BIGINT NOT NULL,
  details TEXT NOT NULL,
  state TEXT NOT NULL,
  created_at BIGINT NOT NULL
);

-- As its files give them, and as its designer has set them on the site.
ALTER TABLE games ADD COLUMN file_fees TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN site_fees TEXT;
CREATE INDEX plays_by_day ON plays (day);
