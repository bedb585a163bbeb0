rule_files: [../../../docs/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'questdb_sink_bytes_buffered{connector="stuck"}', values: 500x10}
      - {series: 'questdb_sink_last_ack_age_ms{connector="stuck"}', values: 0+60000x10}
      - {series: 'questdb_sink_bytes_buffered{connector="quiet"}', values: 0x10}
      - {series: 'questdb_sink_last_ack_age_ms{connector="quiet"}', values: 0+60000x10}
      - {series: 'questdb_sink_wal_suspended{table="broken",task="0"}', values: 1x10}
      - {series: 'questdb_sink_wal_suspended{table="broken",task="1"}', values: 1x10}
      - {series: 'questdb_sink_wal_suspended{table="fine",task="0"}', values: 0x10}
      - {series: 'questdb_sink_invalid_views{table="broken",task="0"}', values: 2x10}
      - {series: 'questdb_sink_invalid_views{table="fine",task="0"}', values: 0x10}
      - {series: 'questdb_sink_records_rejected_total{connector="picky"}', values: 0+1x10}
      - {series: 'questdb_sink_records_rejected_total{connector="quiet"}', values: 7x10}
      - {series: 'questdb_sink_records_rejected_total{connector="garbled"}', values: 0x10}
      - {series: 'kafka_connect_record_errors_total{connector="garbled"}', values: 0+1x10}
      - {series: 'kafka_connect_record_errors_total{connector="another-plugin"}', values: 0+1x10}
      - {series: 'kafka_connect_failed_tasks{connector="dead"}', values: 1x10}
      - {series: 'kafka_connect_failed_tasks{connector="quiet"}', values: 0x10}
      - {series: 'kafka_connect_records_lag{connector="picky"}', values: 20000+500x10}
      - {series: 'kafka_connect_records_lag{connector="quiet"}', values: 90000-500x10}
      - {series: 'questdb_sink_newest_record_age_ms{connector="quiet"}', values: 4000000+60000x10}
      - {series: 'questdb_sink_newest_record_age_ms{connector="picky"}', values: 900x10}
    alert_rule_test:
      - eval_time: 9m
        alertname: QuestDbSinkLagging
        exp_alerts:
          - exp_labels: {connector: picky, severity: warning}
            exp_annotations: {summary: picky is falling behind its topics}
      - eval_time: 9m
        alertname: QuestDbSinkStale
        exp_alerts:
          - exp_labels: {connector: quiet, severity: warning}
            exp_annotations: {summary: The newest record of quiet is over an hour old}
      - eval_time: 6m
        alertname: QuestDbSinkStalled
        exp_alerts:
          - exp_labels: {connector: stuck, severity: critical}
            exp_annotations: {summary: stuck holds records that QuestDB has not acknowledged}
      - eval_time: 6m
        alertname: QuestDbTableSuspended
        exp_alerts:
          - exp_labels: {table: broken, severity: critical}
            exp_annotations: {summary: "broken is suspended, so its new rows are not visible"}
      - eval_time: 6m
        alertname: QuestDbViewInvalid
        exp_alerts:
          - exp_labels: {table: broken, severity: warning}
            exp_annotations: {summary: "A materialized view of broken is invalid, and gets no new rows"}
      - eval_time: 6m
        alertname: QuestDbSinkRejecting
        exp_alerts:
          - exp_labels: {connector: picky, severity: warning}
            exp_annotations: {summary: picky is rejecting records}
          - exp_labels: {connector: garbled, severity: warning}
            exp_annotations: {summary: garbled is rejecting records}
      - eval_time: 6m
        alertname: QuestDbSinkTaskFailed
        exp_alerts:
          - exp_labels: {connector: dead, severity: critical}
            exp_annotations: {summary: dead has a failed task}
  - interval: 1m
    input_series:
      - {series: 'questdb_sink_recoveries_total{connector="restored"}', values: 1x10}
      - {series: 'questdb_sink_recoveries_total{connector="quiet"}', values: 0x10}
      - {series: 'questdb_sink_unrecovered_gaps{connector="holed"}', values: 1x10}
      - {series: 'questdb_sink_unrecovered_gaps{connector="quiet"}', values: 0x10}
      - {series: 'questdb_sink_records_rejected_total{connector="denied"}', values: 0x10}
      - {series: 'kafka_connect_dead_letter_failures_total{connector="denied"}', values: 1x10}
      - {series: 'kafka_connect_dead_letter_failures_total{connector="another-plugin"}', values: 1x10}
    alert_rule_test:
      - eval_time: 6m
        alertname: QuestDbSinkRecovered
        exp_alerts:
          - exp_labels: {severity: warning, connector: restored}
            exp_annotations: {summary: "QuestDB lost rows of restored, which is reading them again"}
      - eval_time: 6m
        alertname: QuestDbSinkDataLost
        exp_alerts:
          - exp_labels: {severity: critical, connector: holed}
            exp_annotations: {summary: QuestDB lost rows that holed cannot read again. Run verify}
      - eval_time: 6m
        alertname: QuestDbSinkDeadLetterLost
        exp_alerts:
          - exp_labels: {severity: critical, connector: denied}
            exp_annotations: {summary: denied could not write a dead letter. Run verify}
  - interval: 1m
    input_series:
      - {series: 'questdb_sink_rows_expired_total{connector="backfill"}', values: 500x30}
      - {series: 'questdb_sink_rows_expired_total{connector="late"}', values: 0x20 1x9}
      - {series: 'questdb_sink_rows_expired_total{connector="quiet"}', values: 0x30}
    alert_rule_test:
      - eval_time: 2m
        alertname: QuestDbSinkRowsExpired
        exp_alerts:
          - exp_labels: {severity: warning, connector: backfill}
            exp_annotations: {summary: "backfill writes rows that are older than their table's TTL, which QuestDB drops"}
      - eval_time: 25m
        alertname: QuestDbSinkRowsExpired
        exp_alerts:
          - exp_labels: {severity: warning, connector: late}
            exp_annotations: {summary: "late writes rows that are older than their table's TTL, which QuestDB drops"}
