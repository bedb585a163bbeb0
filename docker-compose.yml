name: questdb-kafka-sink

x-connect-image: &connect-image
  build:
    context: .
    dockerfile: docker/Dockerfile

x-worker: &worker
  <<: *connect-image
  read_only: true
  # Kafka's compression libraries unpack themselves here.
  tmpfs: ["/tmp:exec"]
  networks:
    default: {aliases: [workers]}
  depends_on:
    kafka: {condition: service_healthy}
  healthcheck:
    test: ["CMD", "curl", "-fsS", "http://localhost:8083/health"]
    interval: 5s
    timeout: 15s
    retries: 36

x-step: &step
  <<: *connect-image
  entrypoint: ["java", "-cp", "/opt/demo.jar:/opt/kafka/libs/*", "io.questdb.kafka.demo.Steps"]
  restart: "no"

services:
  kafka:
    image: apache/kafka:4.4.0
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: ["CMD", "/opt/kafka/bin/kafka-topics.sh", "--bootstrap-server", "localhost:19092", "--list"]
      interval: 10s
      timeout: 20s
      retries: 12

  questdb:
    image: questdb/questdb:9.3.4
    ports: ["127.0.0.1:9000:9000", "127.0.0.1:9009:9009", "127.0.0.1:8812:8812"]
    volumes: ["questdb:/var/lib/questdb"]
    healthcheck:
      # The image's entry point needs bash, so bash is there. It promises no HTTP client.
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/9000"]
      interval: 5s
      timeout: 5s
      retries: 24

  connect:
    <<: *worker
    ports: ["127.0.0.1:8083:8083"]

  connect-2:
    <<: *worker
    profiles: [two-workers]
    ports: ["127.0.0.1:8084:8083"]

  create-topic:
    <<: *step
    command: ["topic", "kafka:19092"]
    depends_on:
      kafka: {condition: service_healthy}

  register-connector:
    <<: *step
    command: ["register", "http://connect:8083", "/opt/connector-configs/sensors.json"]
    depends_on:
      connect: {condition: service_healthy}
      questdb: {condition: service_healthy}
      create-topic: {condition: service_completed_successfully}

  feed:
    <<: *step
    command: ["feed", "kafka:19092"]
    depends_on:
      register-connector: {condition: service_completed_successfully}

  apply-rollups:
    <<: *step
    entrypoint: ["java", "-jar", "/opt/questdb-kafka-sink-cli.jar"]
    command: ["rollups", "sensors", "--connect", "http://connect:8083", "--apply"]
    # It fails until the connector has created the table.
    restart: on-failure:10
    depends_on:
      feed: {condition: service_completed_successfully}

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [dashboards]
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./docker/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./docs/prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro

  grafana:
    image: grafana/grafana:12.3.0
    profiles: [dashboards]
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_PLUGINS_PREINSTALL_SYNC: questdb-questdb-datasource
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/dashboards/sensors.json
    volumes:
      - ./docker/grafana/datasources.yml:/etc/grafana/provisioning/datasources/datasources.yml:ro
      - ./docker/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/dashboards.yml:ro
      - ./docs/grafana:/etc/dashboards:ro

volumes:
  kafka:
  questdb:
