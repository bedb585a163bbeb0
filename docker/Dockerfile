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
COPY --from=kafka /opt/kafka /opt/kafka
COPY docker/worker.properties /etc/worker.properties
ENV LOG_DIR=/tmp/logs
USER connect
EXPOSE 8083
CMD ["/opt/kafka/bin/connect-distributed.sh", "/etc/worker.properties"]

FROM maven:3.9.9-eclipse-temurin-17 AS build
WORKDIR /build
ARG PACKAGE="mvn -B -q -P-lint -DskipTests package"
# A build with no sources fetches all that the real one needs, into a layer that only the pom changes.
COPY pom.xml LICENSE ./
RUN $PACKAGE -Dassembly.skipAssembly \
    && mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
      -Dartifact=io.prometheus.jmx:jmx_prometheus_javaagent:1.0.1 -Dmdep.stripVersion -DoutputDirectory=/exporter \
    && rm -rf target
COPY src src
RUN $PACKAGE --offline \
    && jar xf target/plugin/*.jar io/questdb/client/bin \
    && mv "io/questdb/client/bin/linux-$(uname -m | tr _ -)" /native

FROM worker
COPY --from=build /exporter/jmx_prometheus_javaagent.jar /opt/
COPY docs/prometheus/jmx-exporter.yml /opt/
COPY --from=build /native /opt/native
COPY --from=build /build/target/plugin /opt/plugins
COPY --from=build /build/target/*-demo.jar /opt/demo.jar
COPY --from=build /build/target/questdb-kafka-sink-cli.jar /opt/
COPY connector-configs /opt/connector-configs
# With its native library unpacked, the plugin needs no temporary folder that allows execution.
ENV KAFKA_OPTS="-Dquestdb.libs.dir=/opt/native -javaagent:/opt/jmx_prometheus_javaagent.jar=9404:/opt/jmx-exporter.yml"
EXPOSE 9404
