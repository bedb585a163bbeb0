groups:
  - name: questdb-kafka-sink
    rules:
      # Held records tell a stalled task from one whose topic is quiet.
      - alert: QuestDbSinkStalled
        expr: questdb_sink_bytes_buffered > 0 and questdb_sink_last_ack_age_ms > 60000
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.connector }} holds records that QuestDB has not acknowledged"
      - alert: QuestDbSinkLagging
        # A backlog that shrinks is being dealt with.
        expr: >-
          sum by (connector) (kafka_connect_records_lag) > 10000
          and sum by (connector) (delta(kafka_connect_records_lag[5m])) > 0
          and on (connector) questdb_sink_records_rejected_total
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is falling behind its topics"
      - alert: QuestDbSinkStale
        # Set the age to the longest silence that your topics normally have.
        expr: min by (connector) (questdb_sink_newest_record_age_ms > 0) > 3600000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The newest record of {{ $labels.connector }} is over an hour old"
      - alert: QuestDbTableSuspended
        expr: max by (table) (questdb_sink_wal_suspended) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.table }} is suspended, so its new rows are not visible"
      - alert: QuestDbViewInvalid
        expr: max by (table) (questdb_sink_invalid_views) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A materialized view of {{ $labels.table }} is invalid, and gets no new rows"
      - alert: QuestDbSinkRejecting
        # The second half is for converters and transforms, and leaves other plugins' connectors out.
        expr: >-
          sum by (connector) (increase(questdb_sink_records_rejected_total[10m])) > 0
          or sum by (connector) (increase(kafka_connect_record_errors_total[10m])) > 0
          and on (connector) questdb_sink_records_rejected_total
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is rejecting records"
      - alert: QuestDbSinkRowsExpired
        # A backfill's come as the task starts, so the counter may never have been seen at 0.
        expr: >-
          sum by (connector) (increase(questdb_sink_rows_expired_total[10m]) > 0
          or (questdb_sink_rows_expired_total > 0 unless questdb_sink_rows_expired_total offset 10m))
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} writes rows that are older than their table's TTL, which QuestDB drops"
      - alert: QuestDbSinkTaskFailed
        expr: kafka_connect_failed_tasks > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.connector }} has a failed task"
      - alert: QuestDbSinkDeadLetterLost
        # Connect commits past a converter's or a transform's dead letter that it could not write.
        expr: >-
          sum by (connector) (kafka_connect_dead_letter_failures_total) > 0
          and on (connector) questdb_sink_records_rejected_total
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.connector }} could not write a dead letter. Run verify"
      - alert: QuestDbSinkRecovered
        # A loss is often found as the task starts, so the counter may never have been seen at 0.
        expr: >-
          sum by (connector) (questdb_sink_recoveries_total)
          > (sum by (connector) (questdb_sink_recoveries_total offset 1h)
          or 0 * sum by (connector) (questdb_sink_recoveries_total))
        labels: {severity: warning}
        annotations:
          summary: "QuestDB lost rows of {{ $labels.connector }}, which is reading them again"
      - alert: QuestDbSinkDataLost
        expr: sum by (connector) (questdb_sink_unrecovered_gaps) > 0
        labels: {severity: critical}
        annotations:
          summary: "QuestDB lost rows that {{ $labels.connector }} cannot read again. Run verify"
