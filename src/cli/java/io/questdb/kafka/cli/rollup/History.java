package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.cli.rollup.AllView.Part;
import io.questdb.kafka.cli.rollup.sql.Increases;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The statements that carry a view's buckets past its rebuilding, and show them to readers. */
final class History {
  private final Inventory inventory;
  private final StoredView old;

  History(Inventory inventory, StoredView old) {
    this.inventory = inventory;
    this.old = old;
    String all = old.name + StoredView.ALL;
    if (inventory.hasPlainViews
        && inventory.has(all)
        && !Ownership.isAll(inventory.plainSql(all), old.name)) {
      throw Ownership.taken(all);
    }
  }

  String name() {
    return old.name + StoredView.HISTORY;
  }

  /** Makes the snapshot, and turns {@code _all} to it. */
  List<Step> save() {
    List<Step> steps = new ArrayList<>(old.save());
    if (old.buckets().isPresent()) {
      steps.addAll(show(AllView.frozen(old.nextSnapshot())));
    }
    return steps;
  }

  Part savedBefore(Instant boundary) {
    return new Part(
        Names.sql(old.nextSnapshot()) + Span.before(boundary).where(old.time),
        old.buckets().orElseThrow().layout());
  }

  /** The view's columns, then those that only the older buckets have. */
  static Layout layout(Layout view, Part older) {
    return view.holding(older.layout().only(column -> !column.endsWith(Increases.SUFFIX)));
  }

  Step create(Part older, Layout layout, Partitioning unit) {
    if (old.history.isEmpty() && inventory.has(name())) {
      throw Ownership.taken(name());
    }
    return new Step(
        "The buckets whose rows are gone.",
        "CREATE TABLE %s AS (%s) TIMESTAMP(%s) PARTITION BY %s WAL"
            .formatted(
                Names.sql(name()),
                layout.select(older.layout(), older.from()),
                Names.sql(old.time),
                unit),
        name());
  }

  List<Step> show(String query) {
    return inventory.hasPlainViews ? List.of(AllView.create(old.name, query)) : List.of();
  }
}
