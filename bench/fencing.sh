#!/usr/bin/env bash
# Shows that the fault test fails without fencing. It takes the check of a match's epoch out of the writer, and puts it back.
set -euo pipefail
cd "$(dirname "$0")/.."
writer=crates/store/src/writer.rs
check='.filter(matches::Column::Epoch.eq(alike\[0\].epoch))'
grep -q "$check" $writer
kept=$(cat $writer)
trap 'echo "$kept" >$writer' EXIT
sed -i "s/$check//" $writer
cargo test --workspace --locked --test production --no-run
outcome=$(cargo test --workspace --locked --test production nothing_acknowledged 2>&1) || true
if grep -E "lost or doubled|a world lost|two histories" <<<"$outcome"; then
  echo "Without fencing, the test fails, as it should."
else
  echo "$outcome"
  echo "The test did not notice that there was no fencing." >&2
  exit 1
fi
