#!/bin/sh
# Runs the Compose set-up with one worker or two, and counts the readings in the table and its rollups.
# Of two workers, it kills each in turn while records flow.
# usage: src/test/compose/check.sh 1|2
set -eu
cd "$(dirname "$0")/../../.."

# A project of its own, so that removing its volumes touches no data of the user's.
export COMPOSE_PROJECT_NAME=questdb-kafka-sink-check
[ "$1" = 1 ] || export COMPOSE_PROFILES=two-workers
compose=${COMPOSE:-docker compose}
trap '[ $? = 0 ] || $compose logs --tail 100; $compose down --volumes' EXIT

await_result() {
  for _ in $(seq 120); do
    curl -sG 127.0.0.1:9000/exec --data-urlencode "query=$1" | grep -qF "[[$2]]" && echo "$1: $2" && return
    sleep 2
  done
  return 1
}

await_feeds() {
  await_result 'SELECT count() FROM sensor_reading' $(($1 * 8640))
  await_result 'SELECT sum(samples) FROM sensor_reading_1d_all' $(($1 * 8640))
}

$compose up --build --detach
await_feeds 1
[ "$1" = 2 ] || exit 0

feeds=1
for worker in connect connect-2; do
  $compose up --detach --wait --no-deps connect connect-2
  # The worker that is not the leader has to forward this.
  for port in 8083 8084; do
    curl -fsS --retry 10 --retry-all-errors -X POST "127.0.0.1:$port/connectors/sensors/restart"
  done
  (for _ in 1 2 3; do $compose run --rm --no-deps -T feed; done) </dev/null &
  sleep 4
  $compose kill "$worker"
  wait $!
  feeds=$((feeds + 3))
  await_feeds $feeds
done
