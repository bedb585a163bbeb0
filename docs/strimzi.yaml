# A Connect cluster with this plugin, and the sensors' connector. Change each example.com, the
# bootstrap servers and QuestDB's address. The secret "questdb" holds the key "password".
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata:
  name: questdb-connect
  annotations:
    strimzi.io/use-connector-resources: "true"
spec:
  replicas: 2
  bootstrapServers: my-cluster-kafka-bootstrap:9092
  groupId: questdb-connect
  configStorageTopic: questdb-connect-configs
  offsetStorageTopic: questdb-connect-offsets
  statusStorageTopic: questdb-connect-status
  config:
    config.providers: env
    config.providers.env.class: org.apache.kafka.common.config.provider.EnvVarConfigProvider
    config.providers.env.param.allowlist.pattern: QUESTDB_.*
  # kubectl create configmap questdb-connect-metrics --from-file=docs/prometheus/jmx-exporter.yml
  metricsConfig:
    type: jmxPrometheusExporter
    valueFrom:
      configMapKeyRef: {name: questdb-connect-metrics, key: jmx-exporter.yml}
  jvmOptions:
    -Xmx: 1g
  build:
    output:
      type: docker
      image: registry.example.com/questdb-connect:latest
    plugins:
      - name: questdb-kafka-sink
        artifacts:
          - type: jar
            url: https://files.example.com/questdb-kafka-sink.jar
  template:
    connectContainer:
      env:
        - name: QUESTDB_PASSWORD
          valueFrom:
            secretKeyRef: {name: questdb, key: password}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: sensors
  labels:
    strimzi.io/cluster: questdb-connect
spec:
  class: io.questdb.kafka.QuestDBSinkConnector
  tasksMax: 2
  config:
    topics: sensor-raw
    client.conf.string: http::addr=questdb:9000;
    auth.username: ingest
    auth.password: ${env:QUESTDB_PASSWORD}
    table: sensor_reading
    timestamp.field.name: ts
    symbols: device,site
    dedup.keys: device
    include.key: false
    value.format: json
    key.converter: org.apache.kafka.connect.storage.StringConverter
    value.converter: org.apache.kafka.connect.converters.ByteArrayConverter
    errors.tolerance: all
    errors.deadletterqueue.topic.name: sensor-raw-dlq
    errors.deadletterqueue.context.headers.enable: true
