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
  # A failed task has no metrics of its own, so its state comes from the worker.
  - pattern: 'kafka.connect<type=connect-worker-metrics, connector="?([^,"]+)"?><>connector-failed-task-count:'
    name: kafka_connect_failed_tasks
    type: GAUGE
    labels: {connector: "$1"}
