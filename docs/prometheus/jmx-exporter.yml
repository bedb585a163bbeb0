lowercaseOutputName: true
rules:
  # OpenMetrics reserves the suffix _created, and the exporter would cut it off.
  - pattern: 'io.questdb.kafka<type=task-metrics, connector="?([^,"]+)"?, task=(\d+)><>([a-z]+)-created-total:'
    name: questdb_sink_created_$3_total
    type: COUNTER
    labels: {connector: "$1", task: "$2"}
  - pattern: 'io.questdb.kafka<type=task-metrics, connector="?([^,"]+)"?, task=(\d+)><>([a-z-]+)-total:'
    name: questdb_sink_$3_total
    type: COUNTER
    labels: {connector: "$1", task: "$2"}
  - pattern: 'io.questdb.kafka<type=task-metrics, connector="?([^,"]+)"?, task=(\d+)><>([a-z-]+):'
    name: questdb_sink_$3
    type: GAUGE
    labels: {connector: "$1", task: "$2"}
  - pattern: 'io.questdb.kafka<type=table-metrics, connector="?([^,"]+)"?, task=(\d+), table="?([^,"]+)"?><>([a-z-]+):'
    name: questdb_sink_$4
    type: GAUGE
    labels: {connector: "$1", task: "$2", table: "$3"}
  - pattern: 'io.questdb.kafka<type=cause-metrics, connector="?([^,"]+)"?, task=(\d+), cause=([a-z-]+)><>rejections-total:'
    name: questdb_sink_rejections_total
    type: COUNTER
    labels: {connector: "$1", task: "$2", cause: "$3"}
  - pattern: 'kafka.consumer<type=consumer-fetch-manager-metrics, client-id="?connector-consumer-([^,"]+)-(\d+)"?, topic=([^,]+), partition=(\d+)><>records-lag:'
    name: kafka_connect_records_lag
    type: GAUGE
    labels: {connector: "$1", task: "$2", topic: "$3", partition: "$4"}
  # A failed task has no metrics of its own, so its state comes from the worker.
  - pattern: 'kafka.connect<type=connect-worker-metrics, connector="?([^,"]+)"?><>connector-failed-task-count:'
    name: kafka_connect_failed_tasks
    type: GAUGE
    labels: {connector: "$1"}
  # So do the records that a converter or transform rejects, which never reach the task.
  - pattern: 'kafka.connect<type=task-error-metrics, connector="?([^,"]+)"?, task=(\d+)><>total-record-errors:'
    name: kafka_connect_record_errors_total
    type: COUNTER
    labels: {connector: "$1", task: "$2"}
  - pattern: 'kafka.connect<type=task-error-metrics, connector="?([^,"]+)"?, task=(\d+)><>deadletterqueue-produce-failures:'
    name: kafka_connect_dead_letter_failures_total
    type: COUNTER
    labels: {connector: "$1", task: "$2"}
