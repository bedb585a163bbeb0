package io.questdb.kafka.row;

import io.questdb.kafka.config.Column;
import java.util.List;

/**
 * What a table lacks for a record that is otherwise fit to store.
 *
 * @param columns all of them for an absent table, starting with its time column
 * @param dedupKeys for an absent table, with its time column; empty for no DEDUP
 */
public record TableChange(Table table, List<Column> columns, List<Column> dedupKeys) {}
