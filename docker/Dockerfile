ARG KAFKA_VERSION=4.4.0

FROM apache/kafka:${KAFKA_VERSION} AS kafka

# Kafka's own image is Alpine, and questdb-client's native library needs glibc.
# The end-to-end suite stops at this stage and copies in the jar under test.
FROM eclipse-temurin:17.0.15_6-jre-noble AS worker
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system connect \
    && mkdir /opt/plugins
COPY --from=kafka --chown=connect /opt/kafka /opt/kafka
COPY docker/worker.properties /etc/worker.properties
ENV LOG_DIR=/tmp/logs
USER connect
EXPOSE 8083
CMD ["/opt/kafka/bin/connect-distributed.sh", "/etc/worker.properties"]

FROM maven:3.9.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN mvn -B -q -P-lint -DskipTests package

FROM worker
COPY --from=build /build/target/plugin /opt/plugins
COPY --from=build /build/target/*-demo.jar /opt/demo.jar
COPY connector-configs /opt/connector-configs
