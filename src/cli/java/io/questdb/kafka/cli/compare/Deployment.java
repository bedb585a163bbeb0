package io.questdb.kafka.cli.compare;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.table.Tables;
import io.questdb.kafka.cli.term.Terminal;

/** A connector with the topics that it reads and the tables that it writes. */
public record Deployment(
    Connector connector, ConversionChain chain, Topics topics, Tables tables, Terminal terminal) {}
