apiVersion: 1

providers:
  - name: questdb-kafka-sink
    type: file
    options:
      path: /etc/dashboards
