package io.questdb.kafka.delivery.checkpoint;

import java.util.List;
import java.util.Optional;

/** Where a task keeps its checkpoints. Only the writer thread calls it, and each call blocks. */
public interface CheckpointStore {
  /** Empty if it cannot now, which must not hold up any row. */
  Optional<Transaction> save(List<Checkpoint.Position> positions, List<Transaction> transactions);

  /** Those of all the connector's tasks, the newest first. */
  List<Checkpoint> load();
}
