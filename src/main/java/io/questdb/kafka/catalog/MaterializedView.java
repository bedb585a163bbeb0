package io.questdb.kafka.catalog;

/**
 * A view that QuestDB keeps up to date as its base gets rows, unless it is invalid.
 *
 * @param base a table, or another view
 */
public record MaterializedView(String name, String base, boolean invalid, String reason) {}
